#pragma once

#include <stop_token>

#include "drivers/driver.hpp"
#include "eval/cases.hpp"
#include "references/resolver.hpp"
#include "workspace/workspace.hpp"

namespace stemma::eval {

struct EditedDesign {
    std::string text;
    std::optional<Error> error;  ///< Why the text is as it was.
};

/// Makes the edit as the app's button would, in a session that exists only in memory. Throws, with a message for a
/// person, if the session refuses the case.
[[nodiscard]] EditedDesign edit_design(const Case& of, const EditCase& edit, const Workspace& workspace,
                                       const ReferenceResolver& resolver, const Model& model,
                                       const std::stop_token& stop);

}  // namespace stemma::eval
