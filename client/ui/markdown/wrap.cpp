#include "ui/markdown/wrap.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "markdown/addresses.hpp"
#include "markdown/characters.hpp"

namespace stemma::markdown {
namespace {

/// Text that was measured to fit must still fit when its widths are added in another order.
constexpr float rounding_slack = 0.05F;

bool is_plain_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

class LineFiller {
public:
    LineFiller(const Block& block, const Wrapping& wrapping, const Measurer& measurer)
        : block_(block), wrapping_(wrapping), measurer_(measurer) {}

    Lines fill(Range range) {
        std::size_t next = range.begin;
        run_ = std::ranges::upper_bound(block_.runs, next, {}, [](const Run& each) { return each.range.end; });
        auto inset =
            std::ranges::lower_bound(block_.insets, next, {}, [](const Inset& each) { return each.range.begin; });
        for (; inset != block_.insets.end() && inset->range.end <= range.end; ++inset) {
            if (size_of(*inset).width == 0) continue;
            add_text({next, inset->range.begin});
            next = add_inset(*inset, range.end);
        }
        add_text({next, range.end});
        end_line(range.end);
        return std::move(lines_);
    }

private:
    [[nodiscard]] InsetSize size_of(const Inset& inset) const {
        const auto index = static_cast<std::size_t>(&inset - block_.insets.data());
        return index < wrapping_.insets.size() ? wrapping_.insets[index] : InsetSize{};
    }

    /// Gives the place at which the text goes on.
    std::size_t add_inset(const Inset& inset, std::size_t end) {
        if (inset.kind != Inset::Kind::display_maths) {
            // No line starts with the comma after a formula.
            const Range rest{inset.range.end, end};
            const std::u32string_view closers = U",.;:!?)，。、；：！？）";
            const char32_t next = first_code_point(rest.of(block_.text));
            const std::size_t reach = inset.range.end + (closers.contains(next) ? to_utf8(next).size() : 0);
            add(measure({inset.range.begin, reach}));
            return reach;
        }
        if (lines_.fragments.size() > line_start_) end_line(inset.range.begin);
        add(measure(inset.range));
        is_centred_ = true;
        const std::size_t next = std::min(block_.text.find_first_not_of(" \n", inset.range.end), end);
        if (next < end) end_line(next);
        return next;
    }

    /// It shrinks to fit a line. A formula also follows the size of the text.
    [[nodiscard]] Fragment inset_fragment(const Inset& inset, const Run& run) const {
        constexpr float narrowest_column = 96;
        constexpr float baseline_share = 0.72F;
        const InsetSize size = size_of(inset);
        const float line = measurer_.line_height(wrapping_.face.scale);
        const bool is_picture = inset.kind == Inset::Kind::picture;
        const float room = wrapping_.splits_words ? wrapping_.width : std::max(wrapping_.width, narrowest_column);
        const float scale = std::min(is_picture ? 1 : line / measurer_.line_height(Scale::body), room / size.width);
        const float height = size.height * scale;
        const float bottom =
            is_picture ? std::min(line, (line + height) / 2) : std::round(line * baseline_share) + size.depth * scale;
        return {.range = inset.range,
                .face = wrapping_.face,
                .link = run.link,
                .width = size.width * scale,
                .inset = static_cast<int>(&inset - block_.insets.data()),
                .inset_top = bottom - height,
                .inset_height = height};
    }

    /// Most cells of a table fit on one line, and then the places where it could break do not matter.
    bool add_unbroken(Range range) {
        constexpr std::size_t longest_tried = 100;
        const std::string_view text = range.of(block_.text);
        if (text.size() > longest_tried || text.ends_with(' ') || !is_plain_ascii(text)) return false;
        const Measured whole = measure(range);
        if (x_ + whole.width > wrapping_.width) return false;
        add(whole);
        return true;
    }

    /// Most words go on in the run and on the line of the one before, and only lengthen its fragment.
    bool lengthen_last(Range word, Range spaces) {
        if (word.empty() || lines_.fragments.size() == line_start_ || !wrapping_.insets.empty()) return false;
        Fragment& last = lines_.fragments.back();
        const bool is_inside_run =
            run_ != block_.runs.end() && run_->range.begin < word.begin && spaces.end < run_->range.end;
        if (!is_inside_run || last.range.end != word.begin) return false;
        const float width = width_of(word, last.face);
        if (x_ + width > wrapping_.width + rounding_slack) return false;
        const float gap = spaces.empty() ? 0 : width_of(spaces, last.face);
        last.range.end = spaces.end;
        last.width = last.width + width + gap;
        inked_width_ = x_ + width;
        x_ = inked_width_ + gap;
        return true;
    }

    [[nodiscard]] float width_of(Range part, Face face) const {
        return measurer_.width(ui::JoinedPart(block_.text, part.begin, part.end).text(), face);
    }

