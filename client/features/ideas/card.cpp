#include <algorithm>
#include <ranges>
#include <utility>

#include "features/comments/idea_comments.hpp"
#include "features/editing/requests.hpp"
#include "features/editing/words.hpp"
#include "features/foundations/foundations.hpp"
#include "features/ideas/ideas.hpp"
#include "features/ideas/words.hpp"
#include "features/why/ask.hpp"
#include "features/why/words.hpp"
#include "rules/availability.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr ui::TextStyle title_style = ui::type::body.with_weight(600);
constexpr ui::TextStyle number_style = ui::type::caption.with_weight(600);
constexpr std::size_t max_body_lines = 200;

/// The end of a text that is streaming in.
void streaming_tail(ui::Ui& ui, std::string_view text) {
    constexpr std::size_t line_count = 6;
    constexpr std::size_t enough_bytes = 4000;
    const std::size_t cut = text.size() > enough_bytes ? text.rfind('\n', text.size() - enough_bytes) + 1 : 0;
    ui::card(ui, {.fill = ui::color::panel, .border = std::nullopt, .padding = ui::space::md, .gap = 0}, [&] {
        auto lines = ui.fonts().wrap(ui::type::small, text.substr(cut), ui.available_width());
        std::erase_if(lines, is_blank);
        for (const std::string_view line : lines | std::views::drop(lines.size() - std::min(lines.size(), line_count)))
            ui::text(ui, line, ui::muted_line);
    });
}

class CardView {
public:
    CardView(const PaneContext& ctx, const Card& card, CardState& state)
        : ctx_(ctx), card_(card), state_(state), editor_(ctx, card.idea, state.editor) {}

    CardEvents show() {
        const ui::NodeId id = ui_.id("card");
        const bool focused = ui_.focused(id);
        quiet_ = !focused && !ui_.hovered(id) && !ui_.input().touch && !sync_.read_only;

        const auto body = [&] { contents(); };
        const ui::ColumnOptions column{.gap = 6};
        const float width = ui_.available_width();
        const float height =
            card_.height > 0 ? card_.height : ui_.measure(width - 2 * ui::space::lg, column, body) + 2 * ui::space::sm;
        const ui::Rect box = ui_.place({width, height});
        if (ui_.measuring()) return {};

        ui_.paint().fill(box, ui::color::raised, ui::radius::card);
        ui::Node node{.role = "article", .name = ui::format(words_.idea, {card_.number}), .box = box};
        const bool moves = !sync_.read_only && (card_.moves_up || card_.moves_down);
        // In a field these keys move the caret.
        if (moves && !state_.is_typing) node.keys = {"Alt+ArrowUp", "Alt+ArrowDown"};
        ui_.node("card", std::move(node), [&] {
            ui_.column_at(box.inset(ui::space::lg, ui::space::sm), column, body);
            if (moves && !ui_.input().touch) grip(box);
        });
        ui_.paint().stroke(box, typing_ || state_.ticked ? ui::color::accent : ui::color::divider, ui::radius::card);
        if (std::exchange(state_.is_typing, typing_) != typing_) ui_.request_frame();
        if (focused) idea_comment_keys(comments());
        if (focused && ui_.shortcut(why_key)) explain(caret_);
        if (ui_.key_pressed(id, "Alt+ArrowUp")) events_.step = -1;
        if (ui_.key_pressed(id, "Alt+ArrowDown")) events_.step = 1;
        editor_.watch_focus(id, box);
        events_.box = box;
        events_.has_focus = focused;
        return events_;
    }

private:
    [[nodiscard]] CommentContext comments() const { return {ctx_, card_.idea, state_.editor, state_.comments}; }

    void explain(std::optional<std::size_t> offset) {
        ctx_.actions.push_back(ExplainSentence{card_.idea.id, state_.editor.version_id, offset});
    }

