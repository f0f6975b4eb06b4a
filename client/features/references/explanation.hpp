#pragma once

#include <string>

#include "references/reference.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

/// What the relay found, in the reader's language.
[[nodiscard]] std::string explain_reference(const ResolvedReference& reference);
/// The same for one that a review has faulted, as markdown.
[[nodiscard]] std::string explain_as_finding(ResolvedReference reference);

/// For a column: the explanation, and then in one row the suggestion, if `may_mend`, and `buttons`. Returns whether
/// the suggestion was taken.
[[nodiscard]] bool reference_explanation(ui::Ui& ui, const ResolvedReference& reference, bool may_mend,
                                         const ui::Body& buttons = {});

}  // namespace stemma::app
