#pragma once

#include <array>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "foundations/lapsed.hpp"
#include "foundations/mentions.hpp"
#include "foundations/writing_context.hpp"

// What each document rests on, and which of that has changed since.
namespace stemma {

struct Foundation {
    enum class Kind { card, decision, standing_decision };
    enum class Change { none, edited, hidden, removed, superseded };

    Kind kind = Kind::card;
    Change change = Change::none;
    /// The document was made from it, names it or uses it. If not, a model merely had it at hand.
    bool is_firm = false;
    std::string label;       ///< A card's title, or what a decision said.
    FoundationState before;  ///< What the document is known to agree with.
    FoundationState now;
    std::string reason;  ///< For which a decision was superseded.
    std::string successor_text;

    /// Whether it is worth telling the person.
    [[nodiscard]] bool is_due() const { return is_firm && change != Change::none; }

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("change", self.change);
        field("firm", self.is_firm);
        field("label", self.label);
        field("before", self.before);
        field("now", self.now);
    }
};
constexpr auto names_of(Foundation::Kind /*unused*/) { return std::array{"card", "decision", "standing_decision"}; }
constexpr auto names_of(Foundation::Change /*unused*/) {
    return std::array{"none", "edited", "hidden", "removed", "superseded"};
}

/// It remembers what it has read, so whoever asks often keeps one for the session.
class FoundationFinder {
public:
    /// Every card that the head rests on, and those of its decisions that have changed.
    [[nodiscard]] std::vector<Foundation> all(const SessionState& state, const Document& document,
                                              const EventReader& log, std::span<const LapsedDecision> lapsed);
    /// Only those that have changed. It reads no text where no card has.
    [[nodiscard]] std::vector<Foundation> changed(const SessionState& state, const Document& document,
                                                  const EventReader& log, std::span<const LapsedDecision> lapsed);
    /// Whether `lapsed` could make a difference for the document.
    [[nodiscard]] bool has_standing_decisions(const SessionState& state, const Document& document,
                                              const EventReader& log);

    /// Call it whenever the state has changed.
    void invalidate() { is_current_ = false; }
    [[nodiscard]] std::size_t bytes_read() const { return mentions_.bytes_read(); }

private:
    class Search;

    Mentions mentions_;
    bool is_current_ = false;
    std::unordered_map<ArtifactId, WritingContext> written_;
};

/// What it said before and says now, to be compared. The second is empty if it is gone with nothing in its place.
struct FoundationTexts {
    std::string before;
    std::string now;
};
[[nodiscard]] FoundationTexts texts_of(const Foundation& foundation, const SessionState& state, const EventReader& log);

}  // namespace stemma
