#include "sync/draft_journal.hpp"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "sync/edit_session.hpp"
#include "sync/outbox.hpp"
#include "text/path.hpp"

namespace stemma::app {
namespace {

/// Entry 0 is an `Outgoing` with the whole text. Each later one is this.
struct JournalStep {
    VersionId version_id;  ///< Of the text that it leads to.
    std::vector<Splice> splices;
    std::vector<std::string> audience;

    void fields(this auto& self, auto& field) {
        field("version_id", self.version_id, required);
        field("splices", self.splices);
        field("audience", self.audience);
    }
};

std::string entry_key(std::string_view folder, std::size_t index) { return fmt::format("{}{:010}", folder, index); }

void append(UpdateContext& ctx, std::string entry) {
    StoredJournal& journal = ctx.sync.store.journal;
    ctx.write(entry_key(journal.folder, journal.length++), std::move(entry));
}

void erase_journal(UpdateContext& ctx) {
    const StoredJournal erased = std::exchange(ctx.sync.store.journal, {});
    if (!erased.folder.empty()) ctx.write(erased.folder, "");
}

/// It goes as far as the entries follow one another, since a write may have failed.
void send_journal(UpdateContext& ctx, std::string_view folder, const StoreEntries& entries) {
    auto draft = outgoing_from_text(entries.front().second);
    Edit* edit = draft ? std::get_if<Edit>(&draft->command.request) : nullptr;
    if (edit == nullptr || !edit->body) return;
    std::string& body = *edit->body;
    for (std::size_t index = 1; index < entries.size() && entries[index].first == entry_key(folder, index); ++index) {
        const auto step = parse_json(entries[index].second).and_then(read_fields<JournalStep>);
        if (!step) break;
        for (const Splice& splice : step->splices) {
            if (fits(splice, body)) apply_splice(body, splice);
        }
        draft->command.id = CommandId(step->version_id);
        draft->audience = step->audience;
    }
    if (VersionId(draft->command.id) != edit->base) enqueue(ctx, draft->session_id, draft->command, draft->audience);
}

}  // namespace

void store_journal(UpdateContext& ctx) {
    BrowserStore& store = ctx.sync.store;
    auto& edit_session = ctx.sync.edit_session;
    if (!edit_session || !edit_session->is_spliced) return erase_journal(ctx);
    std::vector<Splice> splices = std::exchange(edit_session->unstored, {});
    if (store.journal.base != edit_session->base || (store.lags && !splices.empty())) {
        erase_journal(ctx);
        store.journal = {store_key::in(store_key::journals, ctx.new_id() + "/"), edit_session->base};
        append(ctx, outgoing_to_text(draft_of(*edit_session)));
    } else if (!splices.empty()) {
        const JournalStep step{edit_session->version_id, std::move(splices), edit_session->audience};
        append(ctx, dump_json(write_fields(step)));
    }
}

void send_journals(UpdateContext& ctx, const StoreEntries& entries) {
    std::map<std::string, std::map<std::string, std::string>> journals;
    for (const auto& [key, value] : entries) {
        if (!key.starts_with(store_key::journals)) continue;
        auto& journal = journals[std::string(folder_part(key))];
        if (!value.empty()) journal[key] = value;
    }
    for (const auto& [folder, journal] : journals) {
        if (journal.contains(entry_key(folder, 0))) send_journal(ctx, folder, {journal.begin(), journal.end()});
        ctx.write(folder, "");
    }
}

void notice_erased_journal(BrowserStore& store, std::string_view key) {
    if (key == store.journal.folder) store.journal.base.clear();
}

}  // namespace stemma::app
