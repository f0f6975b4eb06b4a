#include <algorithm>
#include <utility>

#include "features/comments/idea_comments.hpp"
#include "features/editing/requests.hpp"
#include "features/editing/words.hpp"
#include "features/export/export.hpp"
#include "features/foundations/foundations.hpp"
#include "features/ideas/filter_bar.hpp"
#include "features/ideas/ideas.hpp"
#include "features/ideas/words.hpp"
#include "rules/availability.hpp"
#include "ui/markdown/copy_button.hpp"

namespace stemma::app {
namespace {

class IdeasView {
public:
    IdeasView(const PaneContext& ctx, IdeasState& state, IdeasPaneState& pane) : ctx_(ctx), state_(state), pane_(pane) {
        for (const std::size_t index : session_.idea_order) {
            const Idea& idea = session_.ideas[index];
            const auto card = pane.cards.find(idea.id);
            if (card == pane.cards.end()) continue;
            card->second.ticked &= !idea.hidden;
            if (card->second.ticked) ticked_.push_back(idea.id);
        }
        if (ticked_.empty()) pane.batch = Batch::none;
    }

    /// Returns false if there is nothing to show.
    bool show(ui::Rect box) {
        open_finished_expansion();
        follow_shown_match();
        keep_wanted_cards_in_sight();
        const bool growing = std::ranges::any_of(session_.tasks, makes_ideas);
        const bool has_proposals = has_proposals_notice(session_, pane_.proposals) && !sync_.is_closed();
        if (session_.ideas.empty() && !growing && !has_failed_generation() && refused_additions().empty() &&
            !has_proposals) {
            notice_arrivals();
            return false;
        }

        shown_count_ = arrange_board(sync_, state_.view, pane_.board);
        const auto top = [&] {
            ticked_.empty() ? toolbar() : batch_bar();
            batch_form();
            filter();
            additions();
            generation_failure();
            proposals_notice(ctx_, pane_.proposals);
        };
        const ui::Rect column = board_column(box);
        const ui::Rect bar = box.cut_top(ui_.measure(column.width, {}, top) + 2 * ui::space::md);
        ui_.column_at({column.x, bar.y + ui::space::md, column.width, bar.height}, {}, top);
        if (state_.view != pane_.board.view) ui_.request_frame();

        const bool follows = notice_arrivals();
        if (shown_count_ == 0 && !growing && is_filtered()) {
            no_match(box);
        } else {
            card_list(ctx_, {box, follows, !ticked_.empty()}, pane_);
        }
        comment_dialogs();
        marks_dialog(ctx_, pane_.marks);
        compare_dialog(ctx_, pane_.compare);
        proposals_dialog(ctx_, pane_.proposals);
        return true;
    }

private:
    [[nodiscard]] bool is_filtered() const { return state_.view.filter != CardFilter{}; }

    /// The filter gives way to a card that the person goes to, and to those that they have just asked for.
    void keep_wanted_cards_in_sight() {
        CardFilter& filter = state_.view.filter;
        NewIdeas& form = pane_.new_ideas;
        if (session_.find_idea(ctx_.nav.shown_idea) != nullptr) filter = {};
        if (std::exchange(form.was_submitted, false)) {
            filter = {.bible = filter.bible && is_of_bible(form.kind),
                      .kind = filter.kind == form.kind ? filter.kind : std::nullopt};
        }
        if (form.dialog == NewIdeas::Dialog::none)
            form.kind = filter.kind.value_or(filter.bible ? CardKind::character : CardKind::idea);
    }

    void filter() {
        const bool takes_focus = pane_.has_opened_filter && !ui_.input().touch;
        if (state_.shows_filter && pane_.batch == Batch::none)
            filter_bar(ui_, state_.view, pane_.board.tags, takes_focus);
        if (!ui_.measuring() && pane_.batch != Batch::none) pane_.has_opened_filter = false;
        if (!ticked_.empty() || (!is_filtered() && (state_.shows_filter || session_.comparisons.empty()))) return;
        ui_.row({.gap = ui::space::xs, .wraps = true}, [&] {
            if (is_filtered()) {
                const auto all = state_.view.shows_hidden ? std::ssize(session_.ideas)
                                                          : std::ranges::count(session_.ideas, false, &Idea::hidden);
                ui::text(ui_, ui::format(ui::words<FilterWords>().count, {shown_count_, all}), ui::muted_line);
            }
            if (state_.view.filter.bible) {
                propose_button(ctx_);
            } else if (!state_.shows_filter) {
                comparisons_chip(ctx_, pane_.compare);
            }
        });
    }

