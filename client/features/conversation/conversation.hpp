#pragma once

#include <optional>
#include <set>
#include <string>

#include "features/chapters/chapters.hpp"
#include "features/find/find_bar.hpp"
#include "features/navigation/pane_context.hpp"
#include "ui/while_shown.hpp"

namespace stemma::app {

/// What the conversation remembers between frames, for as long as its session is on screen.
struct ConversationViewState {
    markdown::Reader reader;
    FindBar find;
    ChaptersState chapters;
    std::set<std::string> open_sections;
    Timestamp followed_until = 0;  ///< Of the last command that brought the reader to the end.
    std::optional<Seq> announced_through;
    ArtifactId closing_document;   ///< The one whose "Hand off" was pressed last.
    ArtifactId finishing_chapter;  ///< The one on which the person asked to end the story.
    MessageId marked_message;      ///< The one that the reader has just been brought to.
    double marked_until_ms = 0;
    Seq closing_pressed_at = 0;
    bool focus_closing = false;
    bool is_incomplete = false;  ///< Older messages were still being read from the store.
};

struct ConversationState {
    ui::WhileShown<ConversationViewState> view;
    bool is_forking = false;
};

/// Copies the open session up to a message, and opens the copy.
struct ForkAt {
    MessageId message_id;
    std::string draft;  ///< Waits in the fork's message field.
};

void update(ConversationState& state, UpdateContext& ctx, const Action& action);
/// The open session's topic and phase, as items of a row that is `width` wide.
void conversation_header(ui::Ui& ui, const SyncState& sync, float width, Actions& actions);
/// The open session's messages, or what stands in for them while there are none. `finds` if Ctrl+F is for this pane.
void conversation_view(const PaneContext& ctx, ui::Rect box, ConversationState& state, bool finds,
                       const Document* beside);

/// What each row is drawn with.
struct ConversationContext : PaneContext {
    const OpenSession& session;
    ConversationViewState& view;
    bool awaits_relay = false;  ///< A command is on its way, so a second press would repeat it.
    bool ends_in_feature = true;
    const Document* beside = nullptr;  ///< The one whose blockers the side pane shows, if any.

    /// For a message's `Node::selected`.
    [[nodiscard]] std::optional<bool> is_marked(const MessageId& message_id) const {
        return view.marked_message == message_id ? std::optional(true) : std::nullopt;
    }
    void toggle_section(const std::string& key) const {
        if (view.open_sections.erase(key) == 0) view.open_sections.insert(key);
        // Following the end would push a long section's first lines out of sight.
        view.reader.list().hold_position();
        ui.request_frame();
    }
};

/// Names one of a message's texts, to the reader and among the open sections.
[[nodiscard]] inline std::string part_key(const MessageId& message_id, std::size_t part) {
    return message_id + " " + std::to_string(part);
}

/// A person's message in the conversation, or in the queue behind the running turn.
void sent_message(const ConversationContext& ctx, const MessageRef& message);
/// A person's message that the relay has not taken.
void outgoing_message(const ConversationContext& ctx, const Outgoing& outgoing);

/// Only the conversation's last message can be retried or answered.
void finished_reply(const ConversationContext& ctx, const MessageRef& message, bool is_last);
/// Copy, retry, regenerate and fork; how the reply ended, and what it cost.
void reply_footer(const ConversationContext& ctx, const MessageRef& message, bool is_last);
void live_reply(const ConversationContext& ctx);

/// Text that is no part of what was said: small and muted, on a card.
void aside_card(const ConversationContext& ctx, markdown::Prose prose);

void fork_button(const ConversationContext& ctx, const MessageId& message_id, bool quiet);

/// With `has_step`, the closing sequence's step stands below it.
void document_card(const ConversationContext& ctx, const Document& document, bool has_step = false);
/// All but the closing sequence's document, and but chapters, which have a list of their own.
[[nodiscard]] std::vector<const Document*> other_documents(const ConversationContext& ctx);
/// The document that is being closed, and the step that it has reached.
void closing_sequence(const ConversationContext& ctx);
/// As its button does. There must be a document.
void begin_closing(const ConversationContext& ctx);

}  // namespace stemma::app
