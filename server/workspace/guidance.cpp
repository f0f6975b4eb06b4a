#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <re2/re2.h>

#include "context/budget.hpp"
#include "disk/text_file.hpp"
#include "text/plain.hpp"
#include "workspace/project_files.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// For all the files together: they take up the model's context for the whole session.
constexpr std::size_t max_guidance_bytes = 32U << 10U;
constexpr std::size_t max_file_bytes = 1U << 20U;
constexpr std::size_t max_imports = 100;

std::set<fs::path> guides_in(const fs::path& folder) {
    std::set<fs::path> names;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure); !failure && entry != fs::end(entry); entry.increment(failure)) {
        const std::string name = ascii_lower(entry->path().filename().native());
        if (name == "agents.md" || name == "claude.md") names.insert(entry->path().filename());
    }
    return names;
}

struct Guide {
    std::string path;
    std::string text;
};

/// Gathers guides, each followed by the files that it imports.
class GuideReader {
public:
    GuideReader(const fs::path& root, const VisibleFiles& files) : root_(root), files_(files) {}

    [[nodiscard]] std::vector<Guide> finish() && { return std::move(guides_); }

    void add_folder(const fs::path& folder) {
        for (const fs::path& name : guides_in(root_ / folder)) {
            const fs::path path = folder / name;
            const auto text = read(files_.admit_instructions(path.native()));
            add(path, text ? *text : fmt::format("[{}]", text.error().message));
        }
    }

private:
    [[nodiscard]] Result<std::string> read(const Result<ProjectPath>& file) const {
        if (!file) return propagate(file);
        return read_decoded_file(root_ / file->real, file->given, max_file_bytes).transform(normalize_text);
    }

    void add(const fs::path& path, const std::string& whole) {
        const std::string text(trim(whole));
        if (text.empty() || std::ranges::contains(guides_, text, &Guide::text)) return;
        guides_.push_back({printable(path.native()), text});

        static const RE2 import(R"((?:^|\s)@(\S*\w))");
        absl::string_view rest = text;
        for (std::string name; imports_tried_ < max_imports && RE2::FindAndConsume(&rest, import, &name);) {
            ++imports_tried_;
            const fs::path imported = (path.parent_path() / name).lexically_normal();
            // What is no file may be a package or a person.
            if (const auto its_text = read(files_.admit(imported.native()))) add(imported, *its_text);
        }
    }

    const fs::path& root_;
    const VisibleFiles& files_;
    std::vector<Guide> guides_;
    std::size_t imports_tried_ = 0;
};

}  // namespace

std::string ProjectFiles::guidance(std::string_view folder) const {
    const VisibleFiles files = visible();
    GuideReader reader(root_, files);
    fs::path above;
    reader.add_folder(above);
    reader.add_folder(".claude");
    for (const fs::path& name : fs::path(folder)) reader.add_folder(above /= name);

    const std::vector<Guide> guides = std::move(reader).finish();
    const auto sizes = guides | std::views::transform([](const Guide& each) { return each.text.size(); });
    const std::size_t share = fair_share({sizes.begin(), sizes.end()}, max_guidance_bytes);
    std::string guidance;
    for (const auto& [path, text] : guides) {
        guidance += fmt::format("=== {} ===\n{}{}\n", path, whole_characters(text, share),
                                share < text.size() ? "\n[Read the file for the rest.]" : "");
    }
    return guidance;
}

}  // namespace stemma