    void no_match(ui::Rect box) {
        const auto& words = ui::words<FilterWords>();
        if (state_.view.filter == CardFilter{.bible = true})
            return ui::empty_state(ui_, box, ui::Icon{"book-open"}, words.no_bible_title, words.no_bible_sentence);
        ui::empty_state(ui_, box, ui::Icon{"search"}, words.none_title, words.none_sentence, [&] {
            if (ui::button(ui_, words.clear)) state_.view.filter = {};
        });
    }

    /// They are not the cards' to show, since a card may be out of sight, or hidden.
    void comment_dialogs() {
        const Artifact* wanted = session_.artifact_with(ctx_.nav.shown_comment);
        for (const Idea& idea : session_.ideas) {
            const auto card = &idea == wanted ? pane_.cards.try_emplace(idea.id).first : pane_.cards.find(idea.id);
            if (card != pane_.cards.end() && (&idea == wanted || card->second.comments.list))
                idea_comment_dialog(ctx_, idea, card->second.editor, card->second.comments);
        }
    }

    /// Brings new ideas into sight, unless the person is typing: a model's from their first, to be read while the rest
    /// are written. A task counts from its start, and only once. Returns whether the list should go to its end.
    bool notice_arrivals() {
        std::size_t count = 0;
        CollectionId newest_by_model;
        for (const Collection& collection : session_.collections) {
            const bool by_hand = collection.author == Author::human ||
                                 (collection.size > 0 && was_proposed(session_.ideas[collection.first_idea]));
            count += by_hand ? collection.size : 1;
            newest_by_model = by_hand ? CollectionId() : collection.id;
        }
        for (const TaskState& running : session_.tasks) {
            const CollectionId id = collection_id_of(running.task.id);
            if (!makes_ideas(running) || session_.find_collection(id) != nullptr) continue;
            ++count;
            newest_by_model = id;
        }
        // In groups, a new card need not stand at the end.
        const bool is_new =
            count > std::exchange(pane_.arrivals_seen, count).value_or(count) && !sync_.edit_session &&
            (state_.view.grouping == Grouping::none || std::ranges::any_of(session_.tasks, makes_ideas));
        if (is_new) pane_.awaited = newest_by_model;
        if (is_new && newest_by_model.empty()) pane_.board.list.go_to_end();
        if (sync_.edit_session || !ui_.events().scrolled.empty()) pane_.awaited.clear();
        if (!pane_.awaited.empty()) pane_.board.list.go_to(pane_.awaited, 0);
        // The list cannot scroll that far until enough is written, so it tries until then, or until the person scrolls.
        if (std::ranges::none_of(session_.tasks, makes_ideas)) pane_.awaited.clear();
        return is_new && newest_by_model.empty();
    }

    /// A hidden idea has no card to go to, so the History tab shows it.
    void follow_shown_match() {
        const Idea* idea =
            ctx_.nav.shown_match ? session_.find_idea(ArtifactId(ctx_.nav.shown_match->hit.id)) : nullptr;
        if (idea == nullptr) return;
        if (idea->hidden) return void(actions_.push_back(ShowLineage{idea->id}));
        actions_.push_back(ShowMatch{});
        actions_.push_back(ShowIdea{idea->id});
    }

    void open_finished_expansion() {
        for (const Document& document : session_.documents) {
            // A task's id becomes that of the version it makes.
            if (!sync_.edit_session &&
                std::ranges::contains(pane_.expansions, TaskId(document.graph.versions().front().id)))
                actions_.push_back(ShowDocument{document.id});
        }
        std::erase_if(pane_.expansions, [&](const TaskId& id) { return session_.find_task(id) == nullptr; });
        for (const TaskState& running : session_.tasks) {
            if (running.task.kind == TaskKind::expand && !std::ranges::contains(pane_.expansions, running.task.id))
                pane_.expansions.push_back(running.task.id);
        }
    }

