// A log has to be read before it can be rewritten. So what is due is stored along with the withdrawal, and a page that
// closes in between leaves it to the next.
#include "session/erasure.hpp"

#include <map>
#include <set>
#include <utility>

#include "export/session_file.hpp"
#include "session/named_pictures.hpp"
#include "sync/browser_store.hpp"

namespace stemma::app {
namespace {

/// Under it, by log name, the ids of the messages that are due.
constexpr std::string_view erasures_due_key = "index/erase/";
/// Missing in a store whose logs were written without erasing.
constexpr std::string_view erases_key = "index/erases";

/// Parses only a text that names the type, since most of a log is of no concern.
template <typename... Types>
std::optional<Event> stored_event_of(std::string_view text) {
    if (!(text.contains(Types::type) || ...)) return std::nullopt;
    auto event = event_from_text(text);
    if (!event || !(std::holds_alternative<Types>(event->payload) || ...)) return std::nullopt;
    return std::move(*event);
}

void make_erasure_due(UpdateContext& ctx, const std::string& log_name, const std::set<MessageId>& message_ids) {
    Erasures& erasures = ctx.sync.erasures;
    std::set<MessageId>& due = erasures.due[log_name];
    due.insert(message_ids.begin(), message_ids.end());
    erasures.is_stale |= erasures.reading == log_name;
    ctx.write(store_key::in(erasures_due_key, log_name), dump_json(write_fields(std::vector(due.begin(), due.end()))));
}

void erase_from_diverged_file(std::string& file, const std::set<MessageId>& message_ids) {
    auto log = parse_json(file, max_event_depth).and_then(session_from_file);
    if (!log) return;
    erase_messages(*log, message_ids);
    file = session_to_file(*log);
}

void erase_from_every_copy(UpdateContext& ctx, const SessionId& session_id, const std::set<MessageId>& message_ids) {
    if (const SessionCopy* copy = ctx.sync.find_copy(session_id)) make_erasure_due(ctx, copy->log_name, message_ids);
    for (auto& [log_name, diverged] : ctx.sync.diverged) {
        if (diverged.summary.id != session_id) continue;
        make_erasure_due(ctx, log_name, message_ids);
        if (!diverged.file.empty()) erase_from_diverged_file(diverged.file, message_ids);
    }
}

/// Null once the log has been dropped.
SessionCopy* copy_with_log(SyncState& sync, const std::string& log_name) {
    if (const auto diverged = sync.diverged.find(log_name); diverged != sync.diverged.end()) return &diverged->second;
    for (auto& [id, copy] : sync.copies) {
        if (copy.log_name == log_name) return &copy;
    }
    return nullptr;
}

void rewrite_erased_log(UpdateContext& ctx, SessionCopy& copy, const StoreEntries& stored,
                        const std::set<MessageId>& message_ids) {
    Eraser eraser(message_ids);
    const std::string snapshot = store_key::snapshot(copy.log_name);
    const std::string last = store_key::event(copy.log_name, copy.end.seq);
    for (const auto& [key, value] : stored) {
        auto event = key <= last ? stored_event_of<MessageSent, SessionRenamed>(value) : std::nullopt;
        if (!event) continue;
        const std::vector<std::string> pictures = pictures_named_in({&*event, 1});
        if (!eraser.erase(*event)) continue;
        // One that is shown elsewhere too is fetched again.
        for (const std::string& file : pictures) ctx.write(store_key::pasted(copy.summary.id) + file, "");
        ctx.write(key, dump_json(event_to_json(*event)));
        ctx.write(snapshot, "");
    }
    if (!eraser.took_topic() || !ctx.sync.diverged.contains(copy.log_name)) return;
    copy.summary.topic.clear();
    ctx.write(store_key::in(store_key::diverged, copy.log_name), copy_to_text(copy));
}

void erase_from_log(UpdateContext& ctx, const std::string& log_name, const StoreEntries& stored) {
    Erasures& erasures = ctx.sync.erasures;
    if (erasures.reading != log_name) return;
    if (SessionCopy* copy = copy_with_log(ctx.sync, log_name)) {
        std::set<MessageId> message_ids = erasures.due[log_name];
        std::set<MessageId> unknown_to_others;
        for (const auto& [key, value] : stored) {
            const auto event = stored_event_of<MessageWithdrawn>(value);
            if (!event) continue;
            const MessageId& id = std::get<MessageWithdrawn>(event->payload).message_id;
            if (message_ids.insert(id).second) unknown_to_others.insert(id);
        }
        if (!message_ids.empty()) rewrite_erased_log(ctx, *copy, stored, message_ids);
        for (const auto& [name, diverged] : ctx.sync.diverged) {
            if (!unknown_to_others.empty() && !ctx.sync.diverged.contains(log_name) &&
                diverged.summary.id == copy->summary.id)
                make_erasure_due(ctx, name, unknown_to_others);
        }
    }
    erasures.reading.clear();
    if (erasures.is_stale) return;
    ctx.write(store_key::in(erasures_due_key, log_name), "");
    erasures.due.erase(log_name);
}

}  // namespace

void resume_erasing(UpdateContext& ctx, const StoreEntries& index) {
    SyncState& sync = ctx.sync;
    sync.erasures = {};
    bool has_erased = false;
    for (const auto& [key, value] : index) {
        has_erased |= key == erases_key;
        if (!key.starts_with(erasures_due_key)) continue;
        std::set<MessageId>& due = sync.erasures.due[key.substr(erasures_due_key.size())];
        for (MessageId& id :
             parse_json(value).and_then(read_fields<std::vector<MessageId>>).value_or(std::vector<MessageId>()))
            due.insert(std::move(id));
    }
    if (has_erased) return;
    for (const auto& [id, copy] : sync.copies) make_erasure_due(ctx, copy.log_name, {});
    for (const auto& [name, copy] : sync.diverged) make_erasure_due(ctx, copy.log_name, {});
    ctx.write(erases_key, "true");
}

void keep_erasing(UpdateContext& ctx) {
    std::map<SessionId, std::set<MessageId>> heard;
    for (const auto& [key, value] : ctx.writes) {
        const auto event = key.starts_with(store_key::logs) ? stored_event_of<MessageWithdrawn>(value) : std::nullopt;
        if (event) heard[event->session_id].insert(std::get<MessageWithdrawn>(event->payload).message_id);
    }
    for (const auto& [session_id, message_ids] : heard) erase_from_every_copy(ctx, session_id, message_ids);

    Erasures& erasures = ctx.sync.erasures;
    if (erasures.due.empty() || !erasures.reading.empty() || ctx.sync.store.status != BrowserStore::Status::open)
        return;
    erasures.reading = erasures.due.begin()->first;
    erasures.is_stale = false;
    ctx.read_store({store_key::log(erasures.reading)},
                   [log_name = erasures.reading](UpdateContext& ctx, const StoreEntries& stored) {
                       erase_from_log(ctx, log_name, stored);
                   });
}

}  // namespace stemma::app
