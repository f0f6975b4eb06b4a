#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <list>
#include <mutex>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "comments/notices.hpp"
#include "store/store.hpp"

namespace stemma {

/// One of the config file's `[[webhooks]]`.
struct WebhookConfig {
    std::string url;  ///< A secret: whoever has it can post.
    std::uint32_t timeout_seconds = 10;

    void fields(this auto& self, auto& field) {
        field("url", self.url);
        field("timeout_seconds", self.timeout_seconds);
    }
};

[[nodiscard]] Result<> check_webhooks(const std::vector<WebhookConfig>& webhooks);

/// Posts notices in the form that Slack's incoming webhooks take. They wait in memory only, so a restart repeats none.
/// Thread-safe.
class Webhooks {
public:
    /// Links start with `origin`.
    Webhooks(const std::vector<WebhookConfig>& configs, std::string origin, Store& store);

    /// Those of one event. Returns at once.
    void post(std::span<const Notice> notices);

private:
    struct Message {
        SessionId session_id;
        std::string json;
    };
    struct Hook {
        WebhookConfig config;
        std::size_t number = 0;  ///< Names it in the log.
        std::deque<Message> waiting;
        std::jthread sender;
    };

    void send_all(Hook& hook, const std::stop_token& stop);
    void deliver(const Hook& hook, const Message& message, const std::stop_token& stop);

    std::string origin_;
    Store& store_;
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::list<Hook> hooks_;  ///< Last, so that their threads end before what they use.
};

}  // namespace stemma
