#include "store/projections.hpp"

#include <algorithm>
#include <ranges>

#include "base/fields.hpp"
#include "base/overloaded.hpp"
#include "handoff/handoff_summary.hpp"
#include "rules/availability.hpp"
#include "rules/document_file.hpp"
#include "store/decisions.hpp"
#include "store/erasures.hpp"
#include "store/sql.hpp"
#include "system/clock.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

template <Named E>
std::string word(E value) {
    return std::string(name_of(value));
}

bool is_unfinished(const SessionState& state) {
    const auto is_behind = [&](const Document& document) {
        return !version_to_write(state, document).empty() || may_have_file_to_remove(state, document);
    };
    return is_model_working(state) || state.pending_handoff() != nullptr || !state.running_reviews().empty() ||
           std::ranges::any_of(state.documents, is_behind);
}

// `event` has just brought the message into the conversation. In an import, the state has gone on far beyond it.
std::int64_t sequence_of(const SessionState& state, const Event& event, const MessageId& message_id) {
    const auto later_turns = std::ranges::upper_bound(state.messages, event.seq, {}, &MessageRef::turn_seq);
    const auto newest_first = std::ranges::subrange(state.messages.begin(), later_turns) | std::views::reverse;
    return newest_first.end() - std::ranges::find(newest_first, message_id, &MessageRef::id);
}

void place_message(SQLite::Database& database, const SessionState& state, const Event& event, const MessageId& id) {
    sql::run(database, "UPDATE brainstorm_messages SET sequence = ?, role = 'user' WHERE session_id = ? AND id = ?",
             sequence_of(state, event, id), state.id, id);
}

void add_message(SQLite::Database& database, const SessionState& state, const Event& event, const MessageSent& sent) {
    Json parts = std::vector<Part>{TextPart{sent.content}};
    for (const AttachedFile& file : sent.attachments)
        parts.push_back({{"type", "data-attachment"}, {"data", write_fields(file)}});
    for (const PictureRef& picture : sent.pictures)
        parts.push_back({{"type", "data-picture"}, {"data", write_fields(picture)}});
    sql::run(database, "INSERT INTO brainstorm_messages VALUES (?, ?, NULL, 'user' || ?, ?, ?, NULL, NULL, ?)",
             event.session_id, sent.message_id, padding_for(state, event), sent.content, dump_json(parts),
             to_iso(event.at));
}

void add_reply(SQLite::Database& database, const SessionState& state, const Event& event, const ReplyEnded& reply) {
    sql::run(database, "INSERT INTO brainstorm_messages VALUES (?, ?, ?, 'assistant', ?, ?, ?, nullif(?, ''), ?)",
             state.id, reply.message_id, sequence_of(state, event, reply.message_id), text_of(reply.parts),
             dump_json(reply.parts), word(reply.ending), reply.error ? dump_json(write_fields(*reply.error)) : "",
             to_iso(event.at));
    sql::run(database, "DELETE FROM checkpoints WHERE session_id = ?", state.id);
}

// One that came with a file or a fork holds in its own session only.
void update_change_requests(SQLite::Database& database, const SessionState& state, const Document& document) {
    if (document.sign_offs.empty()) return;
    sql::run(database, "DELETE FROM change_requests WHERE session_id = ? AND artifact_id = ?", state.id, document.id);
    for (const SignOffRef& request : document.sign_offs) {
        if (!request.blocks() || request.is_imported) continue;
        for (const Version* version : {&document.graph.at(request.version_id), &document.graph.head()}) {
            sql::run(database, "INSERT OR IGNORE INTO change_requests VALUES (?, ?, ?, ?)", state.id, document.id,
                     request.author, version->fingerprint);
        }
    }
}

void update_document(SQLite::Database& database, const SessionState& state, const ArtifactId& id) {
    const Document* document = state.find_document(id);
    if (document == nullptr) return;
    sql::run(database, "INSERT OR REPLACE INTO brainstorm_artifacts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", state.id, id,
             word(document->type), document->path, document->title(), document->graph.head().id,
             word(document->gate().state), to_iso(document->created_at));
    update_change_requests(database, state, *document);
}

void update_documents(SQLite::Database& database, const SessionState& state) {
    for (const Document& document : state.documents) update_document(database, state, document.id);
}

void update_judged_chapters(SQLite::Database& database, const SessionState& state, std::size_t first) {
    for (const Document* chapter : chapters_of(state) | std::views::drop(first)) {
        if (!chapter->gates.empty()) update_document(database, state, chapter->id);
    }
}

void update_judged_with(SQLite::Database& database, const SessionState& state, const ArtifactId& artifact_id) {
    update_judged_chapters(database, state, chapters_before(state, artifact_id) + 1);
    const Idea* card = state.find_idea(artifact_id);
    if (card == nullptr) return;
    for (const std::size_t index : card->judged_documents) update_document(database, state, state.documents[index].id);
}