    void contents() {
        ui::FieldResult title;
        ui_.row({.gap = 0}, [&] {
            tick_box();
            ui_.stretch([&] {
                title = editor_.title_field(words_.title, {.placeholder = ui::words<ui::CommonWords>().untitled,
                                                           .max_lines = 4,
                                                           .style = title_style,
                                                           .in_place = true,
                                                           .labelled = false,
                                                           .framed = false});
            });
            if (!sync_.read_only || card_.idea.starred) star();
            if (card_.idea.marks.pinned) pin();
            if (!sync_.read_only) menu();
        });
        const ui::FieldResult body = editor_.body_field(words_.body, {.placeholder = words_.body_placeholder,
                                                                      .max_lines = max_body_lines,
                                                                      .submits = false,
                                                                      .in_place = true,
                                                                      .labelled = false,
                                                                      .framed = false});
        const bool is_wanted = !ui_.measuring() && ctx_.nav.shown_idea == card_.idea.id;
        if (is_wanted) ctx_.actions.push_back(ShowIdea{});
        if (title.submitted || is_wanted) ui_.focus(body.id);
        typing_ = title.selection || body.selection;
        if (body.selection) caret_ = body.selection->begin;

        const CardMarks& marks = card_.idea.marks;
        marks_line(ui_, marks.kind, marks.tags, marks.aliases);
        choices();
        if (!card_.idea.sources.empty()) {
            ui::text(ui_, ui::format(words_.combined_from, {source_titles(sync_.open->state, card_.idea.sources)}),
                     ui::caption_text);
        }
        editor_.last_editor();
        // The buttons come before whatever appears and disappears, so that none moves from under a press.
        ui_.row({.gap = 0}, [&] {
            editor_.status();
            ui_.stretch();
            why_button(ctx_, card_.idea, state_.editor);
            // A reader has neither a selection nor the menu.
            if (sync_.read_only && ui::icon_button(ui_, why_, why_icon)) explain(std::nullopt);
            idea_comment_button(comments(), quiet_);
            editor_.buttons(quiet_);
        });
        resting_documents(ctx_, card_.idea, state_.shows_resting);
        const auto passing = [&] {
            editor_.notices();
            expansions();
            editor_.ai_form();
            expand_form();
        };
        if (ui_.measure(ui_.available_width(), {}, passing) == 0) return;
        passing();
        ui::gap(ui_, 2);
    }

    /// What was decided about it in a comparison.
    void choices() {
        const SessionState& session = sync_.open->state;
        for (const Decision& decision : session.decisions) {
            if (decision.card_id != card_.idea.id || session.supersession_of(decision.id) != nullptr) continue;
            ui_.row({}, [&] {
                choice_badge(ui_, decision);
                ui_.stretch([&] {
                    ui::text(ui_, decision.text,
                             {.style = ui::type::caption, .color = ui::color::muted, .single_line = true});
                });
            });
        }
    }

    /// The card's number, which is also the box that ticks it.
    void tick_box() {
        const std::string number = std::to_string(card_.number);
        const float text_width = ui_.fonts().measure(number_style, number);
        const float side = 22;
        const float width = std::max(side, text_width + ui::space::sm);
        const ui::Rect box = ui_.place({width + ui::space::sm, ui_.control_height()});
        if (ui_.measuring()) return;

        const ui::NodeId id = ui_.node("tick", {.role = "checkbox",
                                                .name = std::string(words_.select),
                                                .box = box,
                                                .tooltip = std::string(words_.select),
                                                .selected = state_.ticked,
                                                .disabled = sync_.read_only});
        const ui::Rect mark{box.x, box.center().y - side / 2, width, side};
        ui::Painter& paint = ui_.paint();
        paint.fill(mark, state_.ticked ? ui::color::accent : ui::color::muted.faded(0.1F), ui::radius::control);
        if (!state_.ticked && (card_.picking || !quiet_) && !sync_.read_only)
            paint.stroke(mark, ui::color::outline, ui::radius::control);
        if (ui_.hovered(id) && !sync_.read_only) {
            paint.icon(mark.center(), ui::Icon{"check"}, state_.ticked ? ui::color::on_fill : ui::color::muted, 14);
        } else {
            paint.text({mark.center().x - text_width / 2, mark.center().y - number_style.line_height / 2}, number_style,
                       state_.ticked ? ui::color::on_fill : ui::color::muted, number);
        }
        if (ui_.clicked(id) && !sync_.read_only) state_.ticked = !state_.ticked;
        if (card_.takes_focus) ui_.focus(id);
    }

