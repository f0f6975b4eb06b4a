#include <algorithm>
#include <deque>
#include <future>
#include <memory>
#include <thread>

#include <fmt/format.h>
#include <re2/re2.h>

#include "disk/text_file.hpp"
#include "encoding/utf8.hpp"
#include "text/plain.hpp"
#include "workspace/pager.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_searched_line_bytes = 16'000'000;
constexpr std::size_t max_match_bytes = 300;
constexpr std::size_t max_pattern_bytes = 2'000;
constexpr std::size_t max_sifted_bytes = 4U << 20U;
constexpr std::size_t files_in_batch = 512;
constexpr std::size_t max_unread_bytes = 800;

/// The line, or as much of it as fits around the match that starts at `at`.
std::string around_match(std::string_view line, std::size_t at) {
    if (line.size() <= max_match_bytes) return repair_utf8(line);
    const std::size_t start = whole_characters(line, at - std::min(at, max_match_bytes / 3)).size();
    const std::string_view shown = whole_characters(line.substr(start), max_match_bytes);
    return fmt::format("{}{}{}", start > 0 ? "…" : "", repair_utf8(shown),
                       start + shown.size() < line.size() ? "…" : "");
}

/// The files that a search could not look into, so that finding nothing is not taken for proof.
class UnreadFiles {
public:
    void add(const std::string& path, std::string_view why) {
        if (++count_ <= most_named && named_.size() + path.size() < max_unread_bytes - 200) {
            named_ += fmt::format("{}{} ({})", named_.empty() ? "" : ", ", path, why);
        } else {
            ++unnamed_;
        }
    }

    [[nodiscard]] std::string text() const {
        if (count_ == 0) return "";
        return fmt::format("[Could not be searched: {}{}.]\n", named_,
                           unnamed_ == 0 ? "" : fmt::format(" and {} more files", unnamed_));
    }

private:
    static constexpr std::size_t most_named = 8;
    std::string named_;
    std::size_t count_ = 0;
    std::size_t unnamed_ = 0;
};

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

/// False when the search need not go on.
bool add_matches(LineReader& reader, const RE2& expression, const std::string& name, Pager& pager, UnreadFiles& unread,
                 const std::stop_token& stop) {
    // Another encoding spells ASCII the same, and nothing else.
    bool needs_utf8 = !is_ascii(expression.pattern());
    for (std::size_t number = 1; !stop.stop_requested(); ++number) {
        const auto line = reader.next(max_searched_line_bytes);
        if (!line) return true;
        if (needs_utf8 && !is_utf8(line->text)) {
            unread.add(name, "not UTF-8");
            needs_utf8 = false;
        }
        std::string_view match;
        if (!expression.Match(line->text, 0, line->text.size(), RE2::UNANCHORED, &match, 1)) continue;
        const auto at = static_cast<std::size_t>(match.data() - line->text.data());
        if (!pager.add(fmt::format("{}:{}: {}", name, number, around_match(line->text, at)))) return false;
    }
    return false;
}

/// Nobody expects text in these, and naming them would crowd out the others.
bool is_media(const std::string& path) {
    static const RE2 media(
        R"((?i)\.(png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|psd|woff2?|ttf|otf|eot|mp[34]|wav|ogg|webm|mov)$)");
    return RE2::PartialMatch(path, media);
}

/// Passes on, in their order, the files that may hold a match or cannot be read at once. It looks at each as a whole
/// and on every core, which is far quicker than going through it by lines.
class FilePrefilter {
public:
    FilePrefilter(const fs::path& root, const std::string& pattern)
        : root_(open_folder(root)),
          anywhere_("(?m)" + pattern, RE2::Quiet),
          // These mean the ends of a line only when they are given one line at a time.
          lets_all_through_(RE2::PartialMatch(pattern, R"(\\[Az]|\(\?[a-zU]*-[a-zU]*m)") || !anywhere_.ok()),
          needs_utf8_(!is_ascii(pattern)) {}

