#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "comments/thread.hpp"
#include "features/navigation/pane_context.hpp"
#include "features/versions/marked_text.hpp"

namespace stemma::app {

/// A thread, or a comment that has not been sent, and where it stands.
struct ThreadEntry {
    std::string key;                     ///< The comment's id, or the draft's key.
    std::optional<std::size_t> comment;  ///< Its index among the artifact's. Missing for a draft.
    AnchorPlace place;
    bool is_resolved = false;

    /// Whether the text shows where it is.
    [[nodiscard]] bool is_marked() const {
        return !is_resolved && place.passage && place.passage->begin != place.passage->end;
    }
};

/// In the order of the text, after those that are detached. They are placed in the head, or in a text that was
/// `typed` over it.
[[nodiscard]] std::vector<ThreadEntry> place_threads(const PaneContext& ctx, const Artifact& artifact,
                                                     const VersionText* typed = nullptr);
/// "Comment by bo: Why ten?"
[[nodiscard]] std::string name_of(const OpenSession& open, const Artifact& artifact, const ThreadEntry& entry);

/// Whole, and cut short for a thread that is not the active one.
struct ThreadPassage {
    MarkedText whole;
    std::optional<MarkedText> brief;  ///< Missing if the whole is short.
};

/// A thread, ready to be drawn.
struct ThreadText {
    CommentThread thread;
    std::string name;
    std::vector<ThreadPassage> messages;
    ThreadPassage suggestion;
    ThreadPassage answer;
    std::size_t answered_in = 0;  ///< A version's number, if there is one.
    bool is_answered_by_agent = false;
    std::size_t applied_in = 0;
    /// Of its card while that is brief, so that a frame need not measure it.
    struct {
        float width = 0;
        bool has_quote = false;
        float height = 0;
    } measured;
};

/// One artifact's threads. They are worked out again only when the session or the drafts have changed, and a thread is
/// read only once it is shown.
class Threads {
public:
    /// `typed_id` names the text on screen, whose `content` is read only if it is not the head's.
    void refresh(const PaneContext& ctx, const Artifact& artifact, const VersionId& typed_id, const Content& content);

    [[nodiscard]] const std::vector<ThreadEntry>& entries() const { return entries_; }
    [[nodiscard]] const ThreadEntry* find(const std::string& key) const;
    [[nodiscard]] ThreadText& text_of(const OpenSession& open, const Artifact& artifact, const ThreadEntry& entry);
    /// Grows when the entries change.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    /// Drafts count too.
    [[nodiscard]] std::size_t open_count() const { return open_count_; }
    [[nodiscard]] bool has_marked() const { return has_marked_; }
    /// Those that Send takes.
    [[nodiscard]] const std::vector<CommentId>& sendable() const { return sendable_; }
    [[nodiscard]] bool is_sent(const CommentId& id) const { return std::ranges::contains(sent_, id); }
    /// Who can be mentioned.
    [[nodiscard]] const std::vector<std::string>& members() const { return members_; }

private:
    struct Stamp {
        std::uint64_t revision = 0;
        VersionId typed_id;
        MemberRole role = MemberRole::viewer;
        bool touch = false;
        std::size_t outgoing = 0;
        std::vector<std::string> drafts;

        bool operator==(const Stamp&) const = default;
    };

    void find_sendable(const SyncState& sync, const Artifact& artifact);

    std::optional<Stamp> stamp_;
    std::uint64_t generation_ = 0;
    std::vector<ThreadEntry> entries_;
    std::unordered_map<std::string, std::size_t> indexes_;
    std::unordered_map<std::string, ThreadText> texts_;
    std::size_t open_count_ = 0;
    bool has_marked_ = false;
    std::vector<CommentId> sent_;  ///< With the model, or on their way to it.
    std::vector<CommentId> sendable_;
    std::vector<std::string> members_;
};

}  // namespace stemma::app
