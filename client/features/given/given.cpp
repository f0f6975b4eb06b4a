#include "features/given/given.hpp"

#include <algorithm>
#include <utility>

#include "base/find.hpp"
#include "features/given/words.hpp"
#include "sync/sync_actions.hpp"

namespace stemma::app {
namespace {

static_assert(std::tuple_size_v<decltype(GivenWords::kinds)> == names_of(GivenKind{}).size());
static_assert(std::tuple_size_v<decltype(GivenWords::calls)> == names_of(CallKind{}).size());
static_assert(std::tuple_size_v<decltype(GivenWords::tasks)> == names_of(TaskKind{}).size());

void load_standing(GivenState& state, UpdateContext& ctx) {
    state.awaits_standing = true;
    ctx.fetch({"GET", decisions_route(ctx.sync.project.id, ctx.sync.open->state.feature_path)},
              [](GivenState& state, UpdateContext&, const HttpResponse& answer) {
                  if (std::exchange(state.awaits_standing, false) && succeeded(answer))
                      state.standing = read_fields<StandingDecisions>(body_of(answer)).value_or(StandingDecisions());
              });
}

class GivenView {
public:
    GivenView(ui::Ui& ui, const SessionState& session, const ContextGiven& given, GivenState& state)
        : ui_(ui), session_(session), given_(given), state_(state) {}

    void show() {
        const auto has = [&](bool left_out) {
            const auto is_so = [&](const auto& each) { return (each.as == GivenAs::left_out) == left_out; };
            return std::ranges::any_of(given_.items, is_so) || std::ranges::any_of(given_.unlisted, is_so);
        };
        if (!has(false)) ui::text(ui_, words_.nothing);
        lists(false);
        if (!has(true)) return;
        ui::CardOptions look = ui::quiet_card;
        look.name = words_.left_out;
        ui::card(ui_, look, [&] {
            ui::text(ui_, words_.left_out, {.style = ui::type::body.with_weight(600), .heading_level = 3});
            ui::text(ui_, words_.why_left_out, ui::caption_text);
            lists(true);
        });
    }

private:
    void lists(bool left_out) {
        using enum GivenKind;
        for (const GivenKind kind :
             {card, decision, standing_decision, lock, chapter, document, file, finding, comment, notes, guide, map})
            list(kind, left_out);
    }

    void list(GivenKind kind, bool left_out) {
        constexpr std::size_t folded_lines = 8;
        const auto belongs = [&](const auto& each) {
            return each.kind == kind && (each.as == GivenAs::left_out) == left_out;
        };
        std::vector<const GivenItem*> items;
        for (const bool is_special : {true, false}) {
            for (const GivenItem& item : given_.items) {
                if (belongs(item) && (item.why != GivenWhy::always) == is_special) items.push_back(&item);
            }
        }
        std::size_t more = 0;
        for (const GivenCount& each : given_.unlisted) more += belongs(each) ? each.count : 0;
        if (items.empty() && more == 0) return;

        const std::string_view name = words_.kinds.at(std::to_underlying(kind));
        const ui::TextOptions heading{.style = ui::type::small.with_weight(600)};
        if (kind == GivenKind::notes || kind == GivenKind::guide || kind == GivenKind::map) {
            if (!items.empty()) line(*items.front(), name, heading);
            return;
        }
        const std::size_t key = (2U * static_cast<std::size_t>(kind)) + (left_out ? 1 : 0);
        const std::size_t count = items.size();
        if (count > folded_lines + 1 && !std::ranges::contains(state_.unfolded, key)) items.resize(folded_lines);
        const auto body = [&] {
            ui::text(ui_, name, heading);
            for (const GivenItem* item : items) line(*item, label_of(*item), {});
            if (items.size() < count) {
                if (ui::button(ui_, ui::format(words_.show_all, {count + more}), {.small = true}))
                    state_.unfolded.push_back(key);
            } else if (more > 0) {
                ui::text(ui_, ui::format(words_.more, {more}), ui::muted_text);
            }
        };
        ui::group(ui_, name, [&] { ui_.column({.gap = ui::space::xs}, body); });
    }