    void add_text(Range range) {
        if (range.empty() || add_unbroken(range)) return;
        for (const Range piece : unbreakable_pieces(block_.text, range)) {
            const std::string_view text = piece.of(block_.text);
            const bool ends_line = text.ends_with('\n');
            const Range word{piece.begin, piece.begin + (text.find_last_not_of(" \t\n") + 1)};
            const Range spaces{word.end, piece.end - (ends_line ? 1 : 0)};
            if (!lengthen_last(word, spaces)) {
                add_word(word);
                place(measure(spaces));  // They hang past the end of the line.
            }
            if (ends_line) end_line(piece.end - 1);
        }
    }

    /// Fragments that lie side by side from x = 0.
    struct Measured {
        std::span<const Fragment> fragments;
        float width = 0;
    };

    Measured measure(Range range) {
        scratch_.clear();
        float x = 0;
        if (range.empty()) return {};
        while (run_ != block_.runs.begin() && run_[-1].range.end > range.begin) --run_;
        while (run_ != block_.runs.end() && run_->range.end <= range.begin) ++run_;
        for (auto run = run_; run != block_.runs.end() && run->range.begin < range.end; ++run) {
            const Range part{std::max(range.begin, run->range.begin), std::min(range.end, run->range.end)};
            if (const Inset* inset = inset_at(block_, part.begin); inset != nullptr && size_of(*inset).width > 0) {
                if (part.begin != inset->range.begin) continue;
                scratch_.emplace_back(inset_fragment(*inset, *run)).x = x;
                x += scratch_.back().width;
                continue;
            }
            Face face{.scale = wrapping_.face.scale, .marks = run->marks};
            face.marks.bold |= wrapping_.face.marks.bold;
            const float padding = face.marks.code ? inline_code_padding : 0;
            if (part.begin == run->range.begin) x += padding;
            const float width = width_of(part, face);
            scratch_.push_back({.range = part, .face = face, .link = run->link, .x = x, .width = width});
            x += width + (part.end == run->range.end ? padding : 0);
        }
        return {scratch_, x};
    }

    void add_word(Range word) {
        if (word.empty()) return;
        const Measured whole = measure(word);
        if (!wrapping_.splits_words || whole.width <= wrapping_.width + rounding_slack) return add(whole);
        for (const Range character : graphemes(block_.text, word)) add(measure(character));
    }

    void add(const Measured& text) {
        if (text.fragments.empty()) return;
        if (x_ > 0 && x_ + text.width > wrapping_.width + rounding_slack) end_line(text.fragments.front().range.begin);
        place(text);
        inked_width_ = x_;
    }

    void place(const Measured& text) {
        for (Fragment fragment : text.fragments) {
            fragment.x += x_;
            fragment.y = lines_.height;
            Fragment* last = lines_.fragments.size() > line_start_ ? &lines_.fragments.back() : nullptr;
            if (last != nullptr && last->face == fragment.face && last->link == fragment.link &&
                last->inset == fragment.inset) {
                last->range.end = fragment.range.end;
                last->width += fragment.width;
            } else {
                lines_.fragments.push_back(fragment);
            }
        }
        x_ += text.width;
    }

    /// Sets the last line again, stretch by stretch from the left.
    void reorder_line(const ui::BidiLevels& directions) {
        std::vector<Fragment>& all = lines_.fragments;
        const Range line{all[line_start_].range.begin, all.back().range.end};
        all.resize(line_start_);
        // The word that did not fit is still in there.
        std::vector<Fragment> waiting = std::exchange(scratch_, {});
        float x = directions.starts_right(line.begin) ? inked_width_ - x_ : 0;
        for (const ui::BidiRun& stretch : directions.order(block_.text, line.begin, line.end)) {
            const Measured text = measure({stretch.begin, stretch.end});
            for (Fragment fragment : text.fragments) {
                fragment.leftwards = stretch.leftwards();
                fragment.x = x + (fragment.leftwards ? text.width - fragment.x - fragment.width : fragment.x);
                fragment.y = lines_.height;
                auto after = all.end();
                while (after != all.begin() && after[-1].range.begin > fragment.range.begin) --after;
                all.insert(after, fragment);
            }
            x += text.width;
        }
        scratch_ = std::move(waiting);
    }

    /// Gives the height of the last line.
    float make_room_for_insets() {
        const std::span<Fragment> line = std::span(lines_.fragments).subspan(line_start_);
        float top = 0;
        float bottom = measurer_.line_height(wrapping_.face.scale);
        for (const Fragment& fragment : line) {
            top = std::min(top, std::floor(fragment.inset_top));
            bottom = std::max(bottom, std::ceil(fragment.inset_top + fragment.inset_height));
        }
        for (Fragment& fragment : line) fragment.y -= top;
        return bottom - top;
    }

