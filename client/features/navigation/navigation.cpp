#include "features/navigation/navigation.hpp"

#include <utility>

#include "sync/connection.hpp"
#include "sync/edit_session.hpp"
#include "sync/selection.hpp"

namespace stemma::app {
namespace {

void show_tab(Navigation& nav, UpdateContext& ctx, std::optional<Tab> tab) {
    if (tab != nav.tab) end_edit_session(ctx);
    nav.tab = tab;
    nav.pane = tab ? Pane::document : Pane::conversation;
}

void show_side_pane(Navigation& nav, UpdateContext& ctx) {
    const bool has_document = ctx.sync.open && !ctx.sync.open->state.documents.empty();
    const Tab tab = nav.tab.value_or(has_document ? Tab::document : Tab::ideas);
    if (!ctx.sync.open) start_new_session(ctx);
    show_tab(nav, ctx, tab);
}

void go_to(Navigation& nav, UpdateContext& ctx, const AppUrl& url) {
    if (url.session_id.empty()) {
        set_open_session(ctx, std::nullopt);
        select_project(ctx, url.project_id);
        if (ctx.sync.project.id != url.project_id) ctx.sync.wanted_project = url.project_id;
    } else {
        open_session(ctx, url.session_id);
    }
    show_tab(nav, ctx, url.tab);
    if (url.tab == Tab::ideas) nav.shown_idea = url.artifact_id;
    if (url.tab == Tab::document) nav.shown_document = url.artifact_id;
    if (url.tab == Tab::document) nav.shown_anchor = url.anchor;
    if (url.tab == Tab::lineage) nav.shown_lineage = url.artifact_id;
    nav.pane = url.pane;
    nav.whole_window = url.whole_window;
    nav.awaited_comment = url.comment_id;
}

void show_awaited_comment(Navigation& nav, UpdateContext& ctx) {
    if (nav.awaited_comment.empty() || !ctx.sync.has_ready_session()) return;
    const SessionState& session = ctx.sync.open->state;
    const Artifact* artifact = session.artifact_with(nav.awaited_comment);
    if (artifact == nullptr) return;
    nav.shown_comment = std::exchange(nav.awaited_comment, {});
    const bool is_on_idea = session.find_idea(artifact->id) != nullptr;
    if (!is_on_idea) nav.shown_document = artifact->id;
    show_tab(nav, ctx, is_on_idea ? Tab::ideas : Tab::document);
}

void toggle_whole_window(Navigation& nav, UpdateContext& ctx) {
    if (nav.whole_window) {
        nav.pane = Pane::conversation;
        nav.request = UiRequest::focus_message;
    } else if (ctx.sync.open) {
        show_tab(nav, ctx, Tab::document);
        nav.whole_window = true;
    }
}

void follow_url(UpdateContext& ctx, const std::string& hash) {
    if (hash.starts_with(token_url_prefix)) {
        // The token must not stay in the address bar, the history or a bookmark.
        const std::size_t then = hash.find(then_in_url);
        const std::string place = then == std::string::npos ? "#/" : '#' + hash.substr(then + then_in_url.size());
        ctx.effects.push_back(SetUrl{place, true});
        set_open_session(ctx, std::nullopt);
        ctx.sync.project.id.clear();  // Such a URL stands for the project that was served last.
        sign_in(ctx, hash);
        if (then != std::string::npos) ctx.dispatch(GoTo{parse_app_url(place)});
        return;
    }
    if (ctx.sync.access == Access::starting) connect(ctx);
    ctx.dispatch(GoTo{parse_app_url(hash)});
}

void show_match(Navigation& nav, UpdateContext& ctx, const std::optional<ShownMatch>& match) {
    nav.shown_match.reset();
    if (!match) return;
    const SearchHit& hit = match->hit;
    ctx.dispatch(OpenSessionById{hit.session_id});
    if (hit.kind == SearchHit::Kind::title) return;
    if (hit.kind == SearchHit::Kind::comment) return ctx.dispatch(ShowComment{CommentId(hit.id)});
    nav.shown_match = match;
    if (hit.is_old) return ctx.dispatch(ShowLineage{ArtifactId(hit.id)});
    if (hit.kind == SearchHit::Kind::document) return ctx.dispatch(ShowDocument{ArtifactId(hit.id)});
    if (hit.kind == SearchHit::Kind::idea) return show_tab(nav, ctx, Tab::ideas);
    ctx.dispatch(ShowMessage{MessageId(hit.id)});
}

/// Readies the side pane for what `payload` has brought. A narrow window, which goes by `nav.pane`, stays as it is.
void offer_in_side_pane(Navigation& nav, const SessionState& session, const EventPayload& payload) {
    const auto* started = std::get_if<TaskStarted>(&payload);
    // A task's own collection opens nothing: the person may have closed the pane since the task began.
    const bool brings_ideas = started != nullptr
                                  ? started->task.kind == TaskKind::generate
                                  : std::holds_alternative<CollectionCreated>(payload) && session.tasks.empty();
    if (brings_ideas && !nav.tab) nav.tab = Tab::ideas;
    const bool is_reading = nav.tab == Tab::document && !nav.shown_document.empty();
    if (std::holds_alternative<DocumentCreated>(payload) && !is_reading)
        nav.shown_document = session.documents.back().id;
}

}  // namespace

void update(Navigation& nav, UpdateContext& ctx, const Action& action) {
    action.on([&](const UrlChanged& url) { follow_url(ctx, url.hash); });
    action.on([&](const GoTo& go) { go_to(nav, ctx, go.url); });
    action.on([&](const SessionChanged&) { nav = {}; });
    action.on([&](const EventConfirmed& event) { offer_in_side_pane(nav, ctx.sync.open->state, event.payload); });
    action.on([&](const OpenSessionById&) { nav.pane = Pane::conversation; });
    action.on([&](const NewSession&) { nav.pane = Pane::conversation; });
    action.on([&](const ShowPane& show) { nav.pane = show.pane; });
    action.on([&](const ShowTab& show) { show_tab(nav, ctx, show.tab); });
    action.on([&](const OfferTab& offer) { nav.tab = offer.tab; });
    action.on([&](const ShowSidePane&) { show_side_pane(nav, ctx); });
    action.on([&](const ToggleSidePane&) {
        if (!nav.tab) return show_side_pane(nav, ctx);
        show_tab(nav, ctx, std::nullopt);
        nav.request = UiRequest::focus_message;
    });
    action.on([&](const ToggleWholeWindow&) { toggle_whole_window(nav, ctx); });
    action.on([&](const ShowDocument& show) {
        nav.shown_document = show.artifact_id;
        show_tab(nav, ctx, Tab::document);
    });
    action.on([&](const ShowLineage& show) {
        nav.shown_lineage = show.artifact_id;
        show_tab(nav, ctx, Tab::lineage);
    });
    action.on([&](const ShowIdea& show) {
        nav.shown_idea = show.artifact_id;
        if (!show.artifact_id.empty()) show_tab(nav, ctx, Tab::ideas);
    });
    action.on([&](const ShowMessage& show) {
        nav.shown_message = show.message_id;
        if (!show.message_id.empty()) nav.pane = Pane::conversation;
    });
    action.on([&](const ShowAnchor& show) { nav.shown_anchor = show.anchor; });
    action.on([&](const ShowComment& show) {
        if (!show.session_id.empty()) ctx.dispatch(OpenSessionById{show.session_id});
        nav.shown_comment.clear();
        nav.awaited_comment = show.comment_id;
    });
    action.on([&](const ShowLocation& show) { nav.shown_location = show.location; });
    action.on([&](const ShowMatch& show) { show_match(nav, ctx, show.match); });
    action.on([&](const UiRequest& request) { nav.request = request; });
    action.on([&](const UiRequestDone& done) {
        if (nav.request == done.request) nav.request = UiRequest::none;
    });
    show_awaited_comment(nav, ctx);
    nav.whole_window &= nav.pane == Pane::document && nav.tab == Tab::document;
}

AppUrl url_of(const Navigation& nav, const SyncState& sync) {
    AppUrl url{.pane = nav.pane};
    if (!sync.open) {
        if (sync.relay.projects.size() > 1) url.project_id = sync.project.id;
        return url;
    }
    url.session_id = sync.open->id;
    url.tab = nav.tab;
    url.whole_window = nav.whole_window;
    if (nav.tab == Tab::document) url.artifact_id = nav.shown_document;
    if (nav.tab == Tab::lineage) url.artifact_id = nav.shown_lineage;
    return url;
}

}  // namespace stemma::app
