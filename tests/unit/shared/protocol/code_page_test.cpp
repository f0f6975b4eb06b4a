#include "protocol/code_page.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace stemma {
namespace {

std::string code_of(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    return text;
}

RC_GTEST_PROP(CodePage, UndoingItsChangesGivesTheEarlierLines, ()) {
    const auto some_lines = rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("", "}", "a = 1", "b = 2", "    return", "潮"));
    const std::vector<std::string> earlier = *some_lines;
    const std::vector<std::string> present = *some_lines;
    const CodePage page = page_of_code(code_of(present), 1, code_of(earlier));
    RC_ASSERT(page.lines == present);
    std::vector<std::string> undone = present;
    for (auto changes = page.changes.value_or(std::vector<CodeChange>()); !changes.empty(); changes.pop_back()) {
        const auto& [line, added, removed] = changes.back();
        const auto first = undone.begin() + static_cast<std::ptrdiff_t>(line - 1);
        undone.insert(undone.erase(first, first + static_cast<std::ptrdiff_t>(added)), removed.begin(), removed.end());
    }
    RC_ASSERT(undone == earlier);
}

}  // namespace
}  // namespace stemma
