#include "features/comments/comment_forms.hpp"

#include <algorithm>
#include <utility>

#include "features/comments/words.hpp"
#include "i18n/error_text.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t max_field_lines = 6;

/// Safari on a phone zooms in on a field with smaller text.
ui::TextStyle field_style(const ui::Ui& ui) { return ui.input().touch ? ui::type::body : ui::type::small; }

MentionPicker offer_members(const CommentContext& ctx, const std::string& key, std::string_view before_caret) {
    constexpr std::size_t most_names = 5;
    const std::size_t at = before_caret.rfind('@');
    if (at == std::string_view::npos || (at > 0 && is_ascii_alnum(before_caret[at - 1]))) return {};
    MentionPicker picker{key, {at + 1, before_caret.size()}};
    const std::string typed = ascii_lower(picker.word.of(before_caret));
    for (const std::string& name : ctx.state.threads.members()) {
        if (name != ctx.sync.account.name && picker.names.size() < most_names && ascii_lower(name).starts_with(typed))
            picker.names.push_back(name);
    }
    return picker;
}

struct CommentField {
    std::string key;
    Phrase name;
    Phrase placeholder;
    bool takes_focus = false;
};

/// A field in which `@` offers the members. Returns whether Enter sent it.
bool comment_field(const CommentContext& ctx, const CommentField& options, std::string& text) {
    ui::Ui& ui = ctx.ui;
    MentionPicker& picker = ctx.state.mention;
    const bool offers = picker.field == options.key && !picker.names.empty() && picker.word.end <= text.size();
    ui::Node node;
    if (offers) node.keys = {"ArrowUp", "ArrowDown", "Escape"};
    ui::FieldResult field;
    std::optional<std::size_t> picked;
    const ui::NodeId id = ui::region(ui, "field", node, [&] {
        field = ui::text_field(ui, options.name, text,
                               {.placeholder = options.placeholder,
                                .max_lines = max_field_lines,
                                .style = field_style(ui),
                                .labelled = false});
        if (offers)
            picked = ui::option_list(ui, ui::words<CommentWords>().members, picker.names, ui::Icon{"at-sign"},
                                     picker.marked);
    });
    if (ui.measuring()) return false;
    if (options.takes_focus || picked) ui.focus(field.id);
    if (field.changed) {
        picker = offer_members(ctx, options.key,
                               std::string_view(text).substr(0, field.selection ? field.selection->end : 0));
        ctx.state.problem.clear();
        return false;
    }
    if (!offers) return field.submitted;

    if (ui.key_pressed(id, "ArrowDown")) ++picker.marked;
    if (ui.key_pressed(id, "ArrowUp")) picker.marked += picker.names.size() - 1;
    picker.marked %= picker.names.size();
    if (field.submitted) picked = picker.marked;
    if (picked) text.replace(picker.word.begin, picker.word.end - picker.word.begin, picker.names[*picked] + ' ');
    if (picked || ui.key_pressed(id, "Escape")) picker = {};
    return false;
}

void problem_line(const CommentContext& ctx, const std::string& key) {
    if (ctx.state.problem.empty() || ctx.state.active != key) return;
    ui::gap(ctx.ui, ui::space::sm);
    ui::banner(ctx.ui, ui::Tone::danger, ctx.state.problem);
}

/// So that what the relay would refuse stays in its form.
bool passes(const CommentContext& ctx, const std::string& key, const Result<>& checked) {
    if (checked) return true;
    ctx.state.activate(key);
    ctx.state.problem = explain(checked.error());
    return false;
}

/// On the text on screen if that still has the passage, and otherwise on the text that it was written for.
AddComment command_for(const CommentContext& ctx, const ThreadEntry& entry, const CommentDraft& draft) {
    const VersionGraph& graph = ctx.artifact.graph;
    AddComment add{.quote = draft.quote, .text = draft.text};
    add.artifact_id = ctx.artifact.id;
    add.version_id = draft.anchor.version_id;
    if (!draft.is_on_title()) add.start = draft.anchor.passage.begin;
    if (draft.suggests()) add.replacement = draft.replacement;
    if (graph.find(add.version_id) != nullptr) return add;

    const Content& shown = ctx.editor.text;
    const Passage place = entry.place.passage.value_or(Passage{});
    const bool is_shown = draft.is_on_title() ? shown.title == draft.quote
                                              : place.end <= shown.body.size() && place.of(shown.body) == draft.quote;
    if (is_shown) add.version_id = ctx.editor.version_id;
    if (add.start) add.start = is_shown ? place.begin : 0;
    if (graph.find(add.version_id) == nullptr) add.version_text = is_shown ? shown : Content{shown.title, draft.quote};
    return add;
}

bool send_draft(const CommentContext& ctx, const ThreadEntry& entry, const CommentDraft& draft) {
    AddComment add = command_for(ctx, entry, draft);
    const CommentAdded added{.comment_id = CommentId(entry.key),
                             .artifact_id = add.artifact_id,
                             .quote = add.quote,
                             .text = add.text,
                             .replacement = add.replacement};
    if (!passes(ctx, entry.key, check_comment(ctx.open().state, ctx.sync.relay.limits, added))) return false;
    ctx.submit(std::move(add));
    ctx.drafts.erase(entry.key);
    ctx.state.activate({}, CommentsState::Focus::text);
    ctx.ui.announce(std::string(ui::words<CommentWords>().added));
    return true;
}

