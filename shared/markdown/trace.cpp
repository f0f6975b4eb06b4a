#include "markdown/trace.hpp"

#include <algorithm>
#include <utility>

#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "text/byte_set.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

/// From offsets in what md4c read to those in the source.
class Shifts {
public:
    Shifts(std::string_view source, std::string_view read) : source_(source), read_(read) {
        static constexpr ByteSet line_ends("\n\r");
        std::size_t begin = source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        note(0, begin);
        for (const Range line : lines_of(read)) {
            const std::size_t end = std::min(line_ends.find_in(source, begin), source.size());
            note(line.begin, begin);
            if (line.end - line.begin != end - begin) follow(line, begin);
            begin = std::min(source.size(), end + (source.substr(end).starts_with("\r\n") ? 2 : 1));
        }
        if (read.ends_with('\n')) note(read.size(), source.size());
    }

    [[nodiscard]] std::size_t in_source(std::size_t offset) const {
        const Shift& shift = std::ranges::upper_bound(shifts_, offset, {}, &Shift::read)[-1];
        return std::min(source_.size(), shift.source + offset - shift.read);
    }

private:
    struct Shift {
        std::size_t read = 0;
        std::size_t source = 0;
    };

    void note(std::size_t read, std::size_t source) {
        if (shifts_.empty() || shifts_.back().source + read != source + shifts_.back().read)
            shifts_.push_back({read, source});
    }

    void follow(Range line, std::size_t in_source) {
        for (std::size_t at = line.begin; at < line.end && in_source <= source_.size();) {
            const std::size_t plain =
                std::min(Range{at, line.end}.of(read_).find(formula_start.front()), line.end - at);
            const std::string_view letter = read_.substr(at, disguise_size);
            if (plain > 0) {
                at += plain;
                in_source += plain;
            } else if (is_disguise(letter) && !source_.substr(in_source).starts_with(letter)) {
                note(at += disguise_size, in_source += undisguised(letter).size());
            } else {
                ++at;
                ++in_source;
            }
        }
    }

    std::string_view source_;
    std::string_view read_;
    std::vector<Shift> shifts_;
};

/// Puts pieces in order, and gives each what md4c hands over apart from it: an indent, or an escape's backslash.
class PieceList {
public:
    explicit PieceList(std::string_view source) : source_(source) {}

    void add(SourceMap::Piece piece, const Block& block) {
        piece.shown.end = std::min(piece.shown.end, block.text.size());
        const SourceMap::Piece last = pieces.empty() ? SourceMap::Piece{} : pieces.back();
        if (piece.shown.empty() || piece.source.begin >= piece.source.end || piece.source.begin < last.source.end)
            return;
        const auto follows = [&](char byte) {
            return piece.source.begin > last.source.end && source_[piece.source.begin - 1] == byte;
        };
        const std::size_t free_from = last.block == piece.block ? last.shown.end : 0;
        const auto has_indent = [&] {
            return follows(' ') && piece.shown.begin > free_from && block.text[piece.shown.begin - 1] == ' ';
        };
        const bool takes_indent = has_indent() && piece.shown.of(block.text) == piece.source.of(source_);
        while (takes_indent && has_indent()) {
            --piece.shown.begin;
            --piece.source.begin;
        }
        if (piece.source.end - piece.source.begin == 1 && follows('\\')) --piece.source.begin;
        pieces.push_back(piece);
    }

    std::vector<SourceMap::Piece> pieces;

private:
    std::string_view source_;
};

/// After the address or the label that may follow a link's text, which ends at `at`.
std::size_t end_of_link(std::string_view source, std::size_t at) {
    constexpr std::size_t longest_target = 4000;
    const std::string_view rest = source.substr(at, longest_target);
    if (!rest.starts_with("](") && !rest.starts_with("][")) return at + (rest.starts_with(']') ? 1 : 0);
    const char closer = rest[1] == '(' ? ')' : ']';
    for (std::size_t index = 1, depth = 0; index < rest.size(); ++index) {
        if (rest[index] == rest[1]) ++depth;
        if (rest[index] == closer && --depth == 0) return at + index + 1;
        if (rest[index] == '\\') ++index;
    }
    return at + 1;
}

Passage with_markup(std::string_view source, Passage text, Trace::Markup markup) {
    const auto widen = [&](std::string_view openers, std::string_view closers) {
        const bool is_between = text.begin > 0 && text.end < source.size() &&
                                openers.contains(source[text.begin - 1]) && closers.contains(source[text.end]);
        if (is_between) text = {text.begin - 1, text.end + 1};
        return is_between;
    };
    switch (markup) {
        case Trace::Markup::double_emphasis: widen("*_~", "*_~"); [[fallthrough]];
        case Trace::Markup::emphasis: widen("*_~", "*_~"); break;
        case Trace::Markup::code:
            widen(" ", " ");
            for (bool more = true; more;) more = widen("`", "`");
            break;
        case Trace::Markup::link:
            if (!widen("[", "]")) {
                widen("<", ">");
                break;
            }
            text.end = end_of_link(source, text.end - 1);
            if (source.substr(0, text.begin).ends_with('!')) --text.begin;
            break;
    }
    return text;
}

}  // namespace

void Trace::close(Markup markup) {
    if (open_.back() < pieces_.size()) enclosed_.push_back({markup, open_.back(), pieces_.size()});
    open_.pop_back();
}

SourceMap Trace::map(std::string_view source, std::string_view read, std::span<const Block> blocks) const {
    const Shifts shifts(source, read);
    PieceList list(source);
    std::vector<Passage> places;
    places.reserve(pieces_.size());
    list.pieces.reserve(pieces_.size());
    for (SourceMap::Piece piece : pieces_) {
        piece.source = {shifts.in_source(piece.source.begin), shifts.in_source(piece.source.end)};
        const std::size_t count = list.pieces.size();
        if (piece.block < blocks.size()) list.add(piece, blocks[piece.block]);
        places.push_back(list.pieces.size() > count ? list.pieces.back().source : piece.source);
    }

    // The inner ones close first, and widen the pieces at their ends for those around them.
    std::vector<Passage> widened = places;
    std::vector<SourceMap::Enclosure> enclosures;
    enclosures.reserve(enclosed_.size());
    for (const auto& [markup, first, end] : enclosed_) {
        const Passage outer = with_markup(source, {widened[first].begin, widened[end - 1].end}, markup);
        widened[first].begin = outer.begin;
        widened[end - 1].end = outer.end;
        enclosures.push_back({{places[first].begin, places[end - 1].end}, outer});
    }
    std::vector<SourceMap::Task> tasks = tasks_;
    for (SourceMap::Task& task : tasks) task.offset = shifts.in_source(task.offset);
    return {std::move(list.pieces), std::move(enclosures), std::move(tasks)};
}

}  // namespace stemma::markdown
