#pragma once

#include <unordered_map>
#include <vector>

#include "session/state.hpp"

namespace stemma {

/// The cards and decisions that the calls which wrote a document's head were given. An edit leaves most of a text as it
/// was, whatever its model knew, so only writing it anew starts afresh.
class WritingContext {
public:
    struct Item {
        GivenItem item;
        Seq seq = 0;
    };

    /// Brings it up to date. It reads the records again only if the calls are other ones.
    const WritingContext& follow(const SessionState& state, const Document& document, const EventReader& log);

    /// Each thing once, as the earliest call had it.
    [[nodiscard]] const std::vector<Item>& items() const { return items_; }
    [[nodiscard]] bool has_standing_decisions() const;
    /// When the first call that wrote with this record began. One record serves the conversation for as long as it is
    /// given the same things, however they are worded.
    [[nodiscard]] Timestamp time_given(Seq context, const SessionState& state, const EventReader& log) const;

    /// The index of the version in which it was last written whole.
    [[nodiscard]] std::size_t origin() const { return origin_; }
    /// When the call that wrote that was given its context.
    [[nodiscard]] Seq begun() const { return begun_; }
    /// Whether the head has taken anything from the version with that index.
    [[nodiscard]] bool is_taken(std::size_t version) const { return taken_[version]; }

private:
    void read_items(const EventReader& log);

    std::vector<bool> taken_;
    std::size_t origin_ = 0;
    Seq begun_ = 0;
    std::unordered_map<Seq, MessageId> first_reply_;  ///< For each context, the first that wrote with it, if any.
    std::vector<Seq> contexts_;
    std::vector<Seq> replies_;  ///< Of the versions that were written in the conversation.
    std::vector<Item> items_;
};

}  // namespace stemma
