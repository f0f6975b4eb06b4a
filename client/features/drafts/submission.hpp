#pragma once

#include <string>
#include <utility>

#include "sync/action.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {

/// The command that a form has sent. The form keeps its text until the relay has taken it or, offline, the outbox has.
class Submission {
public:
    void send(CommandPayload request, Actions& actions) {
        if (std::exchange(is_sent_, true)) return;
        problem_.clear();
        actions.push_back(Submit{.request = std::move(request)});
    }

    /// Call before the form, once in each pass. True in the pass that finds the command accepted.
    [[nodiscard]] bool follow(const SyncState& sync, Actions& actions) {
        if (!is_sent_ || (sync.awaits_relay() && !sync.is_offline())) return false;
        is_sent_ = false;
        problem_ = sync.notice;
        actions.push_back(DismissNotice{});
        return problem_.empty();
    }

    /// Why the relay refused it, if it did.
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    bool is_sent_ = false;
    std::string problem_;
};

}  // namespace stemma::app
