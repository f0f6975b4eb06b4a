#include <algorithm>
#include <ranges>
#include <span>

#include "base/overloaded.hpp"
#include "features/conversation/conversation.hpp"
#include "features/conversation/words.hpp"
#include "rules/availability.hpp"
#include "session/question.hpp"
#include "text/plain.hpp"
#include "tools/tool_info.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

using markdown::Scale;
using markdown::Syntax;

constexpr std::size_t detail_bytes = 160;

/// One part of a reply. The first place is kept for a summary.
struct Slot {
    const ConversationContext& ctx;
    const MessageId& message_id;
    std::size_t index = 0;
    bool is_growing = false;

    /// A part shows at most two texts; `second` tells them apart.
    [[nodiscard]] markdown::Prose prose(std::string_view text, bool second = false) const {
        const std::size_t part = 2 * index + (second ? 1 : 0);
        return {.key = part_key(message_id, part), .source = {.text = text, .is_growing = is_growing}, .part = part};
    }
    void show(const markdown::Prose& text) const { ctx.view.reader.prose(ctx.ui, text); }
};

struct Section {
    std::string key;
    std::string label;
    ui::Icon icon;
    std::string detail;
    ui::Body beside;  ///< At the end of its line.
};

/// A line that opens to show `body`.
void collapsible(const ConversationContext& ctx, const Section& section, const ui::BodyRef& body) {
    const bool is_open = ctx.view.open_sections.contains(section.key);
    const ui::DisclosureOptions options{.icon = section.icon, .detail = section.detail, .key = section.key};
    bool toggled = false;
    ctx.ui.row({}, [&] {
        ctx.ui.stretch([&] { toggled |= ui::disclosure(ctx.ui, section.label, is_open, options); });
        if (section.beside) section.beside();
    });
    if (toggled) ctx.toggle_section(section.key);
    if (is_open) body();
}

/// Text that is no part of the answer.
void aside(const Slot& slot, std::string_view text, Section section) {
    const markdown::Prose prose = slot.prose(text);
    section.key = prose.key;
    collapsible(slot.ctx, section, [&] { aside_card(slot.ctx, prose); });
}

void reasoning(const Slot& slot, const ReasoningPart& part) {
    if (is_blank(part.text)) return;
    aside(slot, part.text, {.label = std::string(ui::words<ConversationWords>().reasoning), .icon = ui::Icon{"brain"}});
}

/// The last one that was made to find room for this reply, if any was.
void summary(const Slot& slot) {
    const auto& words = ui::words<ConversationWords>();
    const auto newest_first = slot.ctx.session.state.summaries | std::views::reverse;
    const auto made = std::ranges::find(newest_first, slot.message_id, &SummaryRef::message_id);
    if (made == newest_first.end()) return;
    aside(slot, std::get<ConversationSummarised>(slot.ctx.session.event(made->seq).payload).summary,
          {{}, std::string(words.summarised), ui::Icon{"fold-vertical"}, std::string(words.summarised_detail)});
}

/// One argument to a line, with strings as they read rather than as JSON escapes them.
std::string format_arguments(const Json& input) {
    const auto plain = [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : dump_json(value);
    };
    if (!input.is_object() || input.empty()) return plain(input);
    std::string lines;
    for (const auto& [name, value] : input.items()) lines += name + ": " + plain(value) + "\n";
    return lines;
}

/// A button that leads to what a call has changed.
ui::Body lead_to(const ConversationContext& ctx, Phrase label, Action action) {
    return [&ctx, label, action = std::move(action)] {
        if (ui::button(ctx.ui, label, {.kind = ui::ButtonKind::ghost})) ctx.actions.push_back(action);
    };
}

std::string label_of(const ToolLabel& label, const Json& input) {
    const Json& argument = member(input, label.argument);
    std::string shown = excerpt(text_member(input, label.argument), detail_bytes);
    if (!argument.is_string()) {
        const std::string_view separator = ui::words<ConversationWords>().list_separator;
        for (const Json& item : argument) ui::append_item(shown, separator, dump_json(item));
    }
    const char* english = argument.size() == 1 || *label.english_plural == '\0' ? label.english : label.english_plural;
    return ui::format(language() == Language::chinese ? label.chinese : english, {shown});
}

/// A call that changes the person's work says so in their terms. Any other goes by its tool's name.
Section heading_of(const ConversationContext& ctx, const ToolCall& call, const ToolInfo& tool) {
    const auto& words = ui::words<ConversationWords>();
    const auto heading = [&](ui::Icon icon, ui::Body beside) {
        return Section{{},
                       *tool.label.english == '\0' ? call.name : label_of(tool.label, call.input),
                       icon,
                       excerpt(text_member(call.input, tool.label.detail), detail_bytes),
                       std::move(beside)};
    };
    const ui::Body see_cards = lead_to(ctx, words.see_cards, ShowTab{Tab::ideas});
    const Document* document = ctx.session.state.document_at(text_member(call.input, "path"));
    const ui::Body see_document =
        document == nullptr ? ui::Body() : lead_to(ctx, words.see_document, ShowDocument{document->id});
    switch (tool.effect) {
        case ToolEffect::new_ideas: return heading(ui::Icon{"lightbulb"}, see_cards);
        case ToolEffect::existing_ideas: return heading(ui::Icon{"sparkles"}, see_cards);
        case ToolEffect::whole_document: return heading(ui::Icon{"file-text"}, see_document);
        case ToolEffect::part_of_document: return heading(ui::Icon{"file-pen-line"}, see_document);
        case ToolEffect::conversation:
        case ToolEffect::none: break;
    }
    return heading(ui::Icon{"wrench"}, {});
}

