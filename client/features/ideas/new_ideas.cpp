#include <array>
#include <ranges>
#include <utility>

#include "features/ideas/ideas.hpp"
#include "features/ideas/words.hpp"
#include "markdown/idea_list.hpp"
#include "text/plain.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

using Dialog = NewIdeas::Dialog;

/// The kind, Cancel and `label`. Returns whether the form was submitted, which closes it as Cancel does.
bool finish(ui::Ui& ui, NewIdeas& form, Phrase label, bool ready, bool entered = false) {
    form.kind = kind_row(ui, form.kind).value_or(form.kind);
    const ui::Confirmation answer = ui::form_buttons(ui, label, !ready);
    const bool submitted = answer == ui::Confirmation::confirmed || (entered && ready);
    if (submitted || answer == ui::Confirmation::cancelled) form.dialog = Dialog::none;
    form.was_submitted |= submitted;
    return submitted;
}

void generate_form(const PaneContext& ctx, const SessionId& session_id, std::string_view topic, NewIdeas& form) {
    ui::Ui& ui = ctx.ui;
    constexpr std::array<std::size_t, 5> counts{3, 6, 8, 12, 20};
    const auto& words = ui::words<NewIdeasWords>();
    std::string& wanted = form_draft(ctx.drafts, session_id, "brief");
    const ui::FieldResult brief = ui::text_field(
        ui, words.brief, wanted, {.placeholder = topic, .max_lines = 8, .min_lines = 3, .autofocus = true});
    std::vector<std::string> labels;
    labels.reserve(counts.size());
    for (const std::size_t count : counts) labels.push_back(std::to_string(count));
    ui.row({}, [&] {
        ui.stretch([&] { ui::text(ui, words.count, {.style = ui::type::control}); });
        form.count_choice = ui::segments(ui, words.count, {labels.begin(), labels.end()}, form.count_choice)
                                .value_or(form.count_choice);
    });
    if (finish(ui, form, words.generate, !is_blank(wanted) || !topic.empty(), brief.submitted)) {
        ctx.submit(GenerateIdeas{
            .brief = std::exchange(wanted, {}), .count = counts.at(form.count_choice), .kind = form.kind});
    }
}

void add_form(const PaneContext& ctx, const SessionId& session_id, NewIdeas& form) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<CardWords>();
    std::string& title = form_draft(ctx.drafts, session_id, "title");
    std::string& body = form_draft(ctx.drafts, session_id, "body");
    const ui::FieldResult title_field = ui::text_field(ui, words.title, title, {.autofocus = true});
    ui::text_field(ui, words.body, body, {.max_lines = 12, .min_lines = 4, .submits = false});
    const bool ready = !is_blank(title) || !is_blank(body);
    if (finish(ui, form, ui::words<NewIdeasWords>().add, ready, title_field.submitted)) {
        const Content idea{std::exchange(title, {}), std::exchange(body, {})};
        ctx.submit(AddIdeas{.ideas = {idea}, .kind = form.kind});
    }
}

/// How the list was understood, before anything is added.
void list_preview(ui::Ui& ui, const std::vector<Content>& ideas, std::string_view left_out) {
    constexpr std::size_t max_shown = 4;
    const auto& words = ui::words<NewIdeasWords>();
    ui::card(
        ui, {.fill = ui::color::panel, .border = std::nullopt, .padding = ui::space::md, .gap = ui::space::xs}, [&] {
            ui::text(ui,
                     ideas.size() == 1 ? std::string_view(words.found_one) : ui::format(words.found, {ideas.size()}),
                     ui::caption_text);
            for (const Content& idea : ideas | std::views::take(max_shown)) {
                ui.row({}, [&] {
                    if (!idea.title.empty())
                        ui::text(ui, idea.title, {.style = ui::type::control, .single_line = true});
                    ui::text(ui, idea.body, ui::muted_line);
                });
            }
            if (!left_out.empty())
                ui::text(ui, ui::format(words.left_out, {left_out}),
                         {.style = ui::type::caption, .color = ui::color::warning});
        });
}

void paste_form(const PaneContext& ctx, const SessionId& session_id, NewIdeas& form) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<NewIdeasWords>();
    const ui::FieldOptions options{.placeholder = words.list_placeholder,
                                   .max_lines = 8,
                                   .min_lines = 8,
                                   .submits = false,
                                   .labelled = false,
                                   .autofocus = true};
    std::string& list = form_draft(ctx.drafts, session_id, "list");
    ui::text_field(ui, words.list, list, options);
    if (list != form.list) {
        form.list = list;
        form.listed.clear();
        IdeaList read = read_idea_list(form.list);
        form.left_out = std::move(read.left_out);
        for (ListedIdea& idea : read.ideas) form.listed.push_back({std::move(idea.title), std::move(idea.body)});
    }
    if (!form.listed.empty()) list_preview(ui, form.listed, form.left_out);
    if (!finish(ui, form, words.add, !form.listed.empty())) return;
    list.clear();
    form.list.clear();
    ctx.submit(AddIdeas{.ideas = std::exchange(form.listed, {}), .kind = form.kind});
}

}  // namespace

void new_idea_buttons(ui::Ui& ui, NewIdeas& form, bool prominent, bool is_cramped) {
    const auto& words = ui::words<NewIdeasWords>();
    if (ui::button(ui, words.generate_ideas,
                   {.kind = prominent ? ui::ButtonKind::primary : ui::ButtonKind::secondary,
                    .icon = ui::Icon{"sparkles"},
                    .icon_only = is_cramped})) {
        form.dialog = Dialog::generate;
    }
    if (ui::icon_button(ui, words.add_idea, ui::Icon{"plus"})) form.dialog = Dialog::add;
    if (ui::icon_button(ui, words.paste_list, ui::Icon{"clipboard-list"})) form.dialog = Dialog::paste;
}

void new_idea_dialog(const PaneContext& ctx, NewIdeas& form) {
    ui::Ui& ui = ctx.ui;
    const SyncState& sync = ctx.sync;
    const auto& words = ui::words<NewIdeasWords>();
    const auto show = [&](Phrase title, const ui::BodyRef& body) {
        if (ui::dialog(ui, title, {.width = 520}, body)) form.dialog = Dialog::none;
    };
    const std::string topic = sync.open ? sync.open->state.topic : "";
    const SessionId id = sync.open ? sync.open->id : "";
    if (ctx.take(UiRequest::generate_ideas)) form.dialog = Dialog::generate;
    if (ctx.take(UiRequest::add_idea)) form.dialog = Dialog::add;
    switch (form.dialog) {
        case Dialog::none: return;
        case Dialog::generate: return show(words.generate_ideas, [&] { generate_form(ctx, id, topic, form); });
        case Dialog::add: return show(words.add_idea, [&] { add_form(ctx, id, form); });
        case Dialog::paste: return show(words.paste_list, [&] { paste_form(ctx, id, form); });
    }
}

}  // namespace stemma::app
