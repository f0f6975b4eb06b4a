#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "context/card_names.hpp"
#include "mcp/tool.hpp"

namespace stemma {

/// A card, a chapter or the text under review.
struct CanonText {
    EvidenceOrigin origin;
    VersionId version_id;
    std::size_t number = 0;  ///< On the board, or in the manuscript.
    std::string title;
    std::string path;  ///< Of a card, its title.
    std::string text;
};

/// Part of a prompt or a tool's answer, and the ids of the texts that it quotes.
struct CanonExcerpt {
    std::string text;
    std::vector<std::string> ids;
};

/// What a story is checked against, as a design is against code: its cards, and the chapters before the reviewed text.
/// It is a copy, so that a review sees one state of them and holds no lock.
class Canon {
public:
    Canon(const SessionState& state, const Document& reviewed, const VersionId& version_id, const EventReader& log);

    [[nodiscard]] bool is_empty() const { return texts_.empty(); }
    /// The cards, and then the chapters.
    [[nodiscard]] const std::vector<CanonText>& texts() const { return texts_; }
    [[nodiscard]] const CanonText& reviewed() const { return reviewed_; }

    /// Those that a model may mean by a path, a title, an alias or a number, the likeliest first.
    [[nodiscard]] std::vector<const CanonText*> meant_by(std::string_view name) const;

    /// What earlier chapters say of the cards that `text` names. Each card has its turn: first with its last mention,
    /// then with its first, then with the others from the end.
    [[nodiscard]] CanonExcerpt passages_for(std::string_view text, std::size_t max_bytes) const;

    [[nodiscard]] static std::vector<ToolSpec> tools();
    [[nodiscard]] Result<CanonExcerpt> answer(const ToolCall& call) const;
    /// What a call reads or looks for, and whether it is a search.
    [[nodiscard]] static std::pair<std::string, bool> subject_of(const ToolCall& call);

    [[nodiscard]] std::vector<std::string> rules_among(std::vector<std::string> card_ids) const;

    /// For a verdict whose reviewer was shown something of these.
    [[nodiscard]] StoryCheck check_of(std::span<const std::string> ids) const;

private:
    explicit Canon(const std::vector<ReadCard>& cards);

    [[nodiscard]] Result<CanonExcerpt> read(const std::string& name, std::size_t part) const;
    [[nodiscard]] CanonExcerpt search(const std::string& words) const;

    CardNames names_;
    std::size_t card_count_ = 0;
    std::set<std::string> rule_ids_;
    std::vector<CanonText> texts_;
    CanonText reviewed_;
};

}  // namespace stemma
