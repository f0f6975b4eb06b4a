#include "export/markdown_file.hpp"

#include <utility>

#include "export/escape.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

bool ends_inside_code(const std::string& text) {
    return markdown::parse(text + "\n\nafter", markdown::Syntax::message).blocks.back().kind ==
           markdown::BlockKind::code;
}

/// Closes the code block in which a reply was cut off.
std::string with_fence_closed(std::string text) {
    for (const char mark : {'`', '~'}) {
        const std::size_t longest = longest_run(text, mark);
        if (longest < 3 || !ends_inside_code(text)) continue;
        std::string closed = text + '\n' + std::string(longest, mark);
        if (!ends_inside_code(closed)) return closed;
    }
    return text;
}

}  // namespace

Steps write_markdown(const Manuscript& manuscript, std::string& out) {
    return manuscript.for_each_passage([&out, is_first = true](const Manuscript::Passage& passage) mutable {
        const auto add = [&](std::string_view piece) {
            out.append(std::exchange(is_first, false) ? "" : "\n").append(piece) += '\n';
        };
        if (!passage.heading.empty())
            add(std::string(static_cast<std::size_t>(passage.level), '#') + ' ' + as_markdown_heading(passage.heading));
        if (!is_blank(passage.text)) {
            const std::string written = passage.text.substr(0, passage.text.find_last_not_of('\n') + 1);
            add(with_fence_closed(passage.syntax == markdown::Syntax::plain ? as_markdown(written) : written));
        }
        return Steps();
    });
}

}  // namespace stemma
