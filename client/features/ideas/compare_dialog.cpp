#include "features/ideas/compare_dialog.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <utility>

#include "base/find.hpp"
#include "features/editing/requests.hpp"
#include "features/ideas/words.hpp"
#include "session/comparison_cells.hpp"
#include "text/plain.hpp"
#include "ui/chips.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t name_bytes = 90;

const IdeaComparison* comparison_of(const SessionState& session, const std::vector<ArtifactId>& cards) {
    for (const IdeaComparison& each : session.comparisons | std::views::reverse) {
        const auto is_option = [&](const ArtifactId& id) { return std::ranges::contains(each.options, id); };
        if (each.options.size() == cards.size() && std::ranges::all_of(cards, is_option)) return &each;
    }
    return nullptr;
}

std::string option_name(const OpenSession& open, const Idea& idea) {
    return excerpt(is_blank(idea.title()) ? open.content_of(idea, idea.graph.head()).body : idea.title(), name_bytes);
}

class CompareDialog {
public:
    CompareDialog(const PaneContext& ctx, CompareState& state, const IdeaComparison& table)
        : ctx_(ctx), state_(state), table_(table) {
        constexpr std::size_t max_text_bytes = 3000;
        options_.reserve(table.options.size());
        for (const ArtifactId& id : table.options) {
            const Idea* idea = session_.find_idea(id);
            if (idea == nullptr) continue;
            const std::string body = ctx.sync.open->content_of(*idea, idea->graph.head()).body;
            const std::string_view text = whole_characters(body, max_text_bytes);
            options_.push_back(
                {*idea, option_name(*ctx.sync.open, *idea), std::string(text) + (text == body ? "" : "…")});
        }
    }

    void show() {
        constexpr float usual_column_width = 300;
        constexpr float min_width = 640;
        const float width = std::max(min_width, label_width + usual_column_width * static_cast<float>(options_.size()));
        ui::DialogOptions look{.width = width};
        if (can_edit_) look.footer = [&] { footer(); };
        const bool dismissed = ui::dialog(ui_, words_.compare, look, [&] { contents(); });
        reasons_dialog();
        for (Draft& draft : drafts_) {
            if (dismissed || !draft.is_focused) save(draft);
        }
        if (!dismissed) return;
        const bool is_empty = table_.question.empty() && table_.criteria.empty() && decision_on(nullptr) == nullptr &&
                              !has_saved_ && filling() == nullptr;
        if (state_.is_new && can_edit_ && is_empty)
            ctx_.submit(EditComparison{.comparison_id = table_.id, .remove = true});
        state_ = {};
    }

private:
    static constexpr float label_width = 180;

    struct Option {
        const Idea& idea;
        std::string name;
        std::string text;
    };

    /// Text that has been typed, and is sent when its field is left. Until then it is among the form drafts.
    struct Draft {
        std::string key;
        EditComparison edit;
        bool is_focused = false;
    };

    void save(Draft& draft) {
        ctx_.drafts.erase(draft.key);
        ctx_.submit(std::move(draft.edit));
        has_saved_ = true;
    }

    struct Field {
        std::string key;
        std::string_view name;
        std::string_view text;
        std::size_t max_bytes = 0;
        bool may_be_blank = true;
        ui::FieldOptions look;
    };
    void field(const Field& field, const std::function<void(EditComparison&, const std::string&)>& set) {
        if (!can_edit_) return ui::text(ui_, field.text, {.style = field.look.style});
        std::string key = table_.id + '/' + field.key;
        const auto draft = ctx_.drafts.find(key);
        std::string text = draft != ctx_.drafts.end() ? draft->second : std::string(field.text);
        const ui::FieldResult result = ui::text_field(ui_, field.name, text, field.look);
        const bool is_too_long = text.size() > field.max_bytes;
        if (is_too_long) ui::text(ui_, words_.too_long, {.style = ui::type::caption, .color = ui::color::danger});
        if (ui_.measuring()) return;
        if (result.changed) ctx_.drafts[key] = text;
        if (is_too_long || !ctx_.drafts.contains(key)) return;
        const bool is_focused = result.selection && !result.submitted;
        if (is_blank(text) && !field.may_be_blank) {
            if (!is_focused) ctx_.drafts.erase(key);
            return;
        }
        drafts_.push_back({std::move(key), {.comparison_id = table_.id}, is_focused});
        set(drafts_.back().edit, text);
    }

