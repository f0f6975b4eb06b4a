#include "lineage/omissions.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "lineage/intent.hpp"
#include "markdown/formatting.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

constexpr std::size_t long_passage_bytes = 200;
constexpr std::size_t stub_bytes = 32;

/// Sections are often renumbered.
std::string heading_key(const Section& section) {
    const std::string key = ascii_lower(without_formatting(section.heading));
    const std::size_t words = key.find_first_not_of("#0123456789. ");
    return words == key.npos ? key : key.substr(words);
}

/// From its heading to the next of any level.
Passage own_text(const std::vector<Section>& sections, std::size_t index) {
    return {sections[index].body, index + 1 < sections.size() ? sections[index + 1].begin : sections[index].end};
}

using Sentences = std::unordered_set<std::string>;

Sentences sentences_of(std::string_view text) {
    Sentences sentences;
    for (const std::string_view sentence : split_sentences(text)) sentences.insert(without_formatting(sentence));
    return sentences;
}

/// The bytes of those sentences of `text` that `others` lacks.
std::size_t bytes_beyond(std::string_view text, const Sentences& others) {
    std::size_t bytes = 0;
    for (const std::string_view sentence : split_sentences(text)) {
        if (has_words(sentence) && !others.contains(without_formatting(sentence))) bytes += sentence.size();
    }
    return bytes;
}

/// An answer is judged by its shape. One that keeps much of the text word for word was meant to keep all that the
/// request did not concern. One that keeps next to nothing is a new text, which only must not be too little.
class OmissionFinder {
public:
    using Missing = std::optional<std::string_view>;

    OmissionFinder(const Alignment& alignment, const Outline& before, const Outline& after, const EditScope& scope)
        : alignment_(alignment),
          before_(before),
          after_(after),
          scope_(scope),
          intent_(intent_of(scope.request)),
          kept_(sentences_of(alignment.after())) {
        // A definition may go once nothing refers to it. Any other has been put back.
        for (const Definition& definition : before.definitions) kept_.merge(sentences_of(old_text(definition.place)));
        free_commented_sentences();
        const std::string request = ascii_lower(without_formatting(scope.request));
        for (const Section& section : before.sections) {
            const std::string key = heading_key(section);
            const bool is_inside_one = !named_.empty() && named_.back().holds(section.begin);
            if (!is_title(section) && !is_inside_one && key.size() > 1 && request.contains(key))
                named_.push_back({section.begin, section.end});
        }
        match_headings();
    }

    [[nodiscard]] Missing find() const {
        const Missing by_hand = missing_hand_work();
        if (by_hand || !trim(alignment_.before()).contains('\n')) return by_hand;
        if (!is_new_text()) return missing_section().or_else([&] { return missing_passage(); });
        if (keeps_its_headings()) return missing_section();
        if (intent_.rewrites || may_shrink(0)) return std::nullopt;
        const bool is_too_little = 2 * trim(alignment_.after()).size() < trim(alignment_.before()).size();
        for (std::size_t index = 0; index < matches_.size(); ++index) {
            const Section& section = before_.sections[index];
            const bool must_be_there = is_too_little || lies_in(scope_.by_hand, section.begin);
            if (must_be_there && !is_title(section) && !matches_[index] && !may_go(section)) return section.heading;
        }
        return is_too_little && matches_.size() < 2 ? missing_passage() : std::nullopt;
    }

private:
    [[nodiscard]] std::string_view old_text(Passage place) const { return place.of(alignment_.before()); }
    [[nodiscard]] std::size_t lost_bytes(Passage place) const { return bytes_beyond(old_text(place), kept_); }

    void free_commented_sentences() {
        if (scope_.commented.empty()) return;
        for (const std::string_view sentence : split_sentences(alignment_.before())) {
            const Passage place = place_of(sentence, alignment_.before());
            if (std::ranges::any_of(scope_.commented, [&](Passage each) { return each.overlaps(place); }))
                kept_.insert(without_formatting(sentence));
        }
    }

    /// It names the whole document, and so nothing in particular.
    [[nodiscard]] bool is_title(const Section& section) const {
        return &section == before_.sections.data() && section.level == 1;
    }

    [[nodiscard]] bool is_new_text() const {
        std::size_t headings = 0;
        for (const Section& section : after_.sections) headings += section.body - section.begin;
        const std::size_t written = bytes_beyond(alignment_.after(), sentences_of(alignment_.before()));
        return 4 * written > 3 * (bytes_beyond(alignment_.after(), {}) - std::min(headings, written));
    }

    [[nodiscard]] bool keeps_its_headings() const {
        const auto kept = static_cast<std::size_t>(
            std::ranges::count_if(matches_, [](const auto& match) { return match.has_value(); }));
        return kept >= 2 && 2 * kept > matches_.size();
    }

    [[nodiscard]] bool may_shrink(std::size_t offset) const {
        const bool is_wanted = (intent_.shrinks || intent_.rewrites) && !intent_.is_narrow;
        return scope_.replaced.holds(offset) ? !intent_.only_adds
                                             : is_wanted && (named_.empty() || lies_in(named_, offset));
    }

    [[nodiscard]] bool may_go(const Section& section) const {
        if (!intent_.shrinks || intent_.is_narrow) return false;
        return named_.empty() ? intent_.is_about_a_section : lies_in(named_, section.begin);
    }

