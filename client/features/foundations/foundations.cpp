#include "features/foundations/foundations.hpp"

#include <algorithm>
#include <utility>

#include "features/decisions/decisions.hpp"
#include "features/foundations/words.hpp"
#include "features/review/evidence.hpp"
#include "features/review/words.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

using Resting = FoundationCache::Resting;

const FoundationWords& foundation_words() { return ui::words<FoundationWords>(); }

void load_lapsed(UpdateContext& ctx) {
    if (!ctx.sync.has_ready_session()) return;
    ctx.fetch({"GET", decisions_route(ctx.sync.project.id, ctx.sync.open->state.feature_path)},
              [id = ctx.sync.open->id](UpdateContext& ctx, const HttpResponse& answer) {
                  const auto all = read_fields<StandingDecisions>(body_of(answer));
                  if (succeeded(answer) && all && ctx.sync.open && ctx.sync.open->id == id)
                      ctx.sync.open->foundations.set_lapsed(lapsed_among(*all));
              });
}

std::string short_label(const Foundation& foundation) {
    constexpr std::size_t max_bytes = 90;
    return excerpt(ui::title_or_untitled(foundation.label), max_bytes);
}

std::string what_happened(const Foundation& changed) {
    const auto change = static_cast<std::size_t>(changed.change) - 1;
    const bool is_card = changed.kind == Foundation::Kind::card;
    return ui::format(is_card ? foundation_words().card.at(change) : foundation_words().decision.at(change),
                      {short_label(changed)});
}

std::string labels_of(const std::vector<Foundation>& changes) {
    std::vector<std::string> labels;
    labels.reserve(changes.size());
    for (const Foundation& each : changes) labels.push_back(short_label(each));
    return name_list(labels);
}

void show_changes(const ReviewContext& ctx, const std::vector<Foundation>& changes, Comparison& comparison) {
    const auto& review = ui::words<ReviewWords>();
    comparison.open({foundation_words().notice, review.removed, review.added}, "", "");
    for (const Foundation& each : changes) {
        const auto [before, now] = texts_of(each, ctx.session(), ctx.sync.open->reader());
        const std::string heading = what_happened(each);
        comparison.add(each.reason.empty() ? heading : ui::format(foundation_words().because, {heading, each.reason}),
                       before, now);
    }
}

void answers(const ReviewContext& ctx, const std::vector<Foundation>& changes) {
    const auto& words = foundation_words();
    if (!ctx.sync.is_closed() &&
        ctx.press(words.update, {.icon = ui::Icon{"sparkles"}, .disabled = !takes_ai_edit(ctx), .small = true}))
        ctx.submit(UpdateDocument{{}, ctx.document.id, ui::format(words.request, {labels_of(changes)})});
    if (ctx.sync.read_only || !ui::button(ctx.ui, words.still_right, {.icon = ui::Icon{"check"}, .small = true}))
        return;
    std::vector<FoundationState> seen;
    seen.reserve(changes.size());
    for (const Foundation& each : changes) seen.push_back(each.now);
    ctx.submit(ConfirmDocument{{}, ctx.document.id, std::move(seen)});
}

void document_links(const PaneContext& ctx, Phrase caption, std::span<const Resting> all, bool is_firm,
                    bool is_behind) {
    constexpr std::size_t max_title_bytes = 60;
    const auto is_listed = [&](const Resting& each) { return each.is_firm == is_firm && each.is_behind == is_behind; };
    if (std::ranges::none_of(all, is_listed)) return;
    ui::group(ctx.ui, caption, [&] {
        ui::text(ctx.ui, caption,
                 {.style = ui::type::caption, .color = is_firm && is_behind ? ui::color::warning : ui::color::muted});
        ctx.ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
            for (const Resting& each : all) {
                const Document* document =
                    is_listed(each) ? ctx.sync.open->state.find_document(each.document_id) : nullptr;
                if (document != nullptr && ui::button(ctx.ui, excerpt(document->title(), max_title_bytes),
                                                      {.key = document->id, .small = true}))
                    ctx.actions.push_back(ShowDocument{document->id});
            }
        });
    });
}