    /// With no option, any of the table's.
    [[nodiscard]] const Decision* decision_on(const Idea* option) const {
        for (const Decision& each : session_.decisions) {
            if (each.comparison_id == table_.id && (option == nullptr || each.card_id == option->id)) return &each;
        }
        return nullptr;
    }

    [[nodiscard]] const TaskState* filling() const {
        if (table_.id.empty()) return nullptr;
        return find_by(session_.tasks, table_.id, [](const TaskState& each) { return each.task.comparison_id; });
    }

    void contents() {
        constexpr float wide = 560;
        is_narrow_ = ui_.available_width() < wide;
        const float room = ui_.available_width() - (is_narrow_ ? 0 : label_width);
        const auto fitting = std::min(options_.size(), std::max<std::size_t>(2, static_cast<std::size_t>(room / 200)));
        state_.first_shown = std::min(state_.first_shown, options_.size() - fitting);
        shown_ = std::span(options_).subspan(state_.first_shown, fitting);

        if (can_edit_ || !table_.question.empty()) {
            field({"question",
                   words_.question,
                   table_.question,
                   ctx_.sync.relay.limits.title_bytes,
                   true,
                   {.placeholder = words_.question_hint, .max_lines = 3, .labelled = false}},
                  [](EditComparison& edit, const std::string& text) { edit.question = text; });
        }
        pager();
        ui::region(ui_, "table", {.role = "table", .name = std::string(words_.compare)}, [&] {
            row("options", "columnheader", {}, [&](const Option& option) { option_head(option); });
            for (const Criterion& criterion : table_.criteria) {
                ui::divider(ui_);
                row(
                    criterion.id, "cell", [&] { criterion_head(criterion); },
                    [&](const Option& option) { cell(criterion, option); });
            }
            ui::divider(ui_);
            if (can_edit_ || decision_on(nullptr) != nullptr)
                row("choice", "cell", {}, [&](const Option& option) { choice(option); });
        });
        if (!can_edit_ || table_.criteria.size() >= max_criteria) return;
        field({"criterion",
               words_.add_criterion,
               "",
               max_criterion_bytes,
               false,
               {.placeholder = words_.add_criterion_hint, .labelled = false}},
              [](EditComparison& edit, const std::string& text) { edit.criteria = {{{}, text}}; });
    }

    void pager() {
        if (shown_.size() == options_.size()) return;
        const auto step = [&](Phrase name, ui::Icon icon, bool disabled) {
            return ui::button(ui_, name, {.icon = icon, .icon_only = true, .disabled = disabled});
        };
        const std::size_t last = state_.first_shown + shown_.size();
        ui_.row({}, [&] {
            ui_.stretch([&] {
                ui::text(ui_, ui::format(words_.shown_options, {state_.first_shown + 1, last, options_.size()}),
                         ui::muted_line);
            });
            if (step(words_.earlier_options, ui::Icon{"chevron-left"}, state_.first_shown == 0)) --state_.first_shown;
            if (step(words_.later_options, ui::Icon{"chevron-right"}, last == options_.size())) ++state_.first_shown;
        });
    }