    void match_headings() {
        std::unordered_map<std::string, std::vector<std::size_t>> places;
        for (std::size_t index = after_.sections.size(); index-- > 0;)
            places[heading_key(after_.sections[index])].push_back(index);
        for (const Section& section : before_.sections) {
            std::vector<std::size_t>& left = places[heading_key(section)];
            matches_.push_back(left.empty() ? std::nullopt : std::optional(left.back()));
            if (!left.empty()) left.pop_back();
        }
    }

    [[nodiscard]] Missing missing_section() const {
        std::vector<bool> is_taken(after_.sections.size());
        for (const auto& match : matches_) {
            if (match) is_taken[*match] = true;
        }
        for (std::size_t index = 0, next = 0; index < matches_.size(); ++index) {
            const Section& section = before_.sections[index];
            const Passage own = own_text(before_.sections, index);
            // A new heading in its very place has renamed it, if that could have been asked for.
            const bool may_be_renamed =
                is_title(section) || intent_.rewrites || lies_in(named_, section.begin) || is_blank(old_text(own));
            std::optional<std::size_t> match = matches_[index];
            if (!match && may_be_renamed && next < is_taken.size() && !is_taken[next]) match = next;
            if (match) next = *match + 1;
            if (has_gone(own, match) && !may_go(section)) return section.heading;
        }
        return std::nullopt;
    }

    [[nodiscard]] bool has_gone(Passage own, std::optional<std::size_t> match) const {
        const std::size_t size = bytes_beyond(old_text(own), {});
        const std::size_t lost = lost_bytes(own);
        if (!match) return 2 * lost > size || size == 0;
        if (2 * lost <= size) return false;
        const Section& kept = after_.sections[*match];
        const std::size_t left = trim(Passage{kept.body, kept.end}.of(alignment_.after())).size();
        // A few words for all that it said, while the edit itself is elsewhere, stand for "as before".
        const bool is_stub = left <= stub_bytes && 2 * left < size && lost == size && !lies_in(named_, own.begin) &&
                             !may_shrink(own.begin) && has_change_outside(own);
        return left == 0 || is_stub;
    }

    [[nodiscard]] bool has_change_outside(Passage place) const {
        const std::vector<AlignedChange>& changes = alignment_.changes();
        return changes.front().end < place.begin || changes.back().begin > place.end || scope_.asks_for_nothing;
    }

    /// A table or a block of code that is gone whole, while none has come in its stead.
    [[nodiscard]] Missing missing_block() const {
        for (const auto blocks : {&Outline::tables, &Outline::code}) {
            if ((after_.*blocks).size() >= (before_.*blocks).size() || (intent_.is_about_a_block && !intent_.only_adds))
                continue;
            for (const Passage block : before_.*blocks) {
                if (3 * lost_bytes(block) > block.end - block.begin && !may_shrink(block.begin)) return old_text(block);
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Missing missing_passage() const {
        if (const Missing block = missing_block()) return block;
        for (const AlignedChange& change : alignment_.changes()) {
            const Passage place = place_of(trim(old_text(change.place())), alignment_.before());
            if (change.kind == AlignedChange::Kind::formatting || !drops(place, trim(change.text))) continue;
            if (!may_shrink(place.begin) || !may_shrink(place.end - 1)) return old_text(place);
        }
        return std::nullopt;
    }

    /// Whether `added` is too little to be a rewording of what stood there.
    [[nodiscard]] bool drops(Passage place, std::string_view added) const {
        const std::size_t lost = lost_bytes(place);
        if (lost == 0) return false;
        const std::string_view before = alignment_.before();
        const std::string_view removed = old_text(place);
        const std::size_t previous = place.begin == 0 ? before.npos : before.find_last_not_of(" \t", place.begin - 1);
        const bool is_a_line = (previous == before.npos || before[previous] == '\n') &&
                               (place.end == before.size() || before[place.end] == '\n');
        const bool has_a_line = is_a_line || removed.contains('\n');
        if (added.empty()) return has_a_line;
        const bool breaks_off = removed.starts_with(added) && ends_sentence(removed) && !ends_sentence(added);
        return breaks_off ||
               (has_a_line && 3 * added.size() < lost && (lost >= long_passage_bytes || removed.contains("\n\n")));
    }

    [[nodiscard]] Missing missing_hand_work() const {
        if (!scope_.asks_for_nothing) return std::nullopt;
        for (const Passage place : scope_.by_hand) {
            for (const std::string_view sentence : split_sentences(old_text(place))) {
                if (bytes_beyond(sentence, kept_) > 0 && !alignment_.after().contains(sentence)) return sentence;
            }
        }
        return std::nullopt;
    }

    const Alignment& alignment_;
    const Outline& before_;
    const Outline& after_;
    const EditScope& scope_;
    Intent intent_;
    Sentences kept_;
    std::vector<Passage> named_;                       ///< The sections that the request names.
    std::vector<std::optional<std::size_t>> matches_;  ///< For each old section, the new one with its heading.
};

}  // namespace

std::optional<std::string_view> find_omission(const Alignment& alignment, const Outline& before, const Outline& after,
                                              const EditScope& scope) {
    return OmissionFinder(alignment, before, after, scope).find();
}

}  // namespace stemma
