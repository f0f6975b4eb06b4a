#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "provenance/builder.hpp"
#include "session/state.hpp"

// "Why is this here?" A list that is empty means that the log records nothing.
namespace stemma {

/// What one turn or one comparison settled. A decision has the words and the kind that it had at the time.
struct WhyChoice {
    std::vector<ProvenanceNode> decisions;
    std::optional<ProvenanceNode> question;  ///< The one that the turn's message answered by taking an option.
    std::vector<ProvenanceNode> options;     ///< That one, and those that it rejected.
};

/// A card, a document or a file that the model had before it.
struct WhyReading {
    std::string label;  ///< A title, or a file's path.
    VersionRef version;
    std::size_t line = 0;
    bool is_earlier = false;  ///< A file that was read in an earlier turn.
    MessageId reply_id;       ///< In which it was read. Empty if it was given.
};

enum class WhyRole : std::uint8_t {
    wrote,
    put_back,  ///< The next step has the sentence at the same place.
    carried,   ///< The next step has it in a card or a document that this one was made from.
};
constexpr auto names_of(WhyRole /*unused*/) { return std::array{"wrote", "put_back", "carried"}; }

/// A version that brought the sentence in.
struct WhyStep {
    ProvenanceNode version;
    WhyRole role = WhyRole::wrote;
    std::string replaced;
    std::vector<ProvenanceNode> asked_by;  ///< Comments, findings, sign-offs, messages and requests.
    std::vector<WhyChoice> in_turn;        ///< What the turn that wrote it settled.
    std::vector<WhyChoice> standing;       ///< What stood by then. Those that share words with the sentence come first.
    std::vector<WhyReading> read;
};

struct WhyAnswer {
    std::string sentence;
    std::optional<Passage> passage;  ///< Missing for the title.
    std::vector<WhyStep> steps;      ///< The first is the version that the Authors view names.
};

/// `builder` has had the same events as `state`.
struct WhySources {
    const SessionState& state;
    const ProvenanceBuilder& builder;
    const EventReader& log;
};

/// About the sentence at `offset` in the version's body. Without an offset, or a sentence, about its title.
[[nodiscard]] WhyAnswer explain_sentence(const WhySources& sources, const Artifact& artifact, const Version& version,
                                         std::optional<std::size_t> offset);

[[nodiscard]] Json why_to_json(const WhyAnswer& answer);

}  // namespace stemma
