#include <stdexcept>
#include <tuple>
#include <utility>

#include "export/session_file.hpp"
#include "shell/app.hpp"

namespace stemma::app {
namespace {

template <typename State>
void route(State& state, UpdateContext& ctx, const Action& action) {
    const auto* resume = action.get_if<Resume>();
    if (resume == nullptr) return update(state, ctx, action);
    if (const auto* continuation = std::any_cast<Continuation<State>>(&resume->continuation))
        (*continuation)(state, ctx);
}

/// Whether the action changes nothing but what is on screen.
bool is_view_only(const Action& action) {
    return action.is<ShowPane, ShowTab, ShowDocument, ShowLineage, ShowIdea, ShowMessage, ShowLocation, ShowComment,
                     ShowDecisions, DismissNotice, ShowSidePane, ToggleWholeWindow, ShowExport, ExportLineage,
                     ShowMatch, ExplainSentence>();
}

}  // namespace

AppUrl url_of(const AppState& app) {
    AppUrl url = url_of(app.nav, app.sync);
    url.handoffs = app.handoff.list.has_value();
    url.settings = app.settings.is_open;
    return url;
}

Effects update(AppState& app, const Action& action, const IdSource& new_id, Timestamp now) {
    if (app.sync.is_export() && !is_view_only(action)) return {};
    // Back undoes the person's own moves. What merely happens to the page leaves no history.
    bool makes_history = !action.is<Resume, SocketReceived, StoreOpened, StoreChanged>();
    const AppUrl before = url_of(app);

    UpdateContext ctx{app.sync, new_id, now};
    ctx.dispatch = [&](const Action& each) {
        makes_history |= each.is<OpenSessionById>();
        std::apply([&](auto&... states) { (route(states, ctx, each), ...); }, app.updated());
        if (!each.was_handled() && !each.is<Resume>()) throw std::logic_error("No feature's update handles an action.");
    };
    ctx.dispatch(action);
    finish_update(ctx);

    const AppUrl after = url_of(app);
    if (after != before && !app.sync.is_export() && !action.is<UrlChanged>())
        ctx.effects.push_back(SetUrl{format_app_url(after), !makes_history});
    return std::move(ctx.effects);
}

void open_exported_page(AppState& app, std::string_view file) {
    SyncState& sync = app.sync = {.access = Access::signed_in, .read_only = true};
    OpenSession& open = sync.open.emplace(OpenSession{.load = OpenSession::Load::not_found});
    auto log = parse_json(file, max_event_depth).and_then(session_from_file);
    if (!log || log->empty()) return;

    open.id = log->front().session_id;
    open.load = OpenSession::Load::ready;
    open.log = std::move(*log);
    for (const Event& event : open.log) fold(open.state, event);
    open.state.tasks.clear();  // What was running will never end here.
    if (!open.state.ideas.empty()) app.nav.tab = Tab::ideas;
    if (!open.state.documents.empty()) app.nav.tab = Tab::document;
}

}  // namespace stemma::app