std::string count_resting(const SessionState& session, std::span<const Resting> all, std::size_t behind) {
    const auto& words = foundation_words();
    if (behind > 0) return ui::format(words.count_behind, {behind});
    const auto count = static_cast<std::size_t>(std::ranges::count_if(all, &Resting::is_firm));
    // Chapters come first.
    const Document* last = session.find_document(all.back().document_id);
    if (count == 0 || last == nullptr) return {};
    if (last->type == DocType::chapter) return ui::format(count == 1 ? words.one_chapter : words.chapters, {count});
    return ui::format(count == 1 ? words.one_document : words.documents, {count});
}

}  // namespace

void update(FoundationsState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const SessionChanged&) { state = {}; });
    action.on([&](const LoadLapsedDecisions&) {
        state.is_asked = true;
        load_lapsed(ctx);
    });
    // One may have been superseded there.
    action.on([&](const ShowDecisions& show) {
        if (!show.open && state.is_asked) load_lapsed(ctx);
    });
}

void foundation_notice(const ReviewContext& ctx, FoundationNoticeState& state, Comparison& comparison) {
    if (ctx.sync.is_export()) return;
    ui::Ui& ui = ctx.ui;
    const auto& words = foundation_words();
    const FoundationCache::Changes& found = ctx.sync.open->foundations.changes_of(*ctx.sync.open, ctx.document);
    if (ctx.sync.is_offline()) {
        state.has_asked = false;
    } else if (found.has_standing_decisions && !ui.measuring() && !std::exchange(state.has_asked, true)) {
        ctx.actions.push_back(LoadLapsedDecisions{});
    }
    const std::vector<Foundation>& changes = found.due;
    if (changes.empty()) return;
    ui::CardOptions look = ui::quiet_card;
    look.name = words.notice;
    ui::card(ui, look, [&] {
        ui.row({.top = true}, [&] {
            ui::icon(ui, ui::Icon{"history"}, ui::color::warning);
            ui.stretch([&] {
                ui::text(ui, changes.size() == 1 ? ui::format(words.one, {what_happened(changes.front())})
                                                 : ui::format(words.several, {changes.size(), labels_of(changes)}));
            });
        });
        ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
            if (ui::button(ui, words.show, {.small = true})) show_changes(ctx, changes, comparison);
            answers(ctx, changes);
        });
    });
}

void follow_foundations(const PaneContext& ctx) {
    if (ctx.sync.has_ready_session() && !ctx.sync.is_export() && ctx.sync.open->foundations.catch_up(*ctx.sync.open))
        ctx.ui.request_frame();
}

void resting_documents(const PaneContext& ctx, const Idea& card, std::optional<bool>& is_open) {
    std::span<const Resting> all = ctx.sync.open->foundations.resting_on(card.id);
    if (all.empty()) return;
    std::vector<Resting> once_sent;
    if (const EditSession* edit = edit_session_in(ctx.sync, card); edit != nullptr && edit->version_id != edit->base) {
        once_sent.assign(all.begin(), all.end());
        for (Resting& each : once_sent) each.is_behind = true;
        all = once_sent;
    }
    const auto& words = foundation_words();
    const auto behind = static_cast<std::size_t>(
        std::ranges::count_if(all, [](const Resting& each) { return each.is_firm && each.is_behind; }));
    if (!once_sent.empty() && behind > 0 && !is_open) is_open = true;  // It stays so while the change is on its way.
    const bool shows = is_open.value_or(behind > 0);
    if (ui::disclosure(ctx.ui, words.resting, shows, {.detail = count_resting(ctx.sync.open->state, all, behind)}))
        is_open = !shows;
    if (!shows) return;
    document_links(ctx, words.behind, all, true, true);
    document_links(ctx, words.current, all, true, false);
    document_links(ctx, words.only_given, all, false, true);
    ui::gap(ctx.ui, 2);
}

}  // namespace stemma::app