    void end_line(std::size_t offset) {
        const bool has_directions = wrapping_.directions != nullptr && !wrapping_.directions->all_rightwards();
        if (lines_.fragments.size() == line_start_) {
            lines_.fragments.push_back({.range = {offset, offset}, .face = wrapping_.face, .y = lines_.height});
        } else if (has_directions) {
            reorder_line(*wrapping_.directions);
        }
        const bool starts_right = has_directions && wrapping_.aligns_by_direction &&
                                  wrapping_.directions->starts_right(lines_.fragments[line_start_].range.begin);
        const bool is_centred = std::exchange(is_centred_, false) || wrapping_.alignment == Alignment::center;
        if (starts_right || is_centred || wrapping_.alignment != Alignment::left) {
            const float spare = (wrapping_.width - inked_width_) / (is_centred ? 2.F : 1.F);
            for (Fragment& fragment : std::span(lines_.fragments).subspan(line_start_)) fragment.x += spare;
        }
        lines_.width = std::max(lines_.width, inked_width_);
        lines_.height += make_room_for_insets();
        line_start_ = lines_.fragments.size();
        x_ = inked_width_ = 0;
    }

    const Block& block_;
    const Wrapping& wrapping_;
    const Measurer& measurer_;
    Lines lines_;
    std::vector<Fragment> scratch_;
    std::vector<Run>::const_iterator run_;  ///< Of what was measured last, which is near what comes next.
    std::size_t line_start_ = 0;
    bool is_centred_ = false;
    float x_ = 0;
    float inked_width_ = 0;  ///< The line without its trailing spaces.
};

std::size_t cells_taken(std::string_view character, std::size_t column) {
    constexpr std::size_t tab_stop = 4;
    if (character == "\t") return tab_stop - column % tab_stop;
    const bool is_flag = character >= "\U0001F1E6" && character < "\U0001F200";
    return is_flag || character.contains("\uFE0F") || is_wide(first_code_point(character)) ? 2 : 1;
}

/// The characters of a line, but a phrase that runs leftwards stays whole, so that its letters can join.
std::vector<Range> grid_pieces(std::string_view code, Range line) {
    if (is_plain_ascii(line.of(code))) return {line};
    std::vector<Range> pieces;
    std::size_t phrase_count = 0;  // How many pieces there were when a phrase last grew.
    for (const Range character : graphemes(code, line)) {
        const bool leftwards = ui::may_run_leftwards(character.of(code));
        const std::string_view between =
            phrase_count == 0 ? "" : Range{pieces[phrase_count - 1].end, character.begin}.of(code);
        if (leftwards && phrase_count > 0 && (between.empty() || between == " ")) {
            pieces.resize(phrase_count);
            pieces.back().end = character.end;
        } else {
            pieces.push_back(character);
        }
        if (leftwards) phrase_count = pieces.size();
    }
    return pieces;
}

}  // namespace

ui::BidiLevels directions_of(const Block& block, const Measurer& measurer) {
    if (!ui::may_run_leftwards(block.text)) return {};
    std::string text = block.text;
    if (block.kind == BlockKind::table) {
        for (const Range cell : block.cells) {
            if (cell.end < text.size()) text[cell.end] = '\n';
        }
    }
    for (const Run& run : block.runs) {
        const std::size_t size = run.range.end - run.range.begin;
        if (is_isolated(block, run)) text.replace(run.range.begin, size, size, '*');  // A character with no direction.
    }
    ui::BidiLevels directions = measurer.directions(text);
    for (const Run& run : block.runs) {
        if (is_isolated(block, run)) directions.turn_rightwards(run.range.begin, run.range.end);
    }
    return directions;
}

Lines wrap(const Block& block, Range range, const Wrapping& wrapping, const Measurer& measurer) {
    return LineFiller(block, wrapping, measurer).fill(range);
}

Lines set_on_grid(std::string_view code, const Measurer& measurer) {
    const float cell = measurer.width("0", code_face);
    Lines lines;
    for (std::size_t begin = 0; begin <= code.size();) {
        const Range line{begin, std::min(code.find('\n', begin), code.size())};
        std::size_t column = 0;
        bool extends_last = false;
        // ASCII is in the monospace font and can be drawn in one go. Any other character is placed by itself.
        for (const Range piece : grid_pieces(code, line)) {
            const std::string_view text = piece.of(code);
            const bool is_ascii = is_plain_ascii(text);
            const bool leftwards = !is_ascii && ui::may_run_leftwards(text);
            std::size_t cells = is_ascii ? text.size() : cells_taken(text, column);
            if (leftwards) {
                const float needed = std::ceil(measurer.width(text, code_face) / cell - 0.5F);
                cells = std::max(count_cells(text), static_cast<std::size_t>(std::max(needed, 0.F)));
            }
            if (!is_ascii || !extends_last) {
                lines.fragments.push_back({.range = piece,
                                           .face = code_face,
                                           .x = static_cast<float>(column) * cell,
                                           .y = lines.height,
                                           .leftwards = leftwards});
            }
            lines.fragments.back().range.end = piece.end;
            lines.fragments.back().width += static_cast<float>(cells) * cell;
            column += cells;
            extends_last = is_ascii;
        }
        lines.width = std::max(lines.width, static_cast<float>(column) * cell);
        lines.height += measurer.line_height(code_face.scale);
        begin = line.end + 1;
    }
    return lines;
}

}  // namespace stemma::markdown
