#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "lineage/graph.hpp"
#include "text/passage.hpp"

// One sentence's way back through the versions of its text. A step costs as much as what that version changed.
namespace stemma {

/// A sentence in one version's body.
struct SentencePlace {
    std::size_t version = 0;  ///< An index in the graph.
    Passage passage;
};

struct SentenceOrigin {
    SentencePlace written;  ///< Where it got its wording. The version is the one that `trace_authorship` names.
    std::string replaced;   ///< What the first parent had in its place. Empty if it was added.
    /// If that version only put it back where it had been, as an undo does: the last one that had it before.
    std::optional<SentencePlace> earlier;
};

/// The sentence that holds `offset`, or else the next or the last. Nothing if the text has none.
[[nodiscard]] std::optional<Passage> sentence_at(std::string_view text, std::size_t offset);

/// The same sentence in another text, whatever list, quote or heading marks stand before either.
[[nodiscard]] std::optional<Passage> find_sentence(std::string_view text, std::string_view sentence);

/// `start.passage` is one that `sentence_at` gives.
[[nodiscard]] SentenceOrigin trace_sentence(const VersionGraph& graph, SentencePlace start, const VersionReader& read);

}  // namespace stemma
