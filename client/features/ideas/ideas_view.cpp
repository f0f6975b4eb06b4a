#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "features/comments/idea_comments.hpp"
#include "features/editing/requests.hpp"
#include "features/editing/words.hpp"
#include "features/export/export.hpp"
#include "features/foundations/foundations.hpp"
#include "features/ideas/ideas.hpp"
#include "features/ideas/words.hpp"
#include "rules/availability.hpp"
#include "text/plain.hpp"
#include "ui/markdown/copy_button.hpp"

namespace stemma::app {
namespace {

/// A row's key is its collection and its place there, so that a card stays put when its streaming ends.
struct Row {
    CollectionId collection_id;
    std::string place;
    ui::Body show;
};

bool makes_ideas(const TaskState& running) {
    return running.task.kind == TaskKind::generate || running.task.kind == TaskKind::combine;
}

class IdeasView {
public:
    IdeasView(const PaneContext& ctx, IdeasPaneState& pane) : ctx_(ctx), pane_(pane) {
        for (const Idea& idea : session_.ideas) {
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
        const bool growing = std::ranges::any_of(session_.tasks, makes_ideas);
        const bool follows = notice_arrivals();
        const ui::Body top = [&] {
            ticked_.empty() ? toolbar() : batch_bar();
            batch_form();
            additions();
            generation_failure();
        };
        if (session_.ideas.empty() && !growing && !has_failed_generation() && refused_additions().empty()) return false;

        const ui::Rect column = ui::VirtualList::column_in(box);
        const ui::Rect bar = box.cut_top(ui_.measure(column.width, {}, top) + 2 * ui::space::md);
        ui_.column_at({column.x, bar.y + ui::space::md, column.width, bar.height}, {}, top);

        // A card that is being restored is gone to once it is back.
        if (const Idea* idea = session_.find_idea(ctx_.nav.shown_idea); idea != nullptr && !idea->hidden)
            pane_.list.go_to(idea->collection_id + std::to_string(idea->index), ui::space::xl);
        const std::vector<Row> rows = list_rows();
        pane_.list.show(
            ui_, {.node = {.role = "region", .name = std::string(words_.ideas), .box = box}, .follows_end = follows},
            {.count = rows.size(),
             .key = [&](std::size_t row) { return rows[row].collection_id + rows[row].place; },
             .show =
                 [&](std::size_t row) {
                     rows[row].show();
                     ui::gap(ui_, row + 1 == rows.size() ? ui::space::xl : ui::space::md);
                 }});
        comment_dialogs();
        return true;
    }

private:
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
            count += collection.author == Author::human ? collection.size : 1;
            newest_by_model = collection.author == Author::human ? CollectionId() : collection.id;
        }
        for (const TaskState& running : session_.tasks) {
            const CollectionId id = collection_id_of(running.task.id);
            if (!makes_ideas(running) || session_.find_collection(id) != nullptr) continue;
            ++count;
            newest_by_model = id;
        }
        const bool is_new = count > std::exchange(pane_.arrivals_seen, count).value_or(count) && !sync_.edit_session;
        if (is_new) pane_.awaited = newest_by_model;
        if (is_new && newest_by_model.empty()) pane_.list.go_to_end();
        if (sync_.edit_session || !ui_.events().scrolled.empty()) pane_.awaited.clear();
        if (!pane_.awaited.empty()) pane_.list.go_to(pane_.awaited, 0);
        // The list cannot scroll that far until enough is written, so it tries until then, or until the person scrolls.
        if (std::ranges::none_of(session_.tasks, makes_ideas)) pane_.awaited.clear();
        return is_new && newest_by_model.empty();
    }

    /// A hidden idea has no card to go to, so the History tab shows it.
    void follow_shown_match() {
        const Idea* idea =
            ctx_.nav.shown_match ? session_.find_idea(ArtifactId(ctx_.nav.shown_match->hit.id)) : nullptr;
        if (idea == nullptr) return;
        if (idea->hidden) return void(actions_.emplace_back(ShowLineage{idea->id}));
        actions_.emplace_back(ShowMatch{});
        actions_.emplace_back(ShowIdea{idea->id});
    }

    void open_finished_expansion() {
        for (const Document& document : session_.documents) {
            // A task's id becomes that of the version it makes.
            if (!sync_.edit_session &&
                std::ranges::contains(pane_.expansions, TaskId(document.graph.versions().front().id)))
                actions_.emplace_back(ShowDocument{document.id});
        }
        std::erase_if(pane_.expansions, [&](const TaskId& id) { return session_.find_task(id) == nullptr; });
        for (const TaskState& running : session_.tasks) {
            if (running.task.kind == TaskKind::expand && !std::ranges::contains(pane_.expansions, running.task.id))
                pane_.expansions.push_back(running.task.id);
        }
    }

    void toolbar() {
        const auto hidden = std::ranges::count_if(session_.ideas, &Idea::hidden);
        ui_.row({.gap = ui::space::xs}, [&] {
            if (!sync_.is_closed()) new_idea_buttons(ui_, pane_.new_ideas, false);
            ui_.stretch();
            if (hidden < std::ssize(session_.ideas)) export_button(ui_, sync_, {.part = ExportPart::ideas}, actions_);
            if (hidden == 0 || sync_.read_only) return;
            const std::string label =
                pane_.shows_hidden ? std::string(words_.conceal_hidden) : ui::format(words_.show_hidden, {hidden});
            constexpr float room_for_words = 480;
            if (ui::button(ui_, label,
                           {.kind = ui::ButtonKind::ghost,
                            .icon = pane_.shows_hidden ? ui::Icon{"eye-off"} : ui::Icon{"eye"},
                            .icon_only = ui_.page().width < room_for_words,
                            .key = "hidden"})) {
                pane_.shows_hidden = !pane_.shows_hidden;
            }
        });
    }

