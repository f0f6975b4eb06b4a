#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "references/reference.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

/// What the relay found, in the reader's language.
[[nodiscard]] std::string explain_reference(const ResolvedReference& reference);
/// A review's `finding` on that reference, as markdown in the reader's language. Nothing if it says something else.
[[nodiscard]] std::optional<std::string> retell_finding(ResolvedReference reference, std::string_view finding);
/// The same for the findings that Stemma words itself and that need no reference to be retold.
[[nodiscard]] std::optional<std::string> retell_finding(std::string_view finding);

/// For a column: the explanation, and then in one row the suggestion, if `may_mend`, and `buttons`. Returns whether
/// the suggestion was taken.
[[nodiscard]] bool reference_explanation(ui::Ui& ui, const ResolvedReference& reference, bool may_mend,
                                         const ui::BodyRef& buttons = {});

}  // namespace stemma::app
