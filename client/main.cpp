// Joins the three parts of the client: views emit actions, `update` returns effects, and the platform runs them.
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "platform/page.hpp"
#include "platform/services.hpp"
#include "platform/store.hpp"
#include "platform/uploads.hpp"
#include "shell/app.hpp"
#include "sync/connection.hpp"

namespace stemma {
namespace {

constexpr std::string_view last_account_key = "account";

/// Texts in a folder of the browser's storage.
class StoredTexts {
public:
    using Texts = std::map<std::string, std::string>;

    StoredTexts() = default;
    explicit StoredTexts(std::string folder)
        : folder_(std::move(folder)), texts_(platform::read_local_storage(folder_)) {}

    [[nodiscard]] const Texts& texts() const { return texts_; }
    [[nodiscard]] bool has_refused() const { return !refused_.empty(); }

    /// Writes only those that have changed, so that it leaves alone what another tab has stored.
    void save(const auto& texts) {
        for (const auto& [key, text] : texts) {
            if (std::string& stored = texts_[key]; stored != text) {
                stored = text;
                if (platform::write_local_storage(folder_ + key, text)) {
                    refused_.erase(key);
                } else {
                    refused_.insert(key);
                }
            }
        }
    }

private:
    std::string folder_;
    Texts texts_;
    std::set<std::string> refused_;
};

class Client {
public:
    Client() {
        if (const std::string file = platform::exported_session(); !file.empty()) {
            app::open_exported_page(state_, file);
            platform::set_title(app::page_title(state_.sync));
            return;
        }
        platform::on_location_hash([this](std::string hash) { report(app::UrlChanged{std::move(hash)}); });
        platform::on_online([this] { report(app::Reconnect{}); });
        platform::on_paste([this](std::size_t bytes) {
            const std::string refusal = app::refusal_of_paste(bytes, state_.sync.relay.limits);
            if (!refusal.empty()) report(app::ShowNotice{refusal});
            return refusal.empty();
        });
        platform::on_new_build([this] { report(app::UpdateReady{}); });
        report(app::PageLoaded{AccountId(platform::read_local_storage(last_account_key)[""]),
                               {platform::origin(), platform::is_apple()}});
        report(app::UrlChanged{platform::location_hash()});
    }

private:
    /// Returns whether the page must be drawn again.
    bool draw(ui::Ui& ui) {
        const std::string theme = state_.settings.theme;
        app::shell(ui, state_, platform::unix_time_ms(), actions_);
        const app::Actions actions = std::exchange(actions_, {});
        for (const app::Action& action : actions) apply(action);
        // Pinyin that has not become characters yet is no part of a draft.
        if (const ui::Events& events = ui.events(); events.edited != 0)
            composing_in_ = events.composing ? events.edited : 0;
        if (composing_in_ == 0 || !ui.focused(composing_in_)) {
            stored_messages_.save(state_.composer.drafts);
            stored_forms_.save(state_.drafts.forms);
        }
        const bool refused = stored_messages_.has_refused() || stored_forms_.has_refused();
        if (std::exchange(state_.sync_status.draft_not_stored, refused) != refused) ui.request_frame();
        if (state_.settings.theme != theme) {
            platform::set_theme(state_.settings.theme);
            ui.request_frame();
        }
        return !actions.empty();
    }

    /// For what the browser has to say between frames.
    void report(const app::Action& action) {
        apply(action);
        platform::Page::request_frame();
    }

    void receive(std::string text) {
        const auto deltas = state_.sync.deltas_received;
        apply(app::SocketReceived{std::move(text)});
        state_.sync.deltas_received == deltas ? platform::Page::request_frame()
                                              : page_.request_part(app::live_reply_part);
    }

    void apply(const app::Action& action) {
        for (const app::Effect& effect : app::update(state_, action, platform::random_id, platform::unix_time_ms())) {
            std::visit([this](const auto& known) { this->run(known); }, effect);
        }
        if (std::string title = app::page_title(state_.sync); title != title_) {
            title_ = std::move(title);
            platform::set_title(title_);
        }
        if (const bool awaited = app::is_session_on_its_way(state_.sync); std::exchange(awaited_, awaited) != awaited)
            platform::set_session_awaited(awaited);
    }