    void batch_bar() {
        ui_.row({.gap = ui::space::xs}, [&] {
            if (ui::icon_button(ui_, words_.clear_selection, ui::Icon{"x"})) untick_all();
            ui_.stretch([&] {
                ui::text(ui_, ui::format(words_.selected, {ticked_.size()}),
                         {.style = ui::type::control, .single_line = true});
            });
            if (!require_active_session(session_) || pane_.batch != Batch::none) return;
            if (ui::button(ui_, words_.combine, {.icon = ui::Icon{"merge"}, .disabled = ticked_.size() < 2}))
                pane_.batch = Batch::combine;
            if (ui::button(ui_, words_.edit_these, {.icon = ui::Icon{"sparkles"}})) pane_.batch = Batch::edit;
        });
        if (!require_active_session(session_) || pane_.batch != Batch::none) return;
        const bool is_busy = !may_write_document(session_);
        bool pressed = false;
        ui::dialog_buttons(ui_, [&] {
            pressed |= ui::button(ui_, words_.make_document, {.icon = ui::Icon{"file-pen-line"}, .disabled = is_busy});
        });
        if (!pressed) return;
        ctx_.submit(WriteDocument{.idea_ids = ticked_});
        actions_.emplace_back(ShowPane{Pane::conversation});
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

    void brief(std::string_view text) {
        ui::gap(ui_, ui::space::xs);
        constexpr std::size_t max_bytes = 300;
        ui::text(ui_, excerpt(text, max_bytes),
                 {.style = ui::type::control, .color = ui::color::muted, .heading_level = 2});
    }

    std::vector<Row> list_rows() {
        std::vector<Row> rows;
        const std::vector<std::size_t> numbers = session_.idea_numbers();
        bool after_hand_made = false;
        for (const Collection& collection : session_.collections) {
            const bool by_hand = collection.author == Author::human;
            bool has_heading = by_hand && after_hand_made;
            for (const Idea& idea : std::span(session_.ideas).subspan(collection.first_idea, collection.size)) {
                if (idea.hidden && !pane_.shows_hidden) continue;
                if (!std::exchange(has_heading, true)) {
                    const std::string_view heading = by_hand                    ? words_.by_hand
                                                     : collection.brief.empty() ? std::string_view(words_.combination)
                                                                                : collection.brief;
                    rows.push_back({collection.id, "", [this, heading] { brief(heading); }});
                }
                after_hand_made = by_hand;
                const std::size_t number = numbers[&idea - session_.ideas.data()];
                rows.push_back(
                    {collection.id, std::to_string(idea.index), [this, &idea, number] { card(idea, number); }});
            }
        }
        for (const TaskState& running : session_.tasks) {
            if (makes_ideas(running)) add_growing_rows(rows, running);
        }
        return rows;
    }

    void card(const Idea& idea, std::size_t number) {
        if (idea.hidden) return hidden_card(ui_, idea, actions_);
        idea_card(ctx_, {idea, number, !ticked_.empty()}, pane_.cards[idea.id]);
    }

    void add_growing_rows(std::vector<Row>& rows, const TaskState& running) {
        const Task& task = running.task;
        const CollectionId id = collection_id_of(task.id);
        // The finished ideas arrive one event at a time, each taking the place of its draft.
        const Collection* finished = session_.find_collection(id);
        std::size_t written = finished != nullptr ? finished->size : 0;
        if (written == 0) {
            rows.push_back({id, "", [this, &task] {
                                brief(task.requirements.empty() ? std::string_view(words_.combination)
                                                                : task.requirements);
                            }});
        }
        if (const auto drafts = sync_.open->task_output.find(task.id); drafts != sync_.open->task_output.end()) {
            for (const Content& draft : drafts->second | std::views::drop(written))
                rows.push_back({id, std::to_string(written++), [this, &draft] { growing_card(ui_, draft); }});
        }
        const std::string label =
            task.kind == TaskKind::combine
                ? ui::format(words_.combining, {source_titles(session_, task.inputs)})
                : ui::format(words_.generating, {std::clamp<std::size_t>(written, 1, task.count), task.count});
        rows.push_back({id, "progress", [this, &running, label] { task_progress(ui_, label, running, actions_); }});
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    const SessionState& session_ = sync_.open->state;
    Actions& actions_ = ctx_.actions;
    IdeasPaneState& pane_;
    const IdeasWords& words_ = ui::words<IdeasWords>();
    std::vector<ArtifactId> ticked_;
};

}  // namespace

void ideas_view(const PaneContext& ctx, ui::Rect box, IdeasState& state) {
    follow_foundations(ctx);
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    if (sync.open && sync.open->load != OpenSession::Load::ready) return;
    const auto& words = ui::words<IdeasWords>();
    auto& pane = state.pane.get(ui, sync.open ? sync.open->id : "");
    if (!sync.open || !IdeasView(ctx, pane).show(box)) {
        ui::empty_state(ui, box, ui::Icon{"lightbulb"}, words.none_title, words.none_sentence, [&] {
            if (sync.is_closed()) return;
            ui.row({.gap = ui::space::xs}, [&] { new_idea_buttons(ui, pane.new_ideas, true); });
        });
    }
    new_idea_dialog(ctx, pane.new_ideas);
}

}  // namespace stemma::app
