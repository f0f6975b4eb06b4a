#include "gate/answer.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "text/plain.hpp"

namespace stemma {

std::optional<GateAnswer> read_gate_answer(std::string_view message) {
    using Words = std::initializer_list<std::string_view>;
    // No question mark: "skip?" asks, and does not tell.
    for (const std::string_view mark : Words{".", "!", "。", "！"}) {
        if (trim(message).ends_with(mark)) message = trim(message).substr(0, trim(message).size() - mark.size());
    }
    const std::string words = ascii_lower(trim(message));
    if (std::ranges::contains(Words{"ready", "好了", "改好了", "准备好了", "準備好了", "就绪", "准备就绪"}, words)) {
        return GateAnswer::ready;
    }
    const Words skips{"skip",     "skip verification", "跳过",     "跳过验证", "跳过校验",
                      "跳过评审", "跳过审查",          "跳过审核", "跳過",     "跳過驗證"};
    return std::ranges::contains(skips, words) ? std::optional(GateAnswer::skip) : std::nullopt;
}

}  // namespace stemma
