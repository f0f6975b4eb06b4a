#include "references/mending.hpp"

#include <algorithm>
#include <vector>

#include "compare/word_diff.hpp"
#include "references/status.hpp"
#include "text/diff.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

bool is_mending(std::string_view first, const Change& change, std::span<const Passage> wrong) {
    const std::string_view old_text = change.place().of(first);
    const auto is_concerned = [&](std::string_view piece) {
        const Passage sentence = place_of(piece, first);
        return is_gap(piece) || std::ranges::any_of(wrong, [&](Passage place) { return place.overlaps(sentence); });
    };
    if (std::ranges::all_of(split_sentences(old_text), is_gap) ||
        !std::ranges::all_of(split_sentences(old_text), is_concerned))
        return false;
    std::size_t kept = 0;
    for (const DiffRun& run : diff_words(old_text, change.text)) kept += run.op == DiffOp::kept ? run.text.size() : 0;
    std::size_t named = 0;
    for (const Passage place : wrong) named += place.overlaps(change.place()) ? place.end - place.begin : 0;
    // Two thirds of the words around the references must stay.
    return kept > 0 && 3 * kept + 2 * named >= 2 * old_text.size();
}

}  // namespace

bool looks_wrong(const ResolvedReference& reference) {
    return is_wrong(reference, true) && (reference.status != ReferenceStatus::absent || reference.suggestion);
}

bool is_plainly_wrong(const ResolvedReference& reference) {
    return looks_wrong(reference) && (reference.reason != MismatchReason::no_such_member || reference.suggestion);
}

std::string take_mendings(std::string_view first, std::string_view second, std::span<const Passage> wrong) {
    std::vector<Change> changes = diff_sentences(first, second);
    std::erase_if(changes, [&](const Change& change) { return !is_mending(first, change, wrong); });
    return apply_changes(first, changes);
}

}  // namespace stemma