    /// In the card's left margin. It is for a mouse: the menu moves the card for everyone else.
    void grip(ui::Rect card) {
        const ui::Rect box = card.cut_left(ui::space::lg);
        const ui::NodeId id =
            ui_.node("grip", {.box = box, .tooltip = std::string(words_.drag), .cursor = "grab", .decorative = true});
        events_.is_held = ui_.held(id).has_value();
        if (quiet_ && !events_.is_held) return;
        ui_.paint().icon({box.center().x + 1, box.y + ui::space::sm + ui_.control_height() / 2},
                         ui::Icon{"grip-vertical"}, ui::color::muted, 12);
    }

    void pin() {
        const ui::Rect box = ui_.place({ui_.control_height(), ui_.control_height()});
        if (ui_.measuring()) return;
        const ui::NodeId id = ui_.node("pin", {.role = "checkbox",
                                               .name = std::string(words_.pin),
                                               .box = box,
                                               .tooltip = std::string(words_.pinned),
                                               .selected = true,
                                               .disabled = sync_.read_only});
        ui_.paint().circle(box.center(), 14, ui::color::accent.faded(0.14F));
        ui_.paint().icon(box.center(), ui::Icon{"pin"}, ui::color::accent);
        if (ui_.clicked(id)) ctx_.submit(MarkIdea{.artifact_id = card_.idea.id, .pinned = false});
    }

    void star() {
        const ui::Rect box = ui_.place({ui_.control_height(), ui_.control_height()});
        if (ui_.measuring()) return;
        const bool starred = card_.idea.starred;
        const ui::NodeId id = ui_.node("star", {.role = "checkbox",
                                                .name = std::string(words_.star),
                                                .box = box,
                                                .tooltip = std::string(words_.star),
                                                .selected = starred,
                                                .disabled = sync_.read_only});
        const ui::Color ink = starred ? ui::color::warning : ui::color::muted;
        if (starred || ui_.hovered(id)) ui_.paint().circle(box.center(), 14, ink.faded(0.14F));
        if (starred || !quiet_) ui_.paint().icon(box.center(), ui::Icon{"star"}, ink);
        if (ui_.clicked(id)) ctx_.submit(MarkIdea{.artifact_id = card_.idea.id, .starred = !starred});
    }

    void menu() {
        const auto& editing = ui::words<EditingWords>();
        const Content& text = state_.editor.text;
        const std::string title(trim(text.title));
        std::vector<ui::MenuItem> items;
        if (require_active_session(sync_.open->state)) items.push_back({words_.expand_item, ui::Icon{"file-text"}});
        if (editor_.is_title_locked()) {
            items.push_back({editing.unlock_title, ui::Icon{"lock-open"}});
        } else if (!title.empty()) {
            items.push_back({editing.lock_title, ui::Icon{"lock"}});
        }
        const bool pinned = card_.idea.marks.pinned;
        const Phrase marks = ui::words<MarksWords>().marks_item;
        items.push_back(pinned ? ui::MenuItem{words_.unpin, ui::Icon{"pin-off"}}
                               : ui::MenuItem{words_.pin, ui::Icon{"pin"}});
        items.push_back({marks, ui::Icon{"tag"}});
        if (card_.moves_up) items.push_back({words_.move_up, ui::Icon{"arrow-up"}});
        if (card_.moves_down) items.push_back({words_.move_down, ui::Icon{"arrow-down"}});
        items.push_back({why_, why_icon});
        items.push_back({words_.copy, ui::Icon{"copy"}});
        items.push_back({words_.copy_link, ui::Icon{"link"}});
        items.push_back({words_.hide, ui::Icon{"eye-off"}});

        const auto picked = ui::menu_button(ui_, words_.more, items);
        if (!picked) return;
        const std::string_view label = items[*picked].label;
        if (label == words_.expand_item) state_.expanding = true;
        if (label == editing.lock_title) editor_.lock_title(title);
        if (label == editing.unlock_title) editor_.unlock_title();
        if (label == words_.pin || label == words_.unpin)
            ctx_.submit(MarkIdea{.artifact_id = card_.idea.id, .pinned = !pinned});
        events_.wants_marks = label == marks;
        if (label == words_.move_up) events_.step = -1;
        if (label == words_.move_down) events_.step = 1;
        if (label == why_) explain(std::nullopt);
        if (label == words_.copy) ui_.copy(std::string(trim(title + "\n\n" + text.body)));
        if (label == words_.copy_link) {
            const AppUrl url{
                .session_id = sync_.open->id, .tab = Tab::ideas, .artifact_id = card_.idea.id, .pane = Pane::document};
            ui_.copy(sync_.browser.origin + "/" + format_app_url(url));
        }
        if (label == words_.hide) ctx_.submit(MarkIdea{.artifact_id = card_.idea.id, .hidden = true});
    }

