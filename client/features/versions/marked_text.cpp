#include "features/versions/marked_text.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include "compare/word_diff.hpp"
#include "features/versions/words.hpp"
#include "markdown/characters.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"
#include "ui/bidi_text.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t max_paragraph_bytes = 3000;
constexpr std::size_t context_bytes = 80;
constexpr std::size_t min_collapsed_sentences = 4;

/// As much of a line as fills `room`, up to a place where it could wrap.
std::string_view fitting(std::string_view line, std::size_t room) {
    if (line.size() <= room) return line;
    const markdown::Range range{0, whole_characters(line, room).size()};
    auto pieces = markdown::unbreakable_pieces(line, range);
    if (pieces.size() < 2) pieces = markdown::graphemes(line, range);
    return line.substr(0, pieces.size() < 2 ? range.end : pieces.back().begin);
}

void paint_mark(ui::Painter& paint, ui::Rect line, const Mark& mark) {
    if (!mark.color) return;
    paint.fill(line.inset(0, 1), mark.color->faded(0.14F), 2);
    const float foot = line.bottom() - 3;
    if (mark.line == Mark::Line::through) paint.fill({line.x, line.center().y, line.width, 1}, *mark.color);
    if (mark.line == Mark::Line::under) paint.fill({line.x, foot, line.width, 2}, *mark.color);
    if (mark.line != Mark::Line::dotted) return;
    constexpr float pitch = 5;
    for (int dot = 0; dot < static_cast<int>(line.width / pitch); ++dot)
        paint.fill({line.x + 1 + pitch * static_cast<float>(dot), foot, 2, 2}, *mark.color);
}

void paint_fragment(ui::Ui& ui, const ui::BidiText::Piece& piece, const Paragraph::Run& run,
                    const ui::TextStyle& style) {
    const auto& [text, box, leftwards] = piece;
    if (run.is_tag) {
        constexpr ui::TextStyle small = ui::type::caption.with_weight(600);
        const ui::Color color = run.mark.color.value_or(ui::color::muted);
        const ui::Point middle = box.center();
        ui.paint().fill(box.inset(0, 1), color.faded(0.14F), 2);
        ui.paint().text({middle.x - ui.fonts().measure(small, text) / 2, box.y}, small, color, text);
        return;
    }
    paint_mark(ui.paint(), box, run.mark);
    const bool is_struck = run.mark.line == Mark::Line::through;
    ui.paint().run({box.x, box.y}, style, is_struck ? ui::color::danger : ui::color::text, text, leftwards);
}

}  // namespace

Mark removed_mark() { return {ui::color::danger, Mark::Line::through, "deletion"}; }
Mark added_mark() { return {ui::color::success, Mark::Line::under, "insertion"}; }

Paragraph& MarkedText::open_paragraph() {
    if (!is_open_ || paragraphs_.back().text.size() > max_paragraph_bytes) paragraphs_.push_back({.place = size_});
    is_open_ = true;
    return paragraphs_.back();
}

void MarkedText::add_within_line(std::string_view text, const Mark& mark) {
    while (!text.empty()) {
        Paragraph& paragraph = open_paragraph();
        const std::string_view part = fitting(text, max_paragraph_bytes);
        paragraph.text += part;
        paragraph.runs.push_back({paragraph.text.size(), mark});
        size_ += part.size();
        text.remove_prefix(part.size());
        is_open_ = text.empty();
    }
}

void MarkedText::add(std::string_view text, const Mark& mark) {
    // A change of line breaks alone would otherwise leave nothing to see.
    const bool shows_breaks = mark.color && is_blank(text);
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        add_within_line(text.substr(0, end), mark);
        if (shows_breaks) add_within_line("¶", mark);
        if (!is_open_) open_paragraph();
        is_open_ = false;
        ++size_;
    }
    add_within_line(text, mark);
}

void MarkedText::add_tag(std::string_view tag, const Mark& mark) {
    Paragraph& paragraph = open_paragraph();
    // The word joiner keeps it on the line of what it labels.
    paragraph.text.append(tag).append("\u2060");
    paragraph.runs.push_back({paragraph.text.size(), mark, true});
    size_ += tag.size();
}

void MarkedText::add_heading(std::string_view text) {
    is_open_ = false;
    const std::size_t first = paragraphs_.size();
    add(text);
    for (std::size_t index = first; index < paragraphs_.size(); ++index) paragraphs_[index].is_title = true;
    is_open_ = false;
}

void MarkedText::end_title() {
    for (Paragraph& paragraph : paragraphs_) paragraph.is_title = true;
    is_open_ = false;
}

