#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "text/passage.hpp"

// Signs that a model's text is not the whole of what was asked for. They only ever hold a text back, and never trim it.
namespace stemma {

/// What an answer was free to change.
struct EditScope {
    std::string request;             ///< In the person's words. What it names may go.
    bool may_leave_out = false;      ///< It names what it replaces, or the person has selected that.
    Passage replaced;                ///< The section's own text that a tool was pointed at, if one was.
    std::vector<Passage> by_hand;    ///< Of the text before: what a person has added to it.
    bool asks_for_nothing = false;   ///< Nothing in particular was to change, so all of `by_hand` stays word for word.
    std::vector<Passage> commented;  ///< Of the text before: what the request's comments are on. Its sentences may go.
};

[[nodiscard]] std::optional<Error> find_defect(std::string_view before, std::string_view after, const EditScope& scope);

/// For a new text, which has nothing to lose.
[[nodiscard]] std::optional<Error> find_defect(std::string_view text);

/// Whether the failure is one for which a model is asked once more.
[[nodiscard]] bool is_defect(ErrorCode code);

/// `text` on one line and in quotation marks, shortened if it is long.
[[nodiscard]] std::string quote_briefly(std::string_view text);

}  // namespace stemma
