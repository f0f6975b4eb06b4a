#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "lineage/version.hpp"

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

// A label is a tag or an alias.
inline constexpr std::size_t max_card_labels = 20;
inline constexpr std::size_t max_card_label_bytes = 100;

/// Equal for names that differ only in spacing or in the case of ASCII letters.
[[nodiscard]] std::string label_key(std::string_view name);
/// Each on one line, without blanks and repeats. It stops at the first that is one too many.
[[nodiscard]] std::vector<std::string> tidy_labels(const std::vector<std::string>& labels);
[[nodiscard]] Result<> check_labels(const std::vector<std::string>& labels);
/// From what a person types, with commas between.
[[nodiscard]] std::vector<std::string> split_labels(std::string_view typed);

using ProposalId = TypedId<struct ProposalTag>;

inline constexpr std::size_t max_proposals = 500;
inline constexpr std::size_t max_proposal_bytes = 4000;
/// Names the first version of a card that was accepted.
inline constexpr std::string_view proposed_card_transform = "llm_propose_cards";

/// A card that a model found in a document. No model call is given it until a person has accepted it.
struct CardProposal {
    ProposalId id;
    CardKind kind = CardKind::character;
    std::string title;
    std::vector<std::string> aliases;
    std::string body;
    VersionRef source;
    std::string model;

    void fields(this auto& self, auto& field) {
        field("id", self.id);
        field("kind", self.kind);
        field("title", self.title);
        field("aliases", self.aliases);
        field("body", self.body);
        field("source", self.source);
        field("model", self.model);
    }
    bool operator==(const CardProposal&) const = default;
};

}  // namespace stemma