    /// False once `receive` has returned that.
    bool run(std::span<const std::string> files, const std::function<bool(const std::string&)>& receive,
             const std::stop_token& stop) const {
        std::deque<std::future<std::vector<std::string>>> running;
        const std::size_t most_running = std::size_t{2} * std::max(std::thread::hardware_concurrency(), 1U);
        for (; !files.empty() || !running.empty(); running.pop_front()) {
            while (!files.empty() && running.size() < most_running) {
                const auto batch = files.first(std::min(files.size(), files_in_batch));
                running.push_back(std::async(std::launch::async, &FilePrefilter::sift, this, batch));
                files = files.subspan(batch.size());
            }
            if (!std::ranges::all_of(running.front().get(), receive) || stop.stop_requested()) return false;
        }
        return true;
    }

private:
    [[nodiscard]] std::vector<std::string> sift(std::span<const std::string> files) const {
        std::string bytes;
        std::vector<std::string> kept;
        std::ranges::copy_if(files, std::back_inserter(kept), [&](const std::string& file) {
            if (lets_all_through_ || !read_small_file(file, max_sifted_bytes, bytes, root_)) return true;
            if (bytes.contains('\r') || bytes.starts_with(byte_order_mark)) bytes = normalize_text(bytes);
            return RE2::PartialMatch(bytes, anywhere_) || (needs_utf8_ && !is_utf8(bytes));
        });
        return kept;
    }

    FileDescriptor root_;
    RE2 anywhere_;
    bool lets_all_through_;
    bool needs_utf8_;
};

}  // namespace

Result<std::string> ProjectFiles::search(std::string_view pattern, std::string_view path, std::string_view glob,
                                         std::size_t page, const std::stop_token& stop) const {
    if (pattern.empty() || pattern.size() > max_pattern_bytes || !is_utf8(pattern)) {
        return refuse(ErrorCode::invalid_pattern,
                      fmt::format("Give a pattern of 1 to {} bytes of UTF-8 to search for.", max_pattern_bytes));
    }
    auto expression = std::make_unique<RE2>(pattern, RE2::Quiet);
    const bool literal = !expression->ok();
    if (literal) expression = std::make_unique<RE2>(RE2::QuoteMeta(pattern), RE2::Quiet);

    const VisibleFiles files = visible(stop);
    const auto confined = confine(root_, path);
    std::error_code ignored;
    const bool is_one_file = confined && !fs::is_directory(root_ / confined->real, ignored);
    // The tracked files are searched while git looks for the others.
    auto untracked = std::async(std::launch::async, [&] {
        return is_one_file ? std::vector<std::string>() : visible(stop).candidates(path, glob, Tracking::untracked);
    });
    const auto first = files.candidates(path, glob, is_one_file ? Tracking::any : Tracking::tracked);
    if (!first) return propagate(first);
    if (is_one_file) {
        if (const auto alone = LineReader::open(root_ / confined->real, confined->given); !alone)
            return propagate(alone);
    }

    Pager pager(page, max_unread_bytes);
    UnreadFiles unread;
    const auto search_file = [&](const std::string& candidate) {
        const auto file = is_media(candidate) && !is_one_file ? std::nullopt : files.check_candidate(candidate);
        if (!file) return true;
        auto reader = LineReader::open(root_ / file->real, candidate);
        if (reader) return add_matches(*reader, *expression, candidate, pager, unread, stop);
        unread.add(candidate,
                   reader.error().code == ErrorCode::not_text ? "binary, or UTF-16 without a mark" : "unreadable");
        return true;
    };
    if (const FilePrefilter prefilter(root_, expression->pattern()); prefilter.run(*first, search_file, stop)) {
        const auto rest = untracked.get();
        if (!rest) return propagate(rest);
        if (const auto seen = first->empty() && rest->empty() ? files.admit(path) : confined; !seen)
            return propagate(seen);
        prefilter.run(*rest, search_file, stop);
    }
    if (stop.stop_requested()) return refuse(ErrorCode::stopped, "The search was stopped.");
    return (literal ? "[The pattern is no valid RE2 expression, so it was searched for as plain text.]\n" : "") +
           pager.text("matches") + unread.text();
}

}  // namespace stemma
