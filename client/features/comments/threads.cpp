#include "features/comments/threads.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "base/sort.hpp"
#include "comments/mentions.hpp"
#include "compare/anchor.hpp"
#include "features/comments/comment_draft.hpp"
#include "features/comments/words.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t brief_bytes = 240;
constexpr std::size_t brief_lines = 4;

AnchorPlace place_draft(const OpenSession& open, const Artifact& artifact, const CommentDraft& draft,
                        const VersionText* typed) {
    const Version& head = artifact.graph.head();
    if (draft.is_on_title() || draft.anchor.version_id == (typed == nullptr ? head.id : typed->id))
        return {draft.anchor.passage};
    const auto body = typed == nullptr ? std::nullopt : std::optional<std::string_view>(typed->content.body);
    if (artifact.graph.find(draft.anchor.version_id) != nullptr) {
        const EventReader log = open.reader();
        return AnchorTracker().place(artifact.graph, std::array{draft.anchor}, head, version_reader(log), body).front();
    }
    // Only this browser ever had that version.
    return {find_passage(body ? std::string(*body) : open.content_of(artifact, head).body, draft.quote,
                         draft.anchor.passage.begin)};
}

MarkedText with_mentions(std::string_view text, std::span<const std::string> members) {
    MarkedText marked;
    std::size_t done = 0;
    for (const MemberMention& mention : find_mentions(text, members)) {
        marked.add(text.substr(done, mention.place.begin - done));
        marked.add(mention.place.of(text), {.color = ui::color::accent});
        done = mention.place.end;
    }
    marked.add(text.substr(done));
    return marked;
}

/// The first few lines.
std::string_view opening_of(std::string_view text) {
    std::size_t end = 0;
    for (std::size_t line = 0; line < brief_lines && end != std::string_view::npos; ++line)
        end = text.find('\n', end + 1);
    return whole_characters(text, std::min(end, brief_bytes));
}

ThreadPassage message_passage(std::string_view text, std::span<const std::string> members) {
    ThreadPassage passage{with_mentions(text, members)};
    if (const std::string_view opening = opening_of(text); opening.size() < text.size())
        passage.brief = with_mentions(std::string(trim(opening)) + "…", members);
    return passage;
}

ThreadPassage change_passage(std::string_view before, std::string_view after) {
    ThreadPassage passage;
    passage.whole.add_comparison(before, after, MarkedText::Collapse::none);
    const std::string_view old_opening = opening_of(before);
    const std::string_view new_opening = opening_of(after);
    if (old_opening.size() == before.size() && new_opening.size() == after.size()) return passage;
    passage.brief.emplace().add_comparison(old_opening, new_opening, MarkedText::Collapse::none);
    passage.brief->add("…");
    return passage;
}

/// Whether the model has had its say since anyone last wrote.
bool is_answered(const OpenSession& open, const Artifact& artifact, const Comment& comment, const AnchorPlace& place) {
    return !comment.answers.empty() && comment.answers.back().seq > comment.messages.back().seq &&
           answer_to(artifact, comment, place, open.reader());
}

}  // namespace

std::vector<ThreadEntry> place_threads(const PaneContext& ctx, const Artifact& artifact, const VersionText* typed) {
    const OpenSession& open = *ctx.sync.open;
    const auto body = typed == nullptr ? std::nullopt : std::optional<std::string_view>(typed->content.body);
    const std::vector<AnchorPlace> places = open.place_comments(artifact, artifact.graph.head(), body);
    std::vector<ThreadEntry> entries;
    entries.reserve(places.size());
    for (std::size_t index = 0; index < places.size(); ++index)
        entries.push_back({artifact.comments[index].id, index, places[index], artifact.comments[index].is_resolved});
    for (const std::string& key : draft_keys(ctx.drafts, artifact.id)) {
        if (const auto draft = read_draft(ctx.drafts, key))
            entries.push_back({.key = key, .place = place_draft(open, artifact, *draft, typed)});
    }
    sort_by(entries, [](const ThreadEntry& entry) { return entry.place.passage ? entry.place.passage->begin + 1 : 0; });
    return entries;
}