void tool_call(const Slot& slot, const ToolPart& part) {
    const auto& words = ui::words<ConversationWords>();
    const ToolInfo tool = find_tool(part.call.name).value_or(ToolInfo{});
    Section section = heading_of(slot.ctx, part.call, tool);
    section.key = slot.prose({}).key;
    if (part.output && part.output->is_error) {
        section.icon = ui::Icon{"circle-alert"};
        section.detail = ui::format(words.tool_failed, {excerpt(part.output->text, detail_bytes)});
        // A card says the cause again, in the person's language.
        if (tool.effect != ToolEffect::existing_ideas) section.beside = nullptr;
    }
    const auto show_code = [&](markdown::Prose prose, Phrase label) {
        prose.source.syntax = Syntax::code;
        prose.code_label = label;
        slot.show(prose);
    };
    collapsible(slot.ctx, section, [&] {
        show_code(slot.prose(format_arguments(part.call.input)), words.tool_input);
        if (part.output) show_code(slot.prose(part.output->text, true), words.tool_output);
    });
}

void question(const Slot& slot, const Question& asked, bool is_last) {
    const ConversationContext& ctx = slot.ctx;
    const bool is_open = is_last && !ctx.sync.read_only && require_idle(ctx.session.state);
    if (slot.index > 1) ui::gap(ctx.ui, 0);
    slot.show(slot.prose(asked.question));
    if (asked.options.empty()) return;
    ui::gap(ctx.ui, 0);
    for (const Question::Option& option : asked.options) {
        if (ui::choice_button(ctx.ui, {option.label, option.description}, !is_open || ctx.awaits_relay)) {
            ctx.submit(SendMessage{.content = option.label, .literal = true});
            if (!ctx.ui.input().touch) ctx.actions.push_back(UiRequest::focus_message);
        }
    }
    if (!is_open) return;
    ui::text(ctx.ui, ui::words<ConversationWords>().own_answer, ui::caption_text);
}

void show_parts(const ConversationContext& ctx, const MessageId& message_id, std::span<const Part> parts, bool is_live,
                bool is_last) {
    summary({ctx, message_id});
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Slot slot{ctx, message_id, index + 1, is_live && index + 1 == parts.size()};
        std::visit(Overloaded{[](const StepStart&) {},
                              [&](const TextPart& part) {
                                  if (!is_blank(part.text)) slot.show(slot.prose(part.text));
                              },
                              [&](const ReasoningPart& part) { reasoning(slot, part); },
                              [&](const ToolPart& part) {
                                  const auto asked = question_in(part);
                                  asked ? question(slot, *asked, is_last) : tool_call(slot, part);
                              }},
                   parts[index]);
    }
}

void article(const ConversationContext& ctx, const MessageId& message_id, const ui::BodyRef& body) {
    const std::string name(ui::words<ConversationWords>().reply);
    ui::region(ctx.ui, name, {.role = "article", .name = name, .selected = ctx.is_marked(message_id)}, body);
}

}  // namespace

void aside_card(const ConversationContext& ctx, markdown::Prose prose) {
    prose.scale = Scale::small;
    prose.color = ui::color::muted;
    ui::card(ctx.ui, ui::quiet_card, [&] { ctx.view.reader.prose(ctx.ui, prose); });
}

void finished_reply(const ConversationContext& ctx, const MessageRef& message, bool is_last) {
    const auto whole = [&] {
        article(ctx, message.id, [&] {
            show_parts(ctx, message.id, ctx.session.reply_of(message).parts, false, is_last);
            if (!ctx.view.reader.wants_only_texts()) reply_footer(ctx, message, is_last);
        });
    };
    if (!message.replaced) return whole();
    const std::string label(ui::words<ConversationWords>().replaced);
    collapsible(ctx, {.key = message.id, .label = label, .icon = ui::Icon{"history"}}, whole);
}

void live_reply(const ConversationContext& ctx) {
    const auto& words = ui::words<ConversationWords>();
    const Turn& turn = *ctx.session.state.running_turn();
    const auto& parts = ctx.session.reply.parts();
    article(ctx, turn.message_id, [&] {
        show_parts(ctx, turn.message_id, parts, true, true);
        // The row keeps the height of the footer that will replace it. Arriving text is its own sign of life.
        ctx.ui.row({.min_height = ctx.ui.control_height()}, [&] {
            if (ctx.sync.is_offline()) return ui::text(ctx.ui, words.cut_off, ui::muted_text);
            if (turn.stopping) return ui::spinner(ctx.ui, words.stopping);
            if (turn.kind == TurnKind::document)
                return ui::spinner(ctx.ui, turn.chapter ? words.writing_chapter : words.writing_document);
            if (parts.empty() || !std::holds_alternative<TextPart>(parts.back())) ui::spinner(ctx.ui, words.working);
        });
    });
}

}  // namespace stemma::app
