#include "webhooks/webhooks.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "net/http_client.hpp"
#include "system/jobs.hpp"
#include "system/log.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_waiting_messages = 1000;
constexpr int max_webhook_attempts = 4;
constexpr std::chrono::milliseconds first_webhook_delay(1000);
constexpr std::chrono::milliseconds longest_webhook_delay(60'000);

std::string_view without_query(std::string_view url) { return trim(url).substr(0, trim(url).find('?')); }

/// Slack reads these three as the marks of a link or a mention.
std::string escape_for_slack(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (byte == '&') {
            escaped += "&amp;";
        } else if (byte == '<' || byte == '>') {
            escaped += byte == '<' ? "&lt;" : "&gt;";
        } else {
            escaped += byte;
        }
    }
    return escaped;
}

std::string sentence_of(NoticeKind kind, const std::string& by, const std::string& whom) {
    switch (kind) {
        case NoticeKind::review: return fmt::format("{} asked {} for a review.", by, whom);
        case NoticeKind::mention: return fmt::format("{} mentioned {}.", by, whom);
        case NoticeKind::reply: return fmt::format("{} replied to {}.", by, whom);
        case NoticeKind::comment: return fmt::format("{} left a comment for {}.", by, whom);
        case NoticeKind::changes_requested: break;
    }
    return fmt::format("{} asked {} for changes.", by, whom);
}

/// A channel may have other readers than the project has, so it is given no text and no title.
std::string slack_message(std::span<const Notice> notices, const std::string& origin) {
    std::map<NoticeKind, std::string> names;
    for (const Notice& notice : notices) {
        std::string& list = names[notice.entry.kind];
        list += (list.empty() ? "" : ", ") + notice.account;
    }
    const InboxEntry& entry = notices.front().entry;
    std::string text;
    for (const auto& [kind, whom] : names) text += escape_for_slack(sentence_of(kind, entry.by, whom)) + " ";
    text += fmt::format("<{}|Open in Stemma>", escape_for_slack(origin + "/" + entry.address));
    return dump_json({{"text", text}, {"unfurl_links", false}});
}

}  // namespace

Result<> check_webhooks(const std::vector<WebhookConfig>& webhooks) {
    for (const WebhookConfig& webhook : webhooks) {
        if (!parse_base_url(without_query(webhook.url)))
            return refuse(ErrorCode::invalid_config, "Each of `[[webhooks]]` needs a `url` that starts with https://.");
        if (webhook.timeout_seconds == 0)
            return refuse(ErrorCode::invalid_config, "A webhook's `timeout_seconds` must be 1 or more.");
    }
    return {};
}

Webhooks::Webhooks(const std::vector<WebhookConfig>& configs, std::string origin, Store& store)
    : origin_(std::move(origin)), store_(store) {
    for (const WebhookConfig& config : configs) {
        Hook& hook = hooks_.emplace_back(config, hooks_.size() + 1);
        hook.sender = std::jthread([this, &hook](const std::stop_token& stop) { send_all(hook, stop); });
    }
}

void Webhooks::post(std::span<const Notice> notices) {
    if (notices.empty() || hooks_.empty()) return;
    const Message message{notices.front().entry.session_id, slack_message(notices, origin_)};
    const std::scoped_lock lock(mutex_);
    for (Hook& hook : hooks_) {
        if (hook.waiting.size() < max_waiting_messages) {
            hook.waiting.push_back(message);
        } else {
            write_log(LogLevel::warning, "a webhook is too far behind, and misses a message",
                      {{"webhook", hook.number}});
        }
    }
    posted_.notify_all();
}

void Webhooks::send_all(Hook& hook, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [&] { return !hook.waiting.empty(); }) && !stop.stop_requested()) {
        const Message message = std::move(hook.waiting.front());
        hook.waiting.pop_front();
        lock.unlock();
        try {
            deliver(hook, message, stop);
        } catch (const std::exception& /*the_store_failed*/) {
            write_log(LogLevel::error, "a webhook's message could not be checked", {{"webhook", hook.number}});
        }
        lock.lock();
    }
}

void Webhooks::deliver(const Hook& hook, const Message& message, const std::stop_token& stop) {
    const std::string_view url = trim(hook.config.url);
    const HttpCall call{.route = std::string(url.substr(without_query(url).size())),
                        .json = message.json,
                        .silence_limit = std::chrono::seconds(hook.config.timeout_seconds)};
    std::chrono::milliseconds delay = first_webhook_delay;
    for (int attempt = 1;; ++attempt, delay *= 4) {
        // The session may have been made private, or deleted, while the message waited.
        const auto audience = store_.audience_of(message.session_id);
        if (!audience || audience->is_private || store_.was_deleted(message.session_id)) return;
        const auto reply = send_http(parse_base_url(without_query(url)).value(), call, stop);
        if (stop.stop_requested() || (reply && reply->status / 100 == 2)) return;

        const bool retries = attempt < max_webhook_attempts && (!reply || reply->status == 429 || reply->status >= 500);
        // An error's own words may hold the address.
        write_log(LogLevel::warning, retries ? "a webhook failed, and will be tried again" : "a webhook failed",
                  {{"webhook", hook.number}, {"attempt", attempt}, {"status", reply ? reply->status : 0}});
        const auto asked = reply ? reply->retry_after.value_or(delay) : delay;
        if (!retries || !sleep_for(std::min(asked, longest_webhook_delay), stop)) return;
    }
}

}  // namespace stemma
