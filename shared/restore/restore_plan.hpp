#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "session/command.hpp"

// A browser's copy of a log, as the items that put its work back into a relay that has lost part of it. Verdicts,
// skips, sign-offs, handoffs and the relay's own bookkeeping make no item.
namespace stemma {

struct RestoreItem {
    CommandId id;   ///< The same from every browser, so that the item is taken once.
    Cursor origin;  ///< A log that has this event has not lost the item.

    /// What an ordinary command can do again...
    std::optional<CommandPayload> request;
    /// ...or else: a version; a move of a head; a document; a collection and its ideas; a comment or a reply to one; a
    /// waiting message; or a reply, after the messages that it answers and the start of its turn.
    std::vector<Event> events;

    AnyId previous;                  ///< The head before the move, or the reply before this one.
    bool is_last_move = false;       ///< Of that artifact's head.
    std::vector<std::string> locks;  ///< The texts that were locked when the head moved.
    Fingerprint last_text;           ///< Of a document: the `text_id` of its last head, by which its file is known.
};

[[nodiscard]] inline Fingerprint text_id(std::string_view text) { return derive_id(text, "text"); }

struct RestorePlan {
    bool is_private = false;
    std::string author;
    std::string playbook;
    std::vector<RestoreItem> items;
};

/// `log` must be one that a relay gave out, from its first event.
[[nodiscard]] RestorePlan restore_plan(std::span<const Event> log);

/// Whether the item adds a version to this artifact or moves its head.
[[nodiscard]] bool changes_text_of(const RestoreItem& item, const ArtifactId& artifact_id);

[[nodiscard]] Json restore_item_to_json(const RestoreItem& item);
[[nodiscard]] Result<RestoreItem> restore_item_from_json(const Json& json);

}  // namespace stemma
