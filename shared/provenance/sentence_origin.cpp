#include "provenance/sentence_origin.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "provenance/unwrapped.hpp"
#include "text/diff.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Whether a sentence may run on from the line before `lines`, or into the one after them.
bool may_be_wrapped(std::string_view text, Passage lines) {
    const auto wraps_at = [&](std::size_t at) {
        return wraps_onto(lines_holding(text, {at, at}).of(text), lines_holding(text, {at + 1, at + 1}).of(text));
    };
    return (lines.begin > 0 && wraps_at(lines.begin - 1)) || (lines.end < text.size() && wraps_at(lines.end));
}

/// Where `sentence` first stands as a whole one in some lines of `text`, or runs into them.
std::optional<Passage> first_whole(std::string_view text, Passage lines, std::string_view sentence) {
    const bool is_wrapped = sentence.contains('\n');
    const std::size_t reach = is_wrapped ? sentence.size() : 0;
    const std::string_view searched = text.substr(0, lines.end + reach);
    for (std::size_t at = searched.find(sentence, lines.begin - std::min(lines.begin, reach)); at != nowhere;) {
        const Passage line = lines_holding(text, {at, at + reach});
        // Only the lines next to it can make it a part of a longer one.
        const Passage near = may_be_wrapped(text, line)
                                 ? lines_holding(text, {line.begin - std::min(line.begin, 1UZ), line.end + 1})
                                 : line;
        for (const Passage piece : Unwrapped(near.of(text)).sentences()) {
            if (piece.of(near.of(text)) == sentence) return Passage{near.begin + piece.begin, near.begin + piece.end};
        }
        at = searched.find(sentence, line.end + 1);
    }
    return std::nullopt;
}

std::size_t copies_in(std::string_view text, std::string_view sentence) {
    std::size_t count = 0;
    for (std::size_t at = text.find(sentence); at != nowhere; at = text.find(sentence, at + 1)) ++count;
    return count;
}

/// The body of one version after another, from child to parent. Each stored splice is read once, and undone in place.
class BodyRewinder {
public:
    BodyRewinder(const VersionGraph& graph, std::size_t version, const VersionReader& read)
        : graph_(graph), read_(read) {
        load(version);
    }

    [[nodiscard]] std::size_t version() const { return version_; }
    [[nodiscard]] const std::string& body() const { return body_; }

    /// The whole lines that differ between a version and its first parent.
    struct Step {
        Passage in_child;
        Passage in_parent;
        std::string child_lines;

        /// For a place in the child that lies outside those lines.
        [[nodiscard]] std::size_t shifted(std::size_t offset) const {
            return offset < in_child.begin ? offset : offset - in_child.end + in_parent.end;
        }
    };

    Step to_first_parent() {
        const std::size_t parent = graph_.versions()[version_].parents.front();
        std::string child;
        Splice back;
        const bool is_spliced = !undoings_.empty();
        if (is_spliced) {
            back = std::move(undoings_.back());
            undoings_.pop_back();
        } else {
            child = std::move(body_);
            load(parent);
            back = common_ends(child, body_);
        }
        const std::string_view before = is_spliced ? body_ : child;
        const Passage lines = lines_holding(before, {back.keep_start, before.size() - back.keep_end});
        const std::size_t after_lines = before.size() - lines.end;
        Step step{.in_child = lines, .child_lines = std::string(lines.of(before))};
        if (is_spliced) apply_splice(body_, back);
        step.in_parent = {lines.begin, body_.size() - after_lines};
        version_ = parent;
        return step;
    }

    void load(std::size_t version) {
        std::vector<Splice> splices;
        const Version* source = &graph_.versions()[version];
        for (; source->splice_depth > 0; source = &graph_.versions()[source->parents.front()])
            splices.push_back(read_(source->seq).splice.value_or(Splice{}));
        body_ = read_(source->seq).body;
        for (Splice& splice : splices | std::views::reverse) {
            std::string removed = body_.substr(splice.keep_start, body_.size() - splice.keep_start - splice.keep_end);
            apply_splice(body_, splice);
            splice.middle = std::move(removed);
        }
        std::ranges::reverse(splices);
        undoings_ = std::move(splices);
        version_ = version;
    }

private:
    static Splice common_ends(std::string_view one, std::string_view other) {
        Splice ends = splice_between(one, other);
        ends.middle.clear();
        return ends;
    }

