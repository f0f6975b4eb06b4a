#pragma once

#include <array>
#include <string>
#include <vector>

namespace stemma {

enum class CardKind { idea, option, character, place, rule, event };
constexpr auto names_of(CardKind /*unused*/) {
    return std::array{"idea", "option", "character", "place", "rule", "event"};
}

/// Whether cards of this kind make a story's bible.
constexpr bool is_of_bible(CardKind kind) { return kind != CardKind::idea && kind != CardKind::option; }

/// What a person has said of a card, beside its text.
struct CardMarks {
    bool pinned = false;  ///< It reaches every model call.
    CardKind kind = CardKind::idea;
    std::vector<std::string> tags;
    std::vector<std::string> aliases;  ///< Names that it goes by, besides its title.

    void fields(this auto& self, auto& field) {
        field("pinned", self.pinned);
        field("kind", self.kind);
        field("tags", self.tags);
        field("aliases", self.aliases);
    }
    bool operator==(const CardMarks&) const = default;
};

}  // namespace stemma