    void expand_form() {
        if (!state_.expanding) return;
        std::string& wanted = form_draft(ctx_.drafts, card_.idea.id, "expansion");
        const Phrase design = words_.expansions.back();
        const auto suggestions = [&] {
            ui_.row({.wraps = true}, [&] {
                for (const Phrase suggestion : words_.expansions) {
                    if (suggestion == design && !sync_.ends_in_feature()) continue;
                    if (ui::button(ui_, suggestion)) wanted = suggestion;
                }
            });
        };
        const FormResult result = request_form(ui_,
                                               {.field = words_.expand_field,
                                                .submit = words_.expand,
                                                .scope = words_.expand_scope,
                                                .extras = suggestions},
                                               wanted);
        if (result == FormResult::submitted) {
            ctx_.submit(ExpandIdea{.artifact_id = card_.idea.id,
                                   .requirements = std::exchange(wanted, {}),
                                   .doc_type = sync_.ends_in_feature() ? DocType::design : DocType::brainstorm});
        }
        if (result == FormResult::open) return;
        state_.expanding = false;
        ui_.focus(state_.editor.ai_button);
    }

    void expansions() {
        const OpenSession& open = *sync_.open;
        for (const TaskState& running : open.state.tasks) {
            const Task& task = running.task;
            if (task.kind != TaskKind::expand || task.inputs.front().artifact_id != card_.idea.id) continue;
            task_progress(ui_, ui::format(words_.expanding, {task.requirements}), running, ctx_.actions);
            if (const auto draft = open.task_output.find(task.id);
                draft != open.task_output.end() && !draft->second.empty())
                streaming_tail(ui_, draft->second.front().body);
        }
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    const Card& card_;
    CardState& state_;
    Editor editor_;
    const CardWords& words_ = ui::words<CardWords>();
    const Phrase why_ = ui::words<WhyWords>().why;
    CardEvents events_;
    bool quiet_ = true;
    bool typing_ = false;
    std::optional<std::size_t> caret_;  ///< In the body.
};

}  // namespace

CardEvents idea_card(const PaneContext& ctx, const Card& card, CardState& state) {
    return CardView(ctx, card, state).show();
}

void hidden_card(ui::Ui& ui, const Idea& idea, Actions& actions) {
    const auto& words = ui::words<CardWords>();
    const ui::CardOptions look{
        .name = words.hidden_idea, .fill = ui::color::panel, .border = std::nullopt, .padding = ui::space::sm};
    ui::card(ui, look, [&] {
        ui.row({}, [&] {
            ui::gap(ui, 0);
            ui::icon(ui, ui::Icon{"eye-off"});
            ui.stretch([&] { ui::text(ui, ui::title_or_untitled(idea.title()), ui::muted_line); });
            if (ui::button(ui, words.restore))
                actions.push_back(Submit{MarkIdea{.artifact_id = idea.id, .hidden = false}});
        });
    });
}

void growing_card(ui::Ui& ui, const Content& draft) {
    ui::card(ui, {.name = ui::words<IdeasWords>().being_written}, [&] {
        ui::text(ui, draft.title, {.style = title_style});
        if (!draft.body.empty()) ui::text(ui, draft.body, {.style = ui::type::body});
    });
}

}  // namespace stemma::app