void MarkedText::add_collapsed(std::string_view text, bool follows_change, bool precedes_change) {
    const std::vector<std::string_view> pieces = split_sentences(text);
    const auto offset_of = [&](std::string_view piece) { return static_cast<std::size_t>(piece.data() - text.data()); };
    const auto first = std::ranges::find_if(pieces, [&](std::string_view piece) {
        return !is_gap(piece) && (!follows_change || offset_of(piece) >= context_bytes);
    });
    const auto last = std::find_if(first, pieces.end(), [&](std::string_view piece) {
        return precedes_change && !is_gap(piece) && offset_of(piece) + piece.size() + context_bytes > text.size();
    });
    const auto sentences = static_cast<std::size_t>(std::count_if(first, last, std::not_fn(is_gap)));
    if (sentences < min_collapsed_sentences) return add(text);

    const std::size_t begin = offset_of(*first);
    const std::size_t end = last == pieces.end() ? text.size() : offset_of(*last);
    add(text.substr(0, begin));
    paragraphs_.push_back(
        {.text = std::string(text.substr(begin, end - begin)), .place = size_, .collapsed_sentences = sentences});
    size_ += end - begin;
    is_open_ = false;
    add(text.substr(end));
}

void MarkedText::add_comparison(std::string_view before, std::string_view after, Collapse collapse) {
    const std::vector<DiffRun> runs = diff_words(before, after);
    for (const DiffRun& run : runs) {
        if (run.op != DiffOp::kept) {
            // A thin space keeps the old word from running into the new.
            if (is_open_ && paragraphs_.back().runs.back().mark == removed_mark()) add("\u2009");
            add(run.text, run.op == DiffOp::added ? added_mark() : removed_mark());
        } else if (collapse == Collapse::unchanged) {
            add_collapsed(run.text, &run != &runs.front(), &run != &runs.back());
        } else {
            add(run.text);
        }
    }
}

void MarkedText::expand(std::size_t index) {
    MarkedText hidden;
    hidden.size_ = paragraphs_.at(index).place;
    hidden.add(paragraphs_[index].text);
    const auto at = paragraphs_.erase(paragraphs_.begin() + static_cast<std::ptrdiff_t>(index));
    paragraphs_.insert(at, std::move_iterator(hidden.paragraphs_.begin()),
                       std::move_iterator(hidden.paragraphs_.end()));
}

void show_paragraph(ui::Ui& ui, const Paragraph& paragraph, const ui::TextStyle& body_style) {
    if (paragraph.text.empty()) return void(ui.place({0, ui::space::md}));
    const ui::TextStyle& style = paragraph.is_title ? ui::type::heading : body_style;
    const std::string_view text = paragraph.text;
    const float width = ui.available_width();
    const auto lines = ui.fonts().wrap(style, text, width);
    const float below = paragraph.is_title ? ui::space::sm : 0;
    const ui::Rect box = ui.place({width, static_cast<float>(lines.size()) * style.line_height + below});
    if (ui.measuring()) return;

    const auto start_of = [&](std::size_t line) {
        return line < lines.size() ? static_cast<std::size_t>(lines[line].data() - text.data()) : text.size();
    };
    const ui::BidiText bidi(ui.fonts(), style, text);
    ui.node("paragraph", {.role = "paragraph", .box = box}, [&] {
        std::size_t line = 0;
        std::size_t done = 0;
        ui::Rect strip{box.x, box.y, width, style.line_height};
        for (const Paragraph::Run& run : paragraph.runs) {
            const std::string_view whole = text.substr(done, run.end - done);
            std::optional<ui::Rect> covered;
            while (done < run.end) {
                for (; done >= start_of(line + 1); ++line) strip.y += style.line_height;
                const std::string_view part = text.substr(done, std::min(run.end, start_of(line + 1)) - done);
                for (const ui::BidiText::Piece& piece : bidi.place(strip, lines[line], part)) {
                    paint_fragment(ui, piece, run, style);
                    covered = covered ? ui::Rect{box.x, covered->y, width, strip.bottom() - covered->y} : piece.box;
                }
                done += part.size();
            }
            if (run.is_tag) continue;
            ui.node("run", {.role = std::string(run.mark.role),
                            .name = run.mark.name,
                            .text = std::string(whole),
                            .box = covered.value_or(box),
                            .style = style,
                            .tooltip = run.mark.name,
                            .clips = true});
        }
    });
}

void show_sample(ui::Ui& ui, std::string_view text, const Mark& mark) {
    constexpr ui::TextStyle style = ui::type::small;
    const ui::Rect box = ui.place({std::ceil(ui.fonts().measure(style, text)), style.line_height});
    paint_fragment(ui, {text, box}, {.mark = mark}, style);
    ui.node("sample", {.text = std::string(text), .box = box, .style = style, .clips = true});
}

bool paragraph_or_collapsed(ui::Ui& ui, const Paragraph& paragraph) {
    if (paragraph.collapsed_sentences == 0) {
        show_paragraph(ui, paragraph);
        return false;
    }
    return ui::disclosure(ui, ui::format(ui::words<VersionWords>().show_unchanged, {paragraph.collapsed_sentences}),
                          false);
}

}  // namespace stemma::app
