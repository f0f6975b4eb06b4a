#include "session/deviation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

std::string quoted_side(std::string_view lead, const Evidence& evidence) {
    if (is_blank(evidence.quote)) return {};
    const std::string fence(std::max<std::size_t>(longest_run(evidence.quote, '`') + 1, 3), '`');
    return fmt::format("\n{0}{1}:\n\n{2}\n{3}\n{2}\n", lead, evidence.verified ? "" : " (unverified)", fence,
                       evidence.quote);
}

}  // namespace

std::string notes_for_implementer(const Implementation& implementation) {
    std::string notes;
    for (std::size_t number = 0; const Deviation& each : implementation.deviations) {
        if (each.state != DeviationState::noted) continue;
        notes += fmt::format("\n## {}. {}\n", ++number, markdown_line(each.description));
        if (!each.answer.empty()) notes += fmt::format("\n{}\n", each.answer);
        notes += quoted_side("The design says", each.design);
        for (const Evidence& code : each.code) {
            const std::string line = code.line ? fmt::format(":{}", *code.line) : "";
            notes += quoted_side(fmt::format("The code in {}{}", markdown_line(code.path), line), code);
        }
    }
    return notes.empty() ? "" : "# Where the code must change to match the design\n" + notes;
}

}  // namespace stemma