    const VersionGraph& graph_;
    const VersionReader& read_;
    std::size_t version_ = 0;
    std::string body_;
    std::vector<Splice> undoings_;  ///< The last leads to the first parent. None if this version is stored whole.
};

/// Where a parent has the sentence or, if it has not, what it has in its place.
struct Counterpart {
    Passage passage;
    bool is_same = false;
};

/// By comparing both texts whole, as `trace_authorship` does.
Counterpart compare_whole(std::string_view parent, std::string_view child, Passage sentence) {
    const std::vector<Change> changes = diff_sentences(parent, child);
    Passage replaced;
    std::size_t child_done = 0;
    for (const Change& change : changes) {
        const std::size_t begin = child_done + change.begin - replaced.end;
        if (begin > sentence.begin) break;
        child_done = begin + change.text.size();
        replaced = change.place();
    }
    if (sentence.begin >= child_done) {
        const std::size_t begin = replaced.end + sentence.begin - child_done;
        return {{begin, begin + sentence.end - sentence.begin}, true};
    }
    for (const Change& change : changes) {
        for (const std::string_view piece : split_sentences(change.place().of(parent))) {
            if (piece == sentence.of(child)) return {place_of(piece, parent), true};
        }
    }
    return {replaced, false};
}

/// To wrap a sentence anew is not to write it.
Counterpart counterpart_in(std::string_view parent, std::string_view child, Passage sentence) {
    const Unwrapped before(parent);
    const Unwrapped after(child);
    const Counterpart found = compare_whole(before.text(), after.text(), after.from_source(sentence));
    return {before.to_source(found.passage), found.is_same};
}

class SentenceWalk {
public:
    SentenceWalk(const VersionGraph& graph, SentencePlace start, const VersionReader& read)
        : graph_(graph),
          read_(read),
          text_(graph, start.version, read),
          place_(start.passage),
          sentence_(place_.of(text_.body())),
          copies_(copies_in(text_.body(), sentence_)) {}

    SentenceOrigin origin() && {
        while (has_parent()) {
            const std::size_t child = text_.version();
            const BodyRewinder::Step step = text_.to_first_parent();
            if (follow_quickly(step)) continue;
            std::string body = text_.body();
            body.replace(step.in_parent.begin, step.in_parent.end - step.in_parent.begin, step.child_lines);
            const Counterpart first = counterpart_in(text_.body(), body, place_);
            if (first.is_same) {
                settle_at(first.passage);
            } else if (!follow_merge(child, body)) {
                const Unwrapped parent(text_.body());
                SentenceOrigin origin{{child, place_},
                                      std::string(trim(parent.from_source(first.passage).of(parent.text())))};
                origin.earlier = last_at(first.passage);
                return origin;
            }
        }
        return {{text_.version(), place_}};
    }

private:
    [[nodiscard]] bool has_parent() const { return !graph_.versions()[text_.version()].parents.empty(); }

    void settle_at(Passage place) {
        place_ = place;
        sentence_ = place.of(text_.body());
        copies_ = copies_in(text_.body(), sentence_);
    }

    /// For a sentence on several lines, of which an edit may have changed only some.
    bool follow_wrapped(const BodyRewinder::Step& step) {
        if (place_.end + 1 < step.in_child.begin || place_.begin > step.in_child.end) {
            place_ = {step.shifted(place_.begin), step.shifted(place_.begin) + sentence_.size()};
            return true;
        }
        const bool is_unique = copies_in(step.child_lines, sentence_) == 1 && copies_in(text_.body(), sentence_) == 1;
        const auto moved = is_unique ? first_whole(text_.body(), step.in_parent, sentence_) : std::nullopt;
        place_ = moved.value_or(place_);
        return moved.has_value();
    }