    /// Where the dialog is narrow, the row's head stands above its cells.
    void row(std::string_view key, const char* role, const ui::BodyRef& head,
             const std::function<void(const Option&)>& show) {
        constexpr float gap = ui::space::md;
        const float width = ui_.available_width();
        const float head_width = is_narrow_ ? width : label_width - gap;
        const float indent = is_narrow_ ? 0 : label_width;
        const float step = (width - indent + gap) / static_cast<float>(shown_.size());
        const float head_height = head ? ui_.measure(head_width, {}, head) : 0;
        const float top = is_narrow_ && head ? head_height + ui::space::xs : 0;
        float height = head_height;
        for (const Option& option : shown_)
            height = std::max(height, top + ui_.measure(step - gap, {}, [&] { show(option); }));
        const ui::Rect box = ui_.place({width, height});
        if (ui_.measuring()) return;
        const auto part = [&](std::string_view part_key, const char* part_role, ui::Rect place,
                              const ui::BodyRef& body) {
            ui_.node(part_key, {.role = part_role, .box = place}, [&] {
                if (body) ui_.column_at(place, {}, body);
            });
        };
        ui_.node(key, {.role = "row", .box = box}, [&] {
            part("head", head ? "rowheader" : "cell", {box.x, box.y, head_width, head_height}, head);
            for (float x = box.x + indent; const Option& option : shown_) {
                part(option.idea.id, role, {x, box.y + top, step - gap, height - top}, [&] { show(option); });
                x += step;
            }
        });
    }

    void option_head(const Option& option) {
        if (!is_blank(option.idea.title()))
            ui::text(ui_, option.idea.title(), {.style = ui::type::body.with_weight(600)});
        if (!option.text.empty()) ui::text(ui_, option.text);
    }

    /// Asks first, if what people typed would go too.
    void remove(EditComparison edit, const std::function<bool(const ComparisonCell&)>& goes) {
        std::string lost;
        for (const ComparisonCell& each : table_.cells) {
            if (!each.by_model && goes(each)) lost += each.text + '\n';
        }
        edit.comparison_id = table_.id;
        if (lost.empty()) return ctx_.submit(std::move(edit));
        ctx_.actions.push_back(AskToDiscard{std::move(lost), Submit{std::move(edit)}});
    }

    void criterion_head(const Criterion& criterion) {
        ui_.row({.gap = 0}, [&] {
            ui_.stretch([&] {
                field({criterion.id,
                       words_.criterion,
                       criterion.name,
                       max_criterion_bytes,
                       false,
                       {.max_lines = 4,
                        .style = ui::type::control,
                        .in_place = true,
                        .labelled = false,
                        .framed = false}},
                      [&](EditComparison& edit, const std::string& text) { edit.criteria = {{criterion.id, text}}; });
            });
            if (can_edit_ && ui::icon_button(ui_, ui::format(words_.remove_named, {criterion.name}), ui::Icon{"x"})) {
                remove({.criteria = {{criterion.id}}},
                       [&](const ComparisonCell& each) { return each.criterion_id == criterion.id; });
            }
        });
    }

    void cell(const Criterion& criterion, const Option& option) {
        constexpr std::size_t max_lines = 40;
        const ComparisonCell* held = table_.find_cell(option.idea.id, criterion.id);
        field({criterion.id + option.idea.id,
               ui::format(words_.cell, {criterion.name, option.name}),
               held != nullptr ? std::string_view(held->text) : "",
               max_cell_bytes,
               true,
               {.max_lines = max_lines, .style = ui::type::small, .in_place = true, .labelled = false}},
              [&](EditComparison& edit, const std::string& text) {
                  edit.cells = {{option.idea.id, criterion.id, text}};
              });
        if (held != nullptr && held->by_model) ui::text(ui_, words_.by_model, ui::caption_text);
    }

    void choice(const Option& option) {
        const Decision* decision = decision_on(&option.idea);
        if (can_edit_) choice_buttons(option, decision != nullptr && decision->kind == DecisionKind::chosen);
        if (decision == nullptr) return;
        choice_badge(ui_, *decision);
        if (const std::string_view reason = reason_in(*decision); !reason.empty())
            ui::text(ui_, reason, ui::muted_text);
    }

