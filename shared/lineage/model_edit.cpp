#include "lineage/model_edit.hpp"

#include <algorithm>
#include <unordered_set>

#include "text/plain.hpp"
#include "text/sentences.hpp"
#include "text/word_diff.hpp"

namespace stemma {
namespace {

using Words = std::unordered_set<std::string_view>;

// A rewritten whole strays only so far; comparing with every sentence of a long text would be quadratic.
constexpr std::size_t neighbourhood_bytes = 4096;

std::vector<Words> words_by_sentence(std::string_view text) {
    std::vector<Words> sentences;
    for (const std::string_view sentence : split_sentences(text)) {
        if (is_gap(sentence)) continue;
        const auto words = split_words(sentence);
        std::erase_if(sentences.emplace_back(words.begin(), words.end()), is_blank);
    }
    return sentences;
}

// From 0 to 1: the share of words that `sentence` has in common with the one of `others` that it is most like.
double likeness(const Words& sentence, const std::vector<Words>& others) {
    double best = 0;
    for (const Words& other : others) {
        const auto shared =
            std::ranges::count_if(sentence, [&](std::string_view word) { return other.contains(word); });
        best =
            std::max(best, 2.0 * static_cast<double>(shared) / static_cast<double>(sentence.size() + other.size() + 1));
    }
    return best;
}

// The model was asked for the passage alone. If it gave the surroundings too, in the same or in other words, they
// are cut away. A sentence that is as like the passage as it is like them, such as a refrain, stays.
std::string_view without_surroundings(std::string_view answer, std::string_view body, Passage passage) {
    const std::string_view before = trim(body.substr(0, passage.begin));
    const std::string_view after = trim(body.substr(passage.end));
    if (answer.size() >= before.size() + after.size() && answer.starts_with(before) && answer.ends_with(after)) {
        return trim(answer.substr(before.size(), answer.size() - before.size() - after.size()));
    }

    constexpr double alike = 0.5;
    const std::size_t far =
        whole_characters(before, before.size() - std::min(before.size(), neighbourhood_bytes)).size();
    const auto earlier = words_by_sentence(before.substr(far));
    const auto later = words_by_sentence(whole_characters(after, neighbourhood_bytes));
    const auto own = words_by_sentence(
        whole_characters(body.substr(passage.begin, passage.end - passage.begin), neighbourhood_bytes));
    const char* begin = answer.data();
    const char* end = answer.data() + answer.size();
    for (const std::string_view sentence : split_sentences(answer)) {
        if (is_gap(sentence)) continue;
        const Words words = words_by_sentence(sentence).at(0);
        const double to_beat = std::max(alike, likeness(words, own));
        const double like_earlier = likeness(words, earlier);
        if (likeness(words, later) > std::max(to_beat, like_earlier)) {
            end = sentence.data();
            break;
        }
        if (like_earlier > to_beat) begin = sentence.data() + sentence.size();
    }
    const std::string_view kept = trim({begin, end});
    return kept.empty() && words_by_sentence(answer).size() == 1 ? answer : kept;
}

// What the diff has made of a passage of the old text. Words added just outside it are no part of it.
std::string reworded(const std::vector<DiffRun>& runs, Passage passage) {
    std::string wording;
    std::size_t at = 0;
    bool replaces_a_part = false;
    for (const auto& [fate, text] : runs) {
        if (fate == Fate::added) {
            if (replaces_a_part || (at > passage.begin && at < passage.end)) wording += text;
            continue;
        }
        const std::size_t from = std::clamp(passage.begin, at, at + text.size());
        const std::size_t to = std::clamp(passage.end, at, at + text.size());
        if (fate == Fate::kept) wording += text.substr(from - at, to - from);
        replaces_a_part = fate == Fate::removed && from < to;
        at += text.size();
    }
    return std::string(trim(wording));
}

// `choose` is given each lock that `after` breaks, and what has become of its text. An empty answer drops the lock.
std::vector<std::string> reword_locks(const std::vector<std::string>& locks, const Content& before,
                                      const Content& after, const auto& choose) {
    const std::vector<DiffRun> runs = diff_words(before.body, after.body);
    std::vector<std::string> carried;
    for (const std::string& text : locks) {
        std::string wording = text;
        if (broken_lock({text}, before, after)) {
            const std::size_t begin = before.body.find(text);
            wording = choose(text, text == before.title ? after.title : reworded(runs, {begin, begin + text.size()}));
        }
        if (!wording.empty() && !std::ranges::contains(carried, wording)) carried.push_back(std::move(wording));
    }
    return carried;
}

}  // namespace

std::optional<Passage> find_passage(std::string_view body, std::string_view text, std::size_t hint) {
    const bool is_at_hint = hint <= body.size() && body.substr(hint).starts_with(text);
    const std::size_t begin = is_at_hint ? hint : body.find(text);
    if (begin == std::string_view::npos || is_blank(text)) return std::nullopt;
    // The white space around a selection belongs to the text's shape, not to what is rewritten.
    const std::string_view words = trim(text);
    const std::size_t start = begin + static_cast<std::size_t>(words.data() - text.data());
    return Passage{start, start + words.size()};
}

Result<Content> apply_model_edit(const Content& base, const std::optional<Passage>& passage, const Content& answer) {
    const std::string written = normalize_text(answer.body);
    std::string_view body = trim(written);
    Content edited{is_blank(answer.title) || passage ? base.title : std::string(trim(answer.title)), {}};
    if (passage) {
        const std::string_view before = std::string_view(base.body).substr(0, passage->begin);
        const std::string_view after = std::string_view(base.body).substr(passage->end);
        body = without_surroundings(body, base.body, *passage);
        edited.body.append(before).append(body).append(after);
    } else {
        edited.body =
            body == trim(base.body) ? base.body : std::string(body).append(base.body.ends_with('\n') ? "\n" : "");
    }
    if (body.empty())
        return refuse(Fault::upstream, "empty_edit", "The model returned no text, so nothing was changed.");
    if (edited == base) {
        return refuse(Fault::upstream, "unchanged",
                      "The model returned the text unchanged. Say more exactly what should change.");
    }
    return edited;
}

bool holds(const Content& content, std::string_view text) {
    return content.title == text || content.body.contains(text);
}

std::optional<std::string> broken_lock(const std::vector<std::string>& locks, const Content& before,
                                       const Content& after) {
    for (const std::string& text : locks) {
        const bool title_changed = before.title == text && after.title != text;
        const bool passage_changed = before.title != text && before.body.contains(text) && !after.body.contains(text);
        if (title_changed || passage_changed) return text;
    }
    return std::nullopt;
}

std::vector<std::string> carry_locks(const std::vector<std::string>& locks, const Content& before,
                                     const Content& after) {
    return reword_locks(locks, before, after, [](const std::string&, std::string wording) { return wording; });
}

std::vector<std::string> restore_locks(const std::vector<std::string>& locks, std::vector<std::string> displaced,
                                       const Content& before, const Content& after) {
    std::erase_if(displaced, [&](const std::string& text) { return !holds(after, text) || holds(before, text); });
    auto restored = reword_locks(locks, before, after, [&](const std::string& text, const std::string& wording) {
        // A diff that is run backwards need not find the very same edges.
        const auto found = std::ranges::find_if(displaced, [&](const std::string& each) {
            return !wording.empty() && (each.contains(wording) || wording.contains(each));
        });
        return found == displaced.end() ? text : *found;
    });
    for (std::string& text : displaced) {
        if (!std::ranges::contains(restored, text)) restored.push_back(std::move(text));
    }
    return restored;
}

}  // namespace stemma
