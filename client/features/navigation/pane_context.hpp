#pragma once

#include <utility>

#include "features/drafts/drafts.hpp"
#include "features/navigation/navigation.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {

/// What a pane's views are drawn with, besides their own feature's state.
struct PaneContext {
    ui::Ui& ui;
    const SyncState& sync;
    const Navigation& nav;
    FormDrafts& drafts;
    Actions& actions;

    /// Sends a command to the open session.
    void submit(CommandPayload request) const { actions.push_back(Submit{.request = std::move(request)}); }

    /// Whether `request` is pending. If so, the caller carries it out.
    [[nodiscard]] bool take(UiRequest request) const {
        if (ui.measuring() || nav.request != request) return false;
        actions.push_back(UiRequestDone{request});
        return true;
    }
};

}  // namespace stemma::app