    void toolbar() {
        const auto hidden = std::ranges::count_if(session_.ideas, &Idea::hidden);
        constexpr float room_for_label = 150;
        const float width = ui_.available_width();
        const float icons = hidden == 0 ? 4 : 5;
        const bool is_cramped = width < room_for_label + icons * (ui_.control_height() + ui::space::xs);
        ui_.row({.gap = ui::space::xs}, [&] {
            if (!sync_.is_closed()) new_idea_buttons(ui_, pane_.new_ideas, false, is_cramped);
            ui_.stretch();
            filter_button();
            if (hidden < std::ssize(session_.ideas)) export_button(ui_, sync_, {.part = ExportPart::ideas}, actions_);
            if (hidden == 0 || sync_.read_only) return;
            const std::string label = state_.view.shows_hidden ? std::string(words_.conceal_hidden)
                                                               : ui::format(words_.show_hidden, {hidden});
            constexpr float room_for_words = 480;
            if (ui::button(ui_, label,
                           {.kind = ui::ButtonKind::ghost,
                            .icon = state_.view.shows_hidden ? ui::Icon{"eye-off"} : ui::Icon{"eye"},
                            .icon_only = width < room_for_words,
                            .key = "hidden"})) {
                state_.view.shows_hidden = !state_.view.shows_hidden;
            }
        });
    }

    /// Closing the bar also ends what it did, so that no card is missing for a reason that is out of sight.
    void filter_button() {
        const ui::ButtonOptions look{.kind = state_.shows_filter ? ui::ButtonKind::secondary : ui::ButtonKind::ghost,
                                     .icon = ui::Icon{"list-filter"},
                                     .icon_only = true,
                                     .expanded = state_.shows_filter};
        if (session_.ideas.empty() || !ui::button(ui_, ui::words<FilterWords>().filter, look)) return;
        pane_.has_opened_filter = state_.shows_filter = !state_.shows_filter;
        state_.view = {.shows_hidden = state_.view.shows_hidden};
    }

    void batch_menu() {
        const auto& words = ui::words<CardWords>();
        const bool are_pinned =
            std::ranges::all_of(ticked_, [&](const ArtifactId& id) { return session_.find_idea(id)->marks.pinned; });
        const auto picked = ui::menu_button(ui_, words_.more_for_these,
                                            {{are_pinned ? words.unpin : words.pin, ui::Icon{"pin"}},
                                             {ui::words<MarksWords>().kind_and_tags_item, ui::Icon{"tag"}}});
        if (!picked) return;
        if (*picked == 1) pane_.marks = {.cards = ticked_};
        if (*picked != 0) return;
        for (const ArtifactId& id : ticked_) ctx_.submit(MarkIdea{.artifact_id = id, .pinned = !are_pinned});
    }

    void compare_button() {
        const bool disabled = ticked_.size() < 2 || ticked_.size() > max_compared_options;
        if (!ui::button(ui_, ui::words<CardWords>().compare, {.icon = ui::Icon{"columns-2"}, .disabled = disabled}))
            return;
        compare_cards(ctx_, pane_.compare, ticked_);
        untick_all();
    }

    void batch_bar() {
        ui_.row({.gap = ui::space::xs}, [&] {
            if (ui::icon_button(ui_, words_.clear_selection, ui::Icon{"x"})) untick_all();
            ui_.stretch([&] {
                ui::text(ui_, ui::format(words_.selected, {ticked_.size()}),
                         {.style = ui::type::control, .single_line = true});
            });
            if (pane_.batch != Batch::none) return;
            compare_button();
            batch_menu();
        });
        if (!require_active_session(session_) || pane_.batch != Batch::none) return;
        const bool is_busy = !may_write_document(session_);
        bool pressed = false;
        ui_.row({.gap = ui::space::xs, .wraps = true}, [&] {
            if (ui::button(ui_, words_.edit_these, {.icon = ui::Icon{"sparkles"}})) pane_.batch = Batch::edit;
            if (ui::button(ui_, words_.combine, {.icon = ui::Icon{"merge"}, .disabled = ticked_.size() < 2}))
                pane_.batch = Batch::combine;
            pressed |= ui::button(ui_, words_.make_document, {.icon = ui::Icon{"file-pen-line"}, .disabled = is_busy});
        });
        if (!pressed) return;
        ctx_.submit(WriteDocument{.idea_ids = ticked_});
        actions_.push_back(ShowPane{Pane::conversation});
        untick_all();
    }

