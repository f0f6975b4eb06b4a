#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A file or a folder of the project, as the app shows it beside a document. Lines count from 1.
namespace stemma {

/// At `line`, `added` lines stand where `removed` stood.
struct CodeChange {
    std::size_t line = 1;
    std::size_t added = 0;
    std::vector<std::string> removed;

    void fields(this auto& self, auto& field) {
        field("line", self.line);
        field("added", self.added);
        field("removed", self.removed);
    }
};

struct CodePage {
    std::string path;
    std::size_t first_line = 1;
    std::size_t line_count = 0;  ///< Of the whole file.
    std::vector<std::string> lines;
    std::optional<std::vector<CodeChange>> changes;   ///< Missing if there is no earlier text to compare with.
    std::optional<std::vector<std::string>> entries;  ///< Of a folder. Those of folders end in a slash.
    bool is_cut = false;                              ///< There are more lines, or more entries.

    void fields(this auto& self, auto& field) {
        field("path", self.path);
        field("first_line", self.first_line);
        field("line_count", self.line_count);
        field("lines", self.lines);
        field("changes", self.changes);
        field("entries", self.entries);
        field("is_cut", self.is_cut);
    }
};

/// About 100 kB of `text` around `line`, with long lines shortened, and how that differs from `earlier`.
[[nodiscard]] CodePage page_of_code(std::string_view text, std::size_t line, std::optional<std::string_view> earlier);

}  // namespace stemma