    void choice_buttons(const Option& option, bool is_chosen) {
        ui_.row({.gap = 0}, [&] {
            const std::string name =
                ui::format(is_chosen ? words_.take_back_named : words_.choose_named, {option.name});
            if (ui::button(ui_, is_chosen ? words_.take_back : words_.choose, {.key = "choose", .name = name}))
                is_chosen ? ctx_.submit(ChooseOption{.comparison_id = table_.id}) : begin_choosing(option);
            if (options_.size() > 2 && !is_chosen &&
                ui::icon_button(ui_, ui::format(words_.remove_named, {option.name}), ui::Icon{"x"})) {
                remove({.remove_options = {option.idea.id}},
                       [&](const ComparisonCell& each) { return each.artifact_id == option.idea.id; });
            }
        });
    }

    /// An option that stays rejected keeps its reason.
    void begin_choosing(const Option& chosen) {
        state_.choosing = chosen.idea.id;
        for (const Option& option : options_) {
            const Decision* old = decision_on(&option.idea);
            if (&option != &chosen && old != nullptr && old->kind == DecisionKind::rejected &&
                reason_for(option).empty())
                reason_for(option) = reason_in(*old);
        }
    }

    std::string& reason_for(const Option& option) {
        const char* why = option.idea.id == state_.choosing ? "why " : "why not ";
        return form_draft(ctx_.drafts, table_.id, why + option.idea.id);
    }

    /// What `choose_option` put after the option's name.
    [[nodiscard]] std::string_view reason_in(const Decision& decision) const {
        std::string_view rest = decision.text;
        const Idea* option = session_.find_idea(decision.card_id.value_or(""));
        if (option != nullptr && rest.contains(option->title())) take_until(rest, option->title());
        take_until(rest, reason_separator);
        return rest;
    }

    void reasons_dialog() {
        if (!can_edit_ || !std::ranges::contains(table_.options, state_.choosing)) return;
        bool is_done = false;
        bool is_cancelled = false;
        const auto ask = [&](const Option& option, bool is_chosen) {
            if ((option.idea.id == state_.choosing) != is_chosen) return;
            const std::string label = ui::format(is_chosen ? words_.why : words_.why_not, {option.name});
            ui_.column({.gap = ui::space::xs}, [&] {
                ui::text(ui_, label, {.style = ui::type::control});
                is_done |=
                    ui::text_field(
                        ui_, label, reason_for(option),
                        {.placeholder = words_.optional, .max_lines = 4, .labelled = false, .autofocus = is_chosen})
                        .submitted;
            });
        };
        is_cancelled |= ui::dialog(ui_, words_.record_choice, {.width = 480}, [&] {
            ui::text(ui_, words_.choice_explanation, ui::muted_text);
            for (const Option& option : options_) ask(option, true);
            for (const Option& option : options_) ask(option, false);
            const ui::Confirmation answer = ui::form_buttons(ui_, words_.choose);
            if (answer == ui::Confirmation::cancelled) state_.choosing.clear();
            is_done |= answer == ui::Confirmation::confirmed;
        });
        if (is_done) {
            ChooseOption choose{.comparison_id = table_.id, .artifact_id = state_.choosing};
            for (const Option& option : options_) {
                std::string reason = std::exchange(reason_for(option), {});
                option.idea.id == state_.choosing ? void(choose.reason = std::move(reason))
                                                  : choose.rejections.push_back({option.idea.id, std::move(reason)});
            }
            ctx_.submit(std::move(choose));
        }
        if (is_done || is_cancelled) state_.choosing.clear();
    }

    void add_option_chip() {
        constexpr std::size_t most = 100;
        if (options_.size() >= max_compared_options) return;
        std::vector<const Idea*> others;
        std::vector<std::string_view> titles;
        // The newest, since a new option is what is most often added.
        for (const Idea& idea : session_.ideas | std::views::reverse) {
            if (others.size() == most || idea.hidden || std::ranges::contains(table_.options, idea.id)) continue;
            others.push_back(&idea);
            titles.push_back(ui::title_or_untitled(idea.title()));
        }
        if (others.empty()) return;
        if (const auto picked = ui::menu_chip(ui_, {.name = words_.add_option}, titles))
            ctx_.submit(EditComparison{.comparison_id = table_.id, .add_options = {others[*picked]->id}});
    }

