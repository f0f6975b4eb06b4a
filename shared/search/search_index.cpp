#include "search/search_index.hpp"

#include <ranges>

#include "base/find.hpp"
#include "base/names.hpp"
#include "base/overloaded.hpp"
#include "session/question.hpp"
#include "text/comma_list.hpp"

namespace stemma {

using Kind = SearchHit::Kind;

void SearchIndex::add(const Event& event) {
    if (event.seq != seq_of(event.session_id) + 1) return;
    Texts& texts = sessions_[event.session_id];
    texts.seq = event.seq;
    const auto remove = [&](const MessageId& id) {
        std::erase_if(texts.messages, [&](const Message& message) { return message.id == id; });
    };
    const Overloaded index{
        [&](const MessageSent& sent) {
            texts.messages.push_back({sent.message_id, Kind::message, {sent.content, *normalizer_}});
        },
        [&](const MessageWithdrawn& withdrawn) { remove(withdrawn.message_id); },
        [&](const MessageDropped& dropped) { remove(dropped.message_id); },
        [&](const ReplyEnded& reply) {
            texts.messages.push_back({reply.message_id, Kind::reply, {readable_text(reply.parts), *normalizer_}});
        },
        [&](const IdeaCreated& idea) {
            texts.versions[texts.ideas.emplace_back(idea.id)].add(idea.version, *normalizer_);
        },
        [&](const IdeaMarked& marked) {
            const CardMarks& marks = marked.marks;
            std::vector<std::string> labels = marks.aliases;
            labels.insert(labels.end(), marks.tags.begin(), marks.tags.end());
            if (marks.kind != CardKind::idea) labels.emplace_back(name_of(marks.kind));
            texts.labels.erase(marked.artifact_id);
            if (!labels.empty()) texts.labels.try_emplace(marked.artifact_id, comma_list(labels), *normalizer_);
        },
        [&](const DocumentCreated& document) {
            texts.versions[texts.documents.emplace_back(document.id)].add(document.version, *normalizer_);
        },
        [&](const VersionAdded& added) { texts.versions.at(added.artifact_id).add(added.version, *normalizer_); },
        [&](const HeadPlaced& placed) { texts.versions.at(placed.artifact_id).set_head(placed.head); },
        [&](const CommentAdded& added) {
            texts.threads.push_back({added.comment_id});
            texts.threads.back().messages.emplace_back(added.text + '\n' + added.replacement.value_or(""),
                                                       *normalizer_);
        },
        [&](const CommentReplied& replied) {
            if (Thread* thread = find_by(texts.threads, replied.comment_id, &Thread::id))
                thread->messages.emplace_back(replied.text, *normalizer_);
        },
        [](const Is<Searched::no> auto&) {}};
    std::visit(index, event.payload);
}

Seq SearchIndex::seq_of(const SessionId& session_id) const {
    const auto found = sessions_.find(session_id);
    return found == sessions_.end() ? 0 : found->second.seq;
}

void SearchIndex::search_session(const SessionSummary& session, const std::vector<SearchTerm>& terms, std::size_t limit,
                                 std::vector<SearchHit>& hits) const {
    const auto consider = [&](Kind kind, const AnyId& id, const SearchableText& text) {
        if (hits.size() < limit && text.contains_all(terms))
            hits.push_back({session.id, kind, id, text.snippet(terms, kind == Kind::reply, *normalizer_)});
    };
    consider(Kind::title, session.id, {session.topic, *normalizer_});
    const auto found = sessions_.find(session.id);
    if (found == sessions_.end()) return;

    const Texts& texts = found->second;
    const auto consider_versions = [&](Kind kind, const ArtifactId& id) {
        const auto match = hits.size() < limit ? texts.versions.at(id).find(terms, kind == Kind::document, *normalizer_)
                                               : std::nullopt;
        if (!match) return;
        hits.push_back(
            {session.id, kind, id, match->snippet, match->title, match->version_id, match->number, !match->is_head});
    };
    for (const ArtifactId& id : texts.documents) consider_versions(Kind::document, id);
    for (const ArtifactId& id : texts.ideas) {
        const std::size_t before = hits.size();
        consider_versions(Kind::idea, id);
        const auto labels = texts.labels.find(id);
        if (hits.size() == before && labels != texts.labels.end()) consider(Kind::idea, id, labels->second);
    }
    for (const Thread& thread : texts.threads) {
        const auto match =
            std::ranges::find_if(thread.messages, [&](const SearchableText& text) { return text.contains_all(terms); });
        if (hits.size() >= limit || match == thread.messages.end()) continue;
        hits.push_back({.session_id = session.id,
                        .kind = Kind::comment,
                        .id = thread.id,
                        .snippet = match->snippet(terms, false, *normalizer_)});
    }
    for (const Message& message : texts.messages | std::views::reverse)
        consider(message.kind, message.id, message.text);
}

SearchResults SearchIndex::search(std::string_view query, std::span<const SessionSummary> sessions,
                                  std::size_t limit) const {
    const std::vector<SearchTerm> terms = read_query(query, *normalizer_);
    if (terms.empty()) return {};
    SearchResults results{.first_term = terms.front().typed};
    for (const SessionSummary& session : sessions) {
        search_session(session, terms, limit + 1, results.hits);
        results.has_more = results.hits.size() > limit;
        if (results.has_more) break;
    }
    if (results.has_more) results.hits.pop_back();
    return results;
}

}  // namespace stemma