    /// Needs no comparison if the edit was elsewhere and left the sentence's copies as many, or moved its only one.
    bool follow_quickly(const BodyRewinder::Step& step) {
        if (sentence_.contains('\n')) return follow_wrapped(step);
        const std::size_t in_child = copies_in(step.child_lines, sentence_);
        const std::size_t in_parent = copies_in(step.in_parent.of(text_.body()), sentence_);
        const bool was_unique = std::exchange(copies_, copies_ - in_child + in_parent) == 1;
        const bool is_apart = place_.end < step.in_child.begin || place_.begin > step.in_child.end;
        if (in_child == in_parent && (in_child == 0 || is_apart)) {
            const std::size_t begin = step.shifted(place_.begin);
            place_ = {begin, begin + sentence_.size()};
            return true;
        }
        const auto moved =
            was_unique && copies_ == 1 ? first_whole(text_.body(), step.in_parent, sentence_) : std::nullopt;
        place_ = moved.value_or(place_);
        return moved.has_value();
    }

    bool follow_merge(std::size_t child, std::string_view body) {
        for (const std::size_t parent : graph_.versions()[child].parents | std::views::drop(1)) {
            const std::string other = read_content(graph_, graph_.versions()[parent], read_).body;
            const Counterpart found = counterpart_in(other, body, place_);
            if (!found.is_same) continue;
            text_.load(parent);
            settle_at(found.passage);
            return true;
        }
        return false;
    }

    /// Follows the place at which the sentence was written, for an edit that had taken it away from there.
    std::optional<SentencePlace> last_at(Passage gap) {
        // A sentence's own line break lies between the place where it is put back and the one that it left.
        constexpr std::size_t reach = 2;
        while (has_parent()) {
            const BodyRewinder::Step step = text_.to_first_parent();
            if (gap.end + reach < step.in_child.begin || gap.begin > step.in_child.end + reach) {
                gap = {step.shifted(gap.begin), step.shifted(gap.end)};
                continue;
            }
            const auto found = step.child_lines.contains(sentence_)
                                   ? std::nullopt
                                   : first_whole(text_.body(), step.in_parent, sentence_);
            if (found) return SentencePlace{text_.version(), *found};
            gap = {std::min(gap.begin, step.in_parent.begin),
                   gap.end > step.in_child.end ? step.shifted(gap.end) : step.in_parent.end};
        }
        return std::nullopt;
    }

    const VersionGraph& graph_;
    const VersionReader& read_;
    BodyRewinder text_;
    Passage place_;
    std::string sentence_;
    std::size_t copies_;  ///< Of the sentence's bytes, in the body that has been reached.
};

std::string_view without_marks(std::string_view sentence) {
    const std::size_t digits = std::min(sentence.find_first_not_of("0123456789"), sentence.size());
    if (digits > 0 && starts_with_any(sentence.substr(digits), {". ", ") "})) sentence.remove_prefix(digits + 1);
    return sentence.substr(std::min(sentence.find_first_not_of("-*+># \t"), sentence.size()));
}

}  // namespace

std::optional<Passage> sentence_at(std::string_view text, std::size_t offset) {
    const std::size_t last = text.find_last_not_of(" \t\r\n");
    if (last == nowhere) return std::nullopt;
    const Unwrapped whole(text);
    const std::size_t at = whole.from_source(std::min(text.find_first_not_of(" \t\r\n", offset), last));
    for (const std::string_view piece : split_sentences(lines_holding(whole.text(), {at, at}).of(whole.text()))) {
        if (place_of(piece, whole.text()).holds(at)) return whole.to_source(place_of(piece, whole.text()));
    }
    return std::nullopt;
}

std::optional<Passage> find_sentence(std::string_view text, std::string_view sentence) {
    const std::string words = one_line(without_marks(sentence));
    if (words.empty()) return std::nullopt;
    for (const Passage place : Unwrapped(text).sentences()) {
        if (one_line(without_marks(place.of(text))) == words) return place;
    }
    return std::nullopt;
}

SentenceOrigin trace_sentence(const VersionGraph& graph, SentencePlace start, const VersionReader& read) {
    return SentenceWalk(graph, start, read).origin();
}

}  // namespace stemma