// A new one takes its document's deviations from the one before. Those of a hidden session are about to be marked as
// imported, and have the ids of another session's.
void update_handoffs(SQLite::Database& database, const SessionState& state) {
    for (const HandoffAttempt& attempt : state.handoffs) {
        if (attempt.imported) continue;
        sql::run(database, R"sql(
            INSERT INTO workflows SELECT ?1, id, ?3 FROM brainstorm_sessions WHERE id = ?2
            ON CONFLICT DO UPDATE SET record = excluded.record)sql",
                 attempt.handoff.handoff_id, state.id, dump_json(write_fields(record_of(state, attempt))));
    }
}

}  // namespace

std::int64_t note_change(SQLite::Database& database) {
    sql::run(database, "INSERT INTO changes (id) VALUES (?)", random_uuid());
    return database.getLastInsertRowid();
}

void note_in_audit(SQLite::Database& database, const AuditEntry& entry) {
    sql::run(database, "INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", to_iso(now()), entry.account, entry.action,
             entry.project_id, entry.session_id, entry.detail);
}

// The table's columns are named as the summary's JSON fields are.
SessionSummary summary_in(const SQLite::Statement& row) {
    Json json;
    for (int i = 0; i < row.getColumnCount(); ++i) json[row.getColumnName(i)] = sql::text_at(row, i);
    json["private"] = json["private"] == "1";
    return summary_from_json(json);
}

void project_session(SQLite::Database& database, const SessionState& state, std::int64_t position) {
    sql::run(database, R"sql(
        INSERT INTO brainstorm_sessions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, NULL)
        ON CONFLICT (id) DO UPDATE SET driver_session_id = ?3, status = ?4, topic = ?5, playbook = ?6, feature_path = ?7,
                                       phase = ?8, updated_at = ?10, unfinished = ?11, position = ?12,
                                       author = ?13, private = ?14, withdrawn = iif(?14 > private, ?12, withdrawn))sql",
             state.id, state.project_id, state.driver_session_id, word(state.status()), state.topic, state.playbook,
             state.feature_path, word(state.phase), to_iso(state.created_at), to_iso(state.updated_at),
             static_cast<int>(is_unfinished(state)), position, state.author, static_cast<int>(state.is_private));
}

void project_event(SQLite::Database& database, const SessionState& state, const Event& event) {
    std::visit(Overloaded{
                   [&](const MessageSent& sent) { add_message(database, state, event, sent); },
                   [&](const MessageWithdrawn& withdrawn) {
                       sql::run(database, "INSERT OR IGNORE INTO erasures VALUES (?, ?)", state.id,
                                withdrawn.message_id);
                   },
                   [&](const MessageDropped& dropped) {
                       sql::run(database, "DELETE FROM brainstorm_messages WHERE session_id = ? AND id = ?", state.id,
                                dropped.message_id);
                   },
                   [&](const TurnStarted& started) {
                       for (const MessageId& id : started.taken) place_message(database, state, event, id);
                   },
                   [&](const ReplyEnded& reply) { add_reply(database, state, event, reply); },
                   [&](const DocumentCreated& created) { update_document(database, state, created.id); },
                   [&](const HeadPlaced& placed) {
                       update_document(database, state, placed.artifact_id);
                       update_judged_with(database, state, placed.artifact_id);
                   },
                   [&](const IdeaMarked& marked) { update_judged_with(database, state, marked.artifact_id); },
                   [&](const ChapterPlaced& placed) {
                       update_document(database, state, placed.artifact_id);
                       update_judged_chapters(database, state, 0);
                   },
                   [&](const DocumentMoved& moved) { update_document(database, state, moved.artifact_id); },
                   [&](const FileSynced& synced) { update_document(database, state, synced.artifact_id); },
                   [&](const DecisionsChanged& changed) {
                       project_decisions(database, state, changed.decisions, event);
                       update_documents(database, state);
                   },
                   [&](const DecisionSuperseded& ended) {
                       project_supersession(database, state, ended.decision_id);
                       update_documents(database, state);
                   },
                   [&](const DecisionReinstated& back) {
                       project_supersession(database, state, back.decision_id);
                       update_documents(database, state);
                   },
                   [&](const PlaybookSet&) { update_documents(database, state); },
                   [&](const SessionImported&) {
                       forget_standing(database, state);
                       update_documents(database, state);
                   },
                   [&](const GateChanged& changed) { update_document(database, state, changed.artifact_id); },
                   [&](const SignedOff& signed_off) { update_document(database, state, signed_off.artifact_id); },
                   [&](const RequestOverridden& set_aside) { update_document(database, state, set_aside.artifact_id); },
                   [&](const HandoffStarted&) { update_handoffs(database, state); },
                   [&](const HandoffFailed&) { update_handoffs(database, state); },
                   [&](const SessionCompleted&) {
                       let_decisions_stand(database, state);
                       update_handoffs(database, state);
                   },
                   [&](const TaskStarted&) { update_handoffs(database, state); },
                   [&](const TaskEnded&) { update_handoffs(database, state); },
                   [&](const ImplementationChecked&) { update_handoffs(database, state); },
                   [&](const DeviationReported&) { update_handoffs(database, state); },
                   [&](const DeviationSettled&) { update_handoffs(database, state); },
                   [](const Is<Projected::no> auto&) {},
               },
               event.payload);
}

}  // namespace stemma