std::string name_of(const OpenSession& open, const Artifact& artifact, const ThreadEntry& entry) {
    constexpr std::size_t name_bytes = 80;
    const auto& words = ui::words<CommentWords>();
    if (!entry.comment) return std::string(words.unsent);
    const Comment& comment = artifact.comments[*entry.comment];
    const auto& added = std::get<CommentAdded>(open.event(comment.messages.front().seq).payload);
    const std::string said = excerpt(is_blank(added.text) ? added.replacement.value_or("") : added.text, name_bytes);
    return ui::format(comment.is_suggestion ? words.suggestion_by : words.comment_by, {comment.author().name, said});
}

void Threads::refresh(const PaneContext& ctx, const Artifact& artifact, const VersionId& typed_id,
                      const Content& content) {
    const SyncState& sync = ctx.sync;
    Stamp stamp{sync.open->revision,  typed_id,           sync.role(),
                ctx.ui.input().touch, sync.outbox.size(), draft_keys(ctx.drafts, artifact.id)};
    if (stamp == stamp_) return;
    const bool has_any = !artifact.comments.empty() || !stamp.drafts.empty();
    stamp_ = std::move(stamp);
    ++generation_;
    const auto typed =
        has_any && typed_id != artifact.graph.head().id ? std::optional(VersionText{typed_id, content}) : std::nullopt;
    entries_ = place_threads(ctx, artifact, typed ? &*typed : nullptr);
    texts_.clear();
    indexes_.clear();
    for (std::size_t index = 0; index < entries_.size(); ++index) indexes_.emplace(entries_[index].key, index);
    open_count_ = static_cast<std::size_t>(std::ranges::count(entries_, false, &ThreadEntry::is_resolved));
    has_marked_ = std::ranges::any_of(entries_, &ThreadEntry::is_marked);
    if (has_any) members_ = sync.audience_of(sync.open->id);
    find_sendable(sync, artifact);
}

// A suggestion that still fits its text is for a person to apply, and so is left out.
void Threads::find_sendable(const SyncState& sync, const Artifact& artifact) {
    sent_.clear();
    for (const TaskState& running : sync.open->state.tasks)
        std::ranges::copy(running.task.comment_ids, std::back_inserter(sent_));
    for (const Outgoing& outgoing : sync.outbox) {
        const auto* send = std::get_if<SendComments>(&outgoing.command.request);
        if (send != nullptr && !outgoing.is_refused()) std::ranges::copy(send->comment_ids, std::back_inserter(sent_));
    }
    sendable_.clear();
    for (const ThreadEntry& entry : entries_) {
        if (!entry.comment || entry.is_resolved || sendable_.size() == max_comments_at_once) continue;
        const Comment& comment = artifact.comments[*entry.comment];
        if (comment.is_suggestion && entry.place.is_intact()) continue;
        if (!is_sent(comment.id) && !is_answered(*sync.open, artifact, comment, entry.place))
            sendable_.push_back(comment.id);
    }
}

const ThreadEntry* Threads::find(const std::string& key) const {
    const auto found = indexes_.find(key);
    return found == indexes_.end() ? nullptr : &entries_[found->second];
}

ThreadText& Threads::text_of(const OpenSession& open, const Artifact& artifact, const ThreadEntry& entry) {
    const auto [found, is_new] = texts_.try_emplace(entry.key);
    ThreadText& text = found->second;
    if (!is_new || !entry.comment) return text;
    const Comment& comment = artifact.comments[*entry.comment];
    text.thread = read_thread(comment, open.reader());
    text.name = name_of(open, artifact, entry);
    for (const CommentThread::Message& message : text.thread.messages)
        text.messages.push_back(message_passage(message.text, members_));
    if (const auto& replacement = text.thread.replacement)
        text.suggestion = change_passage(text.thread.quote, *replacement);
    if (const auto answer = answer_to(artifact, comment, entry.place, open.reader())) {
        text.answer = change_passage(answer->before, answer->after);
        text.answered_in = artifact.graph.index_of(answer->version_id) + 1;
        text.is_answered_by_agent =
            open.event(artifact.graph.at(answer->version_id).seq).actor.kind == ActorKind::agent;
    }
    if (const Comment::Effect* applied = application_of(artifact, comment))
        text.applied_in = artifact.graph.index_of(applied->version_id) + 1;
    return text;
}

}  // namespace stemma::app