/// Empties `text`, unless it is refused.
bool send_reply(const CommentContext& ctx, const CommentId& id, std::string& text) {
    const CommentReplied replied{.comment_id = id, .text = text};
    if (!passes(ctx, id, check_reply(ctx.open().state, ctx.sync.relay.limits, replied))) return false;
    ctx.submit(ReplyComment{.comment_id = id, .text = std::exchange(text, {})});
    return true;
}

}  // namespace

bool send_drafts(const CommentContext& ctx) {
    return std::ranges::all_of(ctx.state.threads.entries(), [&](const ThreadEntry& entry) {
        if (!entry.comment) {
            const auto draft = read_draft(ctx.drafts, entry.key);
            return !draft || !draft->has_words() || send_draft(ctx, entry, *draft);
        }
        const CommentId id(entry.key);
        const auto reply = ctx.drafts.find(reply_key(id));
        if (reply == ctx.drafts.end() || is_blank(reply->second)) return true;
        if (!send_reply(ctx, id, reply->second)) return false;
        ctx.drafts.erase(reply);
        return true;
    });
}

void cancel_draft(const CommentContext& ctx, const std::string& key) {
    const auto draft = read_draft(ctx.drafts, key);
    if (draft && draft->has_words()) {
        const std::string& words = is_blank(draft->text) ? draft->replacement.value_or("") : draft->text;
        ctx.actions.push_back(AskToDiscard{words, DiscardDraft{key}});
    } else {
        ctx.drafts.erase(key);
        ctx.state.activate({}, CommentsState::Focus::text);
    }
}

void draft_form(const CommentContext& ctx, const ThreadEntry& entry, bool takes_focus) {
    auto stored = read_draft(ctx.drafts, entry.key);
    if (!stored) return;
    CommentDraft& draft = *stored;
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<CommentWords>();
    bool sends = false;
    bool cancels = false;
    if (draft.replacement) {
        const ui::FieldResult field =
            ui::text_field(ui, words.replacement, *draft.replacement,
                           {.placeholder = words.deletes, .max_lines = max_field_lines, .style = field_style(ui)});
        if (takes_focus) ui.focus(field.id, true);
        sends |= field.submitted;
        ui::gap(ui, ui::space::sm);
    }
    const Phrase hint = draft.replacement                        ? words.why
                        : ctx.state.threads.members().size() > 1 ? words.write_or_mention
                                                                 : words.write;
    sends |= comment_field(ctx, {entry.key, words.comment, hint, takes_focus && !draft.replacement}, draft.text);
    problem_line(ctx, entry.key);
    ui::gap(ui, ui::space::sm);
    bool suggests = false;
    ui.row({.gap = ui::space::xs}, [&] {
        if (!draft.replacement) {
            suggests |= ui::button(ui, words.suggest,
                                   {.kind = ui::ButtonKind::ghost, .small = true, .name = words.suggest_replacement});
        }
        ui.stretch();
        cancels |= ui::button(ui, words.cancel, {.kind = ui::ButtonKind::ghost});
        sends |= ui::button(ui, draft.replacement ? words.suggest : words.comment,
                            {.kind = ui::ButtonKind::primary,
                             .disabled = !draft.has_words() || !ctx.sync.may_comment(),
                             .key = "send"});
    });
    if (ui.measuring()) return;
    if (suggests) {
        draft.replacement = draft.quote;
        ctx.state.activate(entry.key, CommentsState::Focus::field);
    }
    write_draft(ctx.drafts, entry.key, draft);
    if (sends && draft.has_words() && ctx.sync.may_comment()) send_draft(ctx, entry, draft);
    if (cancels) cancel_draft(ctx, entry.key);
}

void reply_form(const CommentContext& ctx, const Comment& comment, bool takes_focus) {
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<CommentWords>();
    const std::string key = reply_key(comment.id);
    const auto stored = ctx.drafts.find(key);
    std::string text = stored == ctx.drafts.end() ? "" : stored->second;
    const bool has_buttons = !is_blank(text);
    bool sends = comment_field(ctx, {key, words.reply, words.reply_hint, takes_focus}, text);
    problem_line(ctx, comment.id);
    if (has_buttons) {
        ui::gap(ui, ui::space::sm);
        ui::dialog_buttons(ui, [&] {
            if (ui::button(ui, words.cancel, {.kind = ui::ButtonKind::ghost}))
                ctx.actions.push_back(AskToDiscard{text, DiscardDraft{key}});
            sends |= ui::button(ui, words.reply, {.kind = ui::ButtonKind::primary, .key = "send"});
        });
    }
    if (ui.measuring()) return;
    if (sends && !is_blank(text) && send_reply(ctx, comment.id, text))
        ctx.state.activate(comment.id, CommentsState::Focus::field);
    text.empty() ? void(ctx.drafts.erase(key)) : void(ctx.drafts[key] = std::move(text));
}

}  // namespace stemma::app
