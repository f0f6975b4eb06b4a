#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "disk/text_file.hpp"
#include "text/plain.hpp"
#include "workspace/glob.hpp"
#include "workspace/project_files.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_globs = 100;
constexpr std::size_t max_notes_bytes = 4'000;
constexpr std::size_t max_files_bytes = ProjectFiles::max_bundle_bytes - max_notes_bytes - 100;

class BundleBuilder {
public:
    explicit BundleBuilder(const fs::path& root) : root_(root) {}

    /// Whether there was any.
    bool add_matching(const VisibleFiles& files, const std::vector<std::string>& candidates, const Glob& filter) {
        bool matched = false;
        for (const std::string& candidate : candidates) {
            const auto file = filter.matches(candidate) ? files.check_candidate(candidate) : std::nullopt;
            if (file) add(*file);
            matched = matched || file;
        }
        return matched;
    }

    void add(const ProjectPath& file) {
        if (!seen_.insert(file.real).second) return;
        const std::string name = printable(file.given);
        const std::size_t room = max_files_bytes - std::min(bundle_.text.size(), max_files_bytes);
        const auto bytes = read_decoded_file(root_ / file.real, name, room);
        if (bytes) return add(name, *bytes);
        leave_out(bytes.error().status() == HttpStatus::too_large ? name + " did not fit." : bytes.error().message);
    }

    void add(const std::string& name, std::string_view bytes) {
        const std::string heading = fmt::format("=== {} ===\n", name);
        if (bundle_.text.size() + heading.size() + bytes.size() + 2 > max_files_bytes)
            return leave_out(name + " did not fit.");
        seen_.insert(name);
        bundle_.text += heading + normalize_text(bytes);
        bundle_.text += bundle_.text.ends_with('\n') ? "\n" : "\n\n";
        bundle_.paths.push_back(name);
    }

    void leave_out(std::string_view note) {
        if (notes_.size() + note.size() + 3 > max_notes_bytes) {
            ++unnamed_;
        } else {
            notes_ += fmt::format("- {}\n", note);
        }
    }

    [[nodiscard]] Bundle finish() && {
        if (!notes_.empty()) bundle_.text += "=== Left out ===\n" + notes_;
        if (unnamed_ > 0) bundle_.text += fmt::format("- and {} more\n", unnamed_);
        return std::move(bundle_);
    }

private:
    const fs::path& root_;
    Bundle bundle_;
    std::set<std::string> seen_;
    std::string notes_;
    std::size_t unnamed_ = 0;
};

}  // namespace

Result<Bundle> ProjectFiles::gather(const std::vector<std::string>& globs,
                                    const std::vector<AttachedFile>& given) const {
    if (globs.size() > max_globs) {
        return refuse(ErrorCode::too_many_globs, fmt::format("Give at most {} globs.", max_globs));
    }
    const VisibleFiles files = visible();
    std::optional<Result<std::vector<std::string>>> everything;
    BundleBuilder gatherer(root_);
    for (const auto& [name, text] : given) gatherer.add(name, text);
    for (const std::string& glob : globs) {
        if (is_blank(glob)) continue;
        // A path that exists means itself. What is no path at all is tried as a glob from the root.
        const auto named = files.candidates(glob);
        const auto confined = confine(root_, glob);
        const auto filter = Glob::parse(named || !confined ? "" : confined->given);
        const bool is_pattern = !named && confined && filter;
        if (is_pattern && !everything) everything = files.candidates("");
        const auto& among = is_pattern ? *everything : named;
        const bool matched = among && filter && gatherer.add_matching(files, *among, *filter);
        if (matched) continue;
        if (!filter) {
            gatherer.leave_out(filter.error().message);
        } else if (!named && named.error().status() != HttpStatus::not_found) {
            gatherer.leave_out(named.error().message);
        } else {
            gatherer.leave_out(printable(glob) + " matches no file that may be read.");
        }
    }
    return std::move(gatherer).finish();
}

}  // namespace stemma
