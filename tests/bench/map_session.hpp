#pragma once

#include <string>

#include <fmt/format.h>

#include "provenance/builder.hpp"
#include "sync/open_session.hpp"
#include "tools/tools.hpp"

namespace stemma::bench {

/// A long design, in rounds. Each has a question with three options, an answer, a decision, and a version by the model
/// that is commented on and edited by hand. Every fourth adds two ideas and combines them, and every tenth starts a
/// new document.
class MapSession {
public:
    explicit MapSession(std::size_t boxes) {
        log(SessionCreated{.topic = "A long design"});
        for (std::size_t round = 0; builder_.graph().nodes.size() - artifacts_ < boxes; ++round) {
            talk(round);
            if (round % 4 == 0) combine_ideas();
            write(round % 10 == 0);
        }
    }

    [[nodiscard]] app::OpenSession take() && { return std::move(open_); }

private:
    std::string fresh_id() { return derive_id("map", std::to_string(++ids_)); }

    void log(EventPayload payload) {
        open_.log.push_back(
            {.seq = open_.state.seq + 1, .actor = {ActorKind::person, "ann"}, .payload = std::move(payload)});
        fold(open_.state, open_.log.back());
        builder_.add(open_.log.back());
    }

    void talk(std::size_t round) {
        const MessageId message = fresh_id();
        reply_ = fresh_id();
        log(MessageSent{.message_id = message, .content = "Keep them in the database"});
        log(TurnStarted{.message_id = reply_, .taken = {message}});
        if (round % 10 == 0) decisions_.clear();
        decisions_.push_back(
            {.id = fresh_id(), .text = fmt::format("Berth {} is booked by the night.", round), .message_id = reply_});
        log(DecisionsChanged{decisions_});
        Json options = Json::array();
        for (const char* label : {"Keep them in the database", "Keep them in memory", "Ask the harbour master"})
            options.push_back({{"label", label}, {"description", ""}});
        const Json question{{"question", fmt::format("Where do the bookings of pier {} live?", round)},
                            {"options", options}};
        log(ReplyEnded{
            .message_id = reply_,
            .parts = {TextPart{"That settles the berths. The bookings come next."},
                      ToolPart{{fresh_id(), std::string(AskQuestionTool::info.name), question}, ToolOutput{}}},
            .ending = ReplyEnding::complete});
    }

    VersionRecord version(const VersionId& parent, Author author) {
        VersionRecord record{.id = fresh_id(), .title = "Booking a berth for the night", .body = "A text."};
        record.fingerprint = Fingerprint(record.id);
        if (!parent.empty()) record.parents = {parent};
        record.transform.type = author;
        if (author == Author::llm) record.transform.message_id = reply_;
        return record;
    }

    void combine_ideas() {
        log(CollectionCreated{.id = fresh_id()});
        std::vector<VersionRef> sources;
        for (int count = 0; count < 3; ++count, ++artifacts_) {
            const IdeaCreated idea{fresh_id(), version({}, Author::llm),
                                   count == 2 ? sources : std::vector<VersionRef>()};
            sources.push_back({idea.id, idea.version.id});
            log(idea);
        }
    }

    void write(bool starts_document) {
        const VersionRecord written = version(starts_document ? VersionId() : head_, Author::llm);
        if (starts_document) {
            document_ = fresh_id();
            ++artifacts_;
            log(DocumentCreated{.id = document_, .path = document_ + ".md", .version = written});
        } else {
            log(VersionAdded{document_, written});
        }
        log(CommentAdded{.comment_id = fresh_id(),
                         .artifact_id = document_,
                         .version_id = written.id,
                         .text = "What of a boat that stays on?"});
        const VersionRecord edited = version(written.id, Author::human);
        log(VersionAdded{document_, edited});
        head_ = edited.id;
        log(HeadPlaced{document_, head_});
    }

    app::OpenSession open_{.load = app::OpenSession::Load::ready};
    ProvenanceBuilder builder_;
    std::size_t ids_ = 0;
    std::size_t artifacts_ = 0;  ///< Each shares a box with its first version.
    std::vector<Decision> decisions_;
    MessageId reply_;
    ArtifactId document_;
    VersionId head_;
};

}  // namespace stemma::bench