    void line(const GivenItem& item, std::string_view label, const ui::TextOptions& options) {
        ui_.row({.gap = ui::space::xs, .top = true}, [&] {
            ui_.stretch([&] { ui::text(ui_, label, options); });
            if (item.why == GivenWhy::pinned) ui::badge(ui_, words_.pinned);
            if (item.why == GivenWhy::named && item.kind == GivenKind::card) ui::badge(ui_, words_.named);
            if (item.as == GivenAs::shortened) ui::badge(ui_, words_.shortened, ui::Tone::warning);
        });
    }

    [[nodiscard]] std::string label_of(const GivenItem& item) const {
        if (item.kind == GivenKind::standing_decision) {
            const StandingDecision* found = find_by(state_.standing, DecisionId(item.id), &StandingDecision::id);
            if (found == nullptr) return std::string(state_.awaits_standing ? words_.loading : words_.unseen_decision);
            return found->text + " · " + (found->session_id.empty() ? found->path : found->topic);
        }
        if (item.kind == GivenKind::finding || item.kind == GivenKind::comment) {
            const Document* document = session_.document_with(item.version_id);
            return document == nullptr ? item.label : ui::format(words_.open_on, {item.label, document->title()});
        }
        return std::string(item.id.empty() ? std::string_view(words_.all_titles) : ui::title_or_untitled(item.label));
    }

    ui::Ui& ui_;
    const SessionState& session_;
    const ContextGiven& given_;
    GivenState& state_;
    const GivenWords& words_ = ui::words<GivenWords>();
};

void call_header(ui::Ui& ui, const OpenSession& open, const Event& record, CallOrTaskKind kind, Actions& actions) {
    const auto& words = ui::words<GivenWords>();
    const TaskKind* task = std::get_if<TaskKind>(&kind);
    const Phrase title = task != nullptr ? words.tasks.at(std::to_underlying(*task))
                                         : words.calls.at(std::to_underlying(std::get<CallKind>(kind)));
    const std::vector<Seq> calls = recorded_calls(open.state);
    const auto [first, later] = std::ranges::equal_range(calls, record.seq);
    const auto step = [&](Phrase name, ui::Icon icon, Seq to) {
        if (ui::icon_button(ui, name, icon, to == 0)) actions.push_back(ShowGiven{to});
    };
    ui.row({.gap = ui::space::xs}, [&] {
        ui.stretch([&] {
            ui::text(ui, std::string(title) + " · " + ui::format_minute(record.at, ui.input().minutes_east_of_utc),
                     ui::muted_text);
        });
        step(words.earlier, ui::Icon{"chevron-left"}, first == calls.begin() ? 0 : *std::prev(first));
        step(words.later, ui::Icon{"chevron-right"}, later == calls.end() ? 0 : *later);
    });
}

}  // namespace

void update(GivenState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const SessionChanged&) { state = {}; });
    action.on([&](const ShowGiven& show) {
        if (show.seq == 0 || !ctx.sync.has_ready_session()) {
            state = {};
            return;
        }
        if (std::exchange(state.seq, show.seq) == 0) load_standing(state, ctx);
        state.kind.reset();
        state.unfolded.clear();
    });
}

void given_button(ui::Ui& ui, const SyncState& sync, Seq seq, Actions& actions) {
    if (seq != 0 && !sync.is_export() && ui::icon_button(ui, ui::words<GivenWords>().title, ui::Icon{"info"}))
        actions.push_back(ShowGiven{seq});
}

void given_dialog(ui::Ui& ui, const SyncState& sync, GivenState& state, Actions& actions) {
    if (state.seq == 0 || !sync.has_ready_session()) return;
    const OpenSession& open = *sync.open;
    const auto& words = ui::words<GivenWords>();
    const bool dismissed = ui::dialog(ui, words.title, {.width = 560}, [&] {
        if (!open.has_whole_log()) return ui::spinner(ui, words.loading);
        // A restore of the relay may have put another log in this one's place.
        const Event* record = state.seq <= open.state.seq ? &open.event(state.seq) : nullptr;
        const auto* given = record == nullptr ? nullptr : std::get_if<ContextGiven>(&record->payload);
        if (given == nullptr) return;
        if (!state.kind) state.kind = kind_of_call(*record, open.reader());
        call_header(ui, open, *record, *state.kind, actions);
        GivenView(ui, open.state, *given, state).show();
        if (*state.kind == CallOrTaskKind(CallKind::chat)) ui::text(ui, words.holds_on, ui::caption_text);
    });
    if (dismissed) actions.push_back(ShowGiven{});
}

}  // namespace stemma::app