    void footer() {
        if (const TaskState* running = filling()) return task_progress(ui_, words_.filling, *running, ctx_.actions);
        const auto& last = session_.last_comparing;
        if (last && last->task.comparison_id == table_.id && has_failed(*last) &&
            last->task.id != state_.dismissed_task && task_failure(ui_, ctx_.sync, *last, ctx_.actions))
            state_.dismissed_task = last->task.id;
        ui_.row({.gap = ui::space::xs}, [&] {
            if (ui::icon_button(ui_, words_.delete_comparison, ui::Icon{"trash-2"}))
                remove({.remove = true}, [](const ComparisonCell& /*any*/) { return true; });
            add_option_chip();
            ui_.stretch();
            const ui::ButtonOptions look{.icon = ui::Icon{"sparkles"},
                                         .disabled = !leaves_cells_to_model(table_) && drafts_.empty(),
                                         .name = words_.fill_name};
            if (!ui::button(ui_, is_narrow_ ? words_.fill_short : words_.fill_name, look)) return;
            for (Draft& draft : std::exchange(drafts_, {})) save(draft);
            state_.is_new = false;
            ctx_.submit(FillComparison{.comparison_id = table_.id});
        });
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SessionState& session_ = ctx_.sync.open->state;
    CompareState& state_;
    const IdeaComparison& table_;
    const CompareWords& words_ = ui::words<CompareWords>();
    bool can_edit_ = !ctx_.sync.is_closed() && !table_.id.empty();
    std::vector<Option> options_;
    std::span<const Option> shown_;
    std::vector<Draft> drafts_;
    bool is_narrow_ = false;
    bool has_saved_ = false;
};

}  // namespace

void choice_badge(ui::Ui& ui, const Decision& decision) {
    const auto& words = ui::words<CompareWords>();
    if (decision.kind == DecisionKind::rejected) return ui::badge(ui, words.rejected);
    ui::badge(ui, words.chosen, ui::Tone::success, ui::Icon{"check"});
}

void compare_cards(const PaneContext& ctx, CompareState& state, const std::vector<ArtifactId>& cards) {
    state = {.options = cards,
             .is_new = !ctx.sync.is_closed() && comparison_of(ctx.sync.open->state, cards) == nullptr};
    if (state.is_new) ctx.submit(CompareIdeas{.artifact_ids = cards});
}

void comparisons_chip(const PaneContext& ctx, CompareState& state) {
    const SessionState& session = ctx.sync.open->state;
    if (session.comparisons.empty()) return;
    std::vector<std::string> names;
    names.reserve(session.comparisons.size());
    for (const IdeaComparison& each : session.comparisons) {
        std::string& name = names.emplace_back(each.question);
        for (const ArtifactId& id : each.options | std::views::take(name.empty() ? 3 : 0))
            ui::append_item(name, " / ", ui::title_or_untitled(session.find_idea(id)->title()));
    }
    const auto picked =
        ui::menu_chip(ctx.ui, {.name = ui::words<CompareWords>().comparisons}, {names.begin(), names.end()});
    if (picked) state = {session.comparisons[*picked].options, session.comparisons[*picked].id};
}

void compare_dialog(const PaneContext& ctx, CompareState& state) {
    if (state.options.empty()) return;
    const SessionState& session = ctx.sync.open->state;
    const IdeaComparison* table =
        state.id.empty() ? comparison_of(session, state.options) : session.find_comparison(state.id);
    if (table == nullptr && !state.id.empty()) return void(state = {});
    if (table != nullptr) state.id = table->id;
    const IdeaComparison unsaved{.options = state.options};
    CompareDialog(ctx, state, table != nullptr ? *table : unsaved).show();
}

}  // namespace stemma::app
