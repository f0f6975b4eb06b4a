#pragma once

#include "sync/update_context.hpp"

// The draft of a document's source is stored whole once, and from then on each keystroke adds only its splice.
namespace stemma::app {

/// Brings the store's journal into line with the edit session, or erases it if that keeps none.
void store_journal(UpdateContext& ctx);
/// At start-up: sends what each journal among `entries` leads to, and erases it.
void send_journals(UpdateContext& ctx, const StoreEntries& entries);
/// Another tab has written `key`. If that erased this tab's journal, the next one starts from the whole text.
void notice_erased_journal(BrowserStore& store, std::string_view key);

}  // namespace stemma::app
