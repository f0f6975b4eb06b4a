// A draft's key holds its anchor. Its value is the quote, the text and any replacement, with a NUL between them.
#include "features/comments/comment_draft.hpp"

#include <charconv>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::string_view draft_infix = "/comment ";
constexpr std::string_view draft_separator("\0", 1);

std::size_t take_offset(std::string_view& text) {
    const std::string_view digits = take_until(text, " ");
    std::size_t offset = 0;
    std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), offset);
    return offset;
}

}  // namespace

bool CommentDraft::has_words() const { return !is_blank(text) || suggests(); }

std::string draft_key(const ArtifactId& artifact_id, const Anchor& anchor) {
    return fmt::format("{}{}{} {} {}", std::string_view(artifact_id), draft_infix, anchor.passage.begin,
                       anchor.passage.end, std::string_view(anchor.version_id));
}

std::vector<std::string> draft_keys(const FormDrafts& drafts, const ArtifactId& artifact_id) {
    const std::string prefix = artifact_id + std::string(draft_infix);
    std::vector<std::string> keys;
    for (auto each = drafts.lower_bound(prefix); each != drafts.end() && each->first.starts_with(prefix); ++each)
        keys.push_back(each->first);
    return keys;
}

std::optional<CommentDraft> read_draft(const FormDrafts& drafts, const std::string& key) {
    const auto found = drafts.find(key);
    if (found == drafts.end()) return std::nullopt;
    CommentDraft draft;
    std::string_view place = key;
    take_until(place, draft_infix);
    draft.anchor.passage.begin = take_offset(place);
    draft.anchor.passage.end = take_offset(place);
    draft.anchor.version_id = VersionId(std::string(place));

    std::string_view value = found->second;
    draft.quote = take_until(value, draft_separator);
    const bool has_replacement = value.contains(draft_separator);
    draft.text = take_until(value, draft_separator);
    if (has_replacement) draft.replacement = value;
    return draft;
}

void write_draft(FormDrafts& drafts, const std::string& key, const CommentDraft& draft) {
    std::string value = draft.quote + '\0' + draft.text;
    if (draft.replacement) value += '\0' + *draft.replacement;
    drafts[key] = std::move(value);
}

}  // namespace stemma::app