    void batch_form() {
        if (pane_.batch == Batch::none) return;
        const bool combines = pane_.batch == Batch::combine;
        const RequestForm form =
            combines ? RequestForm{.field = words_.how_to_combine, .submit = words_.combine, .may_be_blank = true}
                     : RequestForm{.field = words_.what_to_change, .submit = ui::words<EditingWords>().apply};
        std::string& requirements = form_draft(ctx_.drafts, session_.id, "batch");
        const FormResult result = request_form(ui_, form, requirements);
        if (result != FormResult::open) pane_.batch = Batch::none;
        if (result != FormResult::submitted) return;

        const std::string wanted = std::exchange(requirements, {});
        ctx_.submit(combines ? CommandPayload(CombineIdeas{.artifact_ids = ticked_, .requirements = wanted})
                             : CommandPayload(AiEdit{.artifact_ids = ticked_, .requirements = wanted}));
        untick_all();
    }

    void untick_all() {
        for (auto& [id, card] : pane_.cards) card.ticked = false;
    }

    [[nodiscard]] std::vector<const Outgoing*> refused_additions() const {
        std::vector<const Outgoing*> found;
        for (const Outgoing& outgoing : sync_.outbox) {
            if (outgoing.session_id == sync_.open->id && std::holds_alternative<AddIdeas>(outgoing.command.request) &&
                outgoing.is_refused())
                found.push_back(&outgoing);
        }
        return found;
    }

    void additions() {
        for (const Outgoing* outgoing : refused_additions()) {
            const auto as_text = [&] {
                std::string text;
                for (const Content& idea : std::get<AddIdeas>(outgoing->command.request).ideas)
                    text += "## " + idea.title + "\n\n" + idea.body + "\n\n";
                return text;
            };
            refusal_banner(ui_, *outgoing, actions_,
                           [&] { markdown::copy_button(ui_, ui::words<CardWords>().copy, as_text); });
        }
    }

    [[nodiscard]] bool has_failed_generation() const {
        const auto& last = session_.last_generation;
        return last && has_failed(*last) && last->task.id != pane_.dismissed_generation &&
               std::ranges::none_of(session_.tasks, makes_ideas);
    }

    void generation_failure() {
        if (has_failed_generation() && task_failure(ui_, sync_, *session_.last_generation, actions_))
            pane_.dismissed_generation = session_.last_generation->task.id;
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    const SessionState& session_ = sync_.open->state;
    Actions& actions_ = ctx_.actions;
    IdeasState& state_;
    IdeasPaneState& pane_;
    const IdeasWords& words_ = ui::words<IdeasWords>();
    std::vector<ArtifactId> ticked_;
    std::size_t shown_count_ = 0;
};

}  // namespace

void ideas_view(const PaneContext& ctx, ui::Rect box, IdeasState& state) {
    follow_foundations(ctx);
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    if (sync.open && sync.open->load != OpenSession::Load::ready) return;
    const auto& words = ui::words<IdeasWords>();
    auto& pane = state.pane.get(ui, sync.open ? sync.open->id : "");
    if (sync.open && state.session_id != sync.open->id) {
        state.session_id = sync.open->id;
        state.view = {};
        state.shows_filter = false;
    }
    if (!sync.open || !IdeasView(ctx, state, pane).show(box)) {
        ui::empty_state(ui, box, ui::Icon{"lightbulb"}, words.none_title, words.none_sentence, [&] {
            if (sync.is_closed()) return;
            ui.row({.gap = ui::space::xs}, [&] { new_idea_buttons(ui, pane.new_ideas, true); });
            if (sync.open && !sync.ends_in_feature()) propose_button(ctx);
        });
    }
    new_idea_dialog(ctx, pane.new_ideas);
}

}  // namespace stemma::app
