#pragma once

#include <span>
#include <unordered_map>

#include "protocol/summary.hpp"
#include "search/searchable_versions.hpp"

namespace stemma {

/// The texts of any number of sessions, taken from their logs.
class SearchIndex {
public:
    /// `normalizer` must outlive the index.
    explicit SearchIndex(const Normalizer& normalizer) : normalizer_(&normalizer) {}

    /// Ignores an event that is not the next of its session.
    void add(const Event& event);
    /// Of the session's last event in the index; 0 for none.
    [[nodiscard]] Seq seq_of(const SessionId& session_id) const;
    void forget(const SessionId& session_id) { sessions_.erase(session_id); }

    /// What holds all of the query's terms, in the order of `sessions`. Within one: its title, its documents and
    /// ideas, each at most once, its comments, and its messages from the newest.
    [[nodiscard]] SearchResults search(std::string_view query, std::span<const SessionSummary> sessions,
                                       std::size_t limit) const;

private:
    struct Message {
        MessageId id;
        SearchHit::Kind kind = SearchHit::Kind::message;
        SearchableText text;
    };
    struct Thread {
        CommentId id;
        std::vector<SearchableText> messages;
    };
    struct Texts {
        Seq seq = 0;
        std::vector<Message> messages;
        std::vector<Thread> threads;
        std::vector<ArtifactId> documents;
        std::vector<ArtifactId> ideas;
        std::unordered_map<ArtifactId, SearchableVersions> versions;
        std::unordered_map<ArtifactId, SearchableText> labels;  ///< Each card's aliases, tags and kind.
    };

    /// Stops once there are `limit` hits.
    void search_session(const SessionSummary& session, const std::vector<SearchTerm>& terms, std::size_t limit,
                        std::vector<SearchHit>& hits) const;

    const Normalizer* normalizer_;
    std::unordered_map<SessionId, Texts> sessions_;
};

}  // namespace stemma