    void run(const app::Fetch& fetch) {
        platform::fetch({fetch.method, fetch.path, fetch.body.is_null() ? "" : dump_json(fetch.body)},
                        [this, then = fetch.then](platform::HttpResponse response) {
                            report(then({response.status, std::move(response.body)}));
                        });
    }

    void run(const app::OpenSocket& open) {
        platform::check_for_new_build();  // The relay may be back because it was updated.
        socket_.emplace(open.path,
                        platform::Socket::Handlers{.opened = [this] { report(app::SocketOpened{}); },
                                                   .received = [this](std::string text) { receive(std::move(text)); },
                                                   .closed = [this] { report(app::SocketClosed{}); }});
    }

    void run(const app::SendOnSocket& send) const {
        if (socket_) socket_->send(send.text);
    }

    void run(const app::ScheduleRetry& retry) {
        platform::set_timeout(retry.delay_ms, [this] { report(app::RetryDue{}); });
    }

    void run(const app::Defer& deferred) {
        platform::set_timeout(0, [this, action = deferred.action] { report(action); });
    }

    void run(const app::ScheduleTypingPause& pause) {
        platform::set_timeout(pause.delay_ms, [this, id = pause.version_id] { report(app::TypingPaused{id}); });
    }

    void run(const app::OpenStore& open) {
        platform::write_local_storage(last_account_key, open.account_id);
        stored_messages_ = StoredTexts(open.account_id + "/message/");
        stored_forms_ = StoredTexts(open.account_id + "/form/");
        state_.composer.drafts = {stored_messages_.texts().begin(), stored_messages_.texts().end()};
        state_.drafts.forms = stored_forms_.texts();
        platform::open_store(
            open.account_id,
            [this](std::optional<app::StoreEntries> entries) { report(app::StoreOpened{std::move(entries)}); },
            [this](app::StoreEntries writes) { report(app::StoreChanged{std::move(writes)}); },
            [this] { report(app::WriteFailed{}); });
    }

    void run(const app::UploadEffect& effect) {
        platform::run_upload_effect(effect, [this](const app::Action& news) { report(news); });
    }

    void run(const app::ReadStore& read) {
        platform::read_store(read,
                             [this, then = read.then](app::StoreEntries entries) { report(then(std::move(entries))); });
    }

    void run(const app::WriteStore& write) {
        platform::write_store(write.writes, [this] { report(app::WriteFailed{}); });
    }

    void run(const app::AcquireSendLock& /*take*/) {
        platform::acquire_send_lock([this] { report(app::SendLockAcquired{}); });
    }

    static void run(const app::EraseStore& erase) {
        platform::write_local_storage(last_account_key, "");
        platform::erase_store(erase.account_id);
    }

    static void run(const app::SwitchAccount& change) {
        platform::write_local_storage(last_account_key, change.account_id);
        platform::reload();
    }

    static void run(const app::ReleaseSendLock& /*end*/) { platform::release_send_lock(); }
    static void run(const app::SaveFile& file) { platform::save_file(file.name, file.text); }
    static void run(const app::LoadNewBuild& /*load*/) { platform::load_new_build(); }
    static void run(const app::SetUrl& address) { platform::set_location_hash(address.hash, address.replace); }

    app::AppState state_{.settings = {.theme = platform::theme()}};
    StoredTexts stored_messages_;
    StoredTexts stored_forms_;
    ui::NodeId composing_in_ = 0;
    app::Actions actions_;
    std::string title_;
    bool awaited_ = false;
    std::optional<platform::Socket> socket_;
    platform::Page page_{[this](ui::Ui& ui) { return draw(ui); }};
};

}  // namespace
}  // namespace stemma

int main() {
    stemma::set_language(stemma::platform::browser_language());
    // It outlives `main`: from here on the browser calls in.
    static stemma::Client client;
}
