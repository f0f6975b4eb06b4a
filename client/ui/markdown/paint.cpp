#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "markdown/page.hpp"
#include "ui/markdown/box_drawing.hpp"
#include "ui/markdown/faces.hpp"
#include "ui/markdown/shown_block.hpp"

namespace stemma::markdown {
namespace {

namespace color = ui::color;

/// The part of a fragment's `box` that shows `range`.
ui::Rect part_of(ui::Ui& ui, const Block& block, const Fragment& fragment, ui::Rect box, Range range) {
    const FontMeasurer measurer(ui.fonts());
    const float from = x_of(block, fragment, range.begin, measurer);
    const float to = x_of(block, fragment, range.end, measurer);
    return {box.x + std::min(from, to) - fragment.x, box.y, std::abs(to - from), box.height};
}

struct AlertLook {
    ui::Color color;
    ui::Icon icon;
};

AlertLook look_of(Alert alert) {
    constexpr std::array<AlertLook, 6> looks{{{color::divider, {}},
                                              {color::accent, ui::Icon{"info"}},
                                              {color::success, ui::Icon{"lightbulb"}},
                                              {color::plum, ui::Icon{"message-square-warning"}},
                                              {color::warning, ui::Icon{"triangle-alert"}},
                                              {color::danger, ui::Icon{"octagon-alert"}}}};
    return looks.at(std::to_underlying(alert));
}

bool overlap(Range one, Range other) { return std::max(one.begin, other.begin) < std::min(one.end, other.end); }

void paint_marks(ui::Ui& ui, const ShownBlock& shown, const Fragment& fragment, ui::Rect box) {
    const float under =
        fragment.inset != no_inset ? box.bottom() : box.center().y + style_of(fragment.face).size * 0.5F + 1;
    for (const ShownMark& mark : shown.marks) {
        if (!overlap(mark.range, fragment.range)) continue;
        const MarkLook& look = mark.look;
        const ui::Color ink = ui::tone_color(look.tone);
        // The warning tone is brown in the light theme, which makes a dirty tint.
        const ui::Color tint = look.tone == ui::Tone::warning ? color::match.faded(0.7F) : ink.faded(0.15F);
        const ui::Rect part = part_of(ui, shown.block, fragment, box, mark.range);
        if (look.tinted || mark.is_active)
            ui.paint().fill(part.inset(0, 1), tint.faded(look.tinted && mark.is_active ? 2.2F : 1));
        if (look.struck) ui.paint().fill({part.x, part.center().y + 1, part.width, 1}, ink);
        if (look.underline == Underline::wavy) {
            ui.paint().wave({part.x, under}, part.width, ink);
        } else if (look.underline == Underline::plain) {
            ui.paint().fill({part.x, under, part.width, mark.is_active ? 2.F : 1.F}, ink);
        } else if (look.underline == Underline::dotted) {
            constexpr float pitch = 4;
            for (int dot = 0; pitch * static_cast<float>(dot) < part.width; ++dot)
                ui.paint().fill({part.x + pitch * static_cast<float>(dot), under, pitch / 2, 1}, ink);
        } else if (look.underline == Underline::faint) {
            ui.paint().fill({part.x, under, part.width, 1}, ink.faded(0.4F));
        } else if (look.is_link) {
            ui.paint().fill({part.x, under - 1, part.width, 1}, color::accent.faded(0.45F));
        }
    }
}

void paint_code(ui::Ui& ui, const ShownBlock& shown, const Fragment& fragment, ui::Rect box) {
    const std::string_view text = fragment.range.of(shown.block.text);
    if (text.empty() || text == "\t") return;
    auto token = std::ranges::upper_bound(shown.tokens, fragment.range.begin, {},
                                          [](const Token& candidate) { return candidate.range.end; });
    const auto ink = [&] { return token == shown.tokens.end() ? shown.color : color_of(token->kind, shown.color); };
    if (static_cast<unsigned char>(text.back()) > '~') {
        const std::vector<ui::Rect> strokes = box_drawing_strokes(text, box);
        for (const ui::Rect stroke : strokes) ui.paint().fill(stroke, ink());
        if (!strokes.empty()) return;
        const float spare = box.width - ui.fonts().measure(ui::type::code, text);
        ui.paint().text({box.x + (fragment.leftwards ? spare : spare / 2), box.y}, ui::type::code, ink(), text);
        return;
    }
    for (std::size_t begin = fragment.range.begin; begin < fragment.range.end;) {
        const bool has_token = token != shown.tokens.end();
        const Range part{begin, has_token ? std::min(token->range.end, fragment.range.end) : fragment.range.end};
        box.x += ui.paint().text({box.x, box.y}, ui::type::code, ink(), part.of(shown.block.text));
        begin = part.end;
        if (has_token) ++token;
    }
}

void paint_task_box(ui::Ui& ui, ui::Point center, bool is_done) {
    ui.paint().icon(center, is_done ? ui::Icon{"square-check"} : ui::Icon{"square"},
                    is_done ? color::success : color::muted);
}

void paint_prose(ui::Ui& ui, const ShownBlock& shown, const Fragment& fragment, ui::Rect box) {
    const ui::TextStyle style = style_of(fragment.face);
    if (fragment.face.marks.code) box.y += 1;  // Onto the baseline of the larger text around it.
    if (fragment.face.marks.raised) box.y -= ui::space::xs;
    const bool is_link = fragment.link != no_link;
    const ui::Color ink = is_link ? color::accent : shown.color;
    std::size_t written = fragment.range.begin;
    if (const auto is_done = written < numbered_box.end ? is_numbered_task_done(shown.block) : std::nullopt) {
        if (written == 0) paint_task_box(ui, part_of(ui, shown.block, fragment, box, numbered_box).center(), *is_done);
        written = numbered_box.end;
    }
    const auto write_to = [&](std::size_t end, ui::Color part_ink) {
        if (end <= written) return;
        const float x = part_of(ui, shown.block, fragment, box, {written, end}).x;
        const ui::JoinedPart part(shown.block.text, std::exchange(written, end), end);
        ui.paint().run({x, box.y}, style, part_ink, part.text(), fragment.leftwards);
    };
    for (const ShownMark& mark : shown.marks) {
        if (!mark.look.is_link || !overlap(mark.range, fragment.range)) continue;
        write_to(mark.range.begin, ink);
        write_to(std::min(mark.range.end, fragment.range.end), color::accent);
    }
    write_to(fragment.range.end, ink);
    if (is_link && !fragment.face.marks.raised)
        ui.paint().fill({box.x, box.center().y + style.size * 0.5F, box.width, 1}, ink.faded(0.45F));
    if (fragment.face.marks.struck) ui.paint().fill({box.x, box.center().y + 1, box.width, 1}, ink);
}

void paint_inset(ui::Ui& ui, const ShownBlock& shown, const Fragment& fragment, ui::Rect box) {
    const auto index = static_cast<std::size_t>(fragment.inset);
    const bool is_picture = shown.block.insets[index].kind == Inset::Kind::picture;
    if (shown.insets != nullptr) shown.insets->paint(ui, index, box, is_picture ? color::paper : shown.color);
}

void paint_selection(ui::Ui& ui, const ShownBlock& shown, const Fragment& fragment, ui::Rect box) {
    const Range selected = *shown.selected;
    const Range range = fragment.range;
    // An empty line counts as its line break, so that it shows that it is taken.
    if (selected.end <= range.begin || selected.begin >= std::max(range.end, range.begin + 1)) return;
    ui::Rect taken = part_of(ui, shown.block, fragment, box, selected);
    if (range.empty()) taken.width = ui::space::xs;
    if (fragment.face.marks.code && selected.begin < range.begin && selected.end > range.end)
        taken = taken.inset(-inline_code_padding, 0);
    ui.paint().fill(taken, color::accent.faded(0.28F));
}

/// The current match also has an outline, and is in the mirror.
void paint_matches(ui::Ui& ui, const ShownBlock& shown, const Fragment& fragment, ui::Rect box) {
    for (auto match = std::ranges::upper_bound(shown.matches, fragment.range.begin, {}, &Range::end);
         match != shown.matches.end() && match->begin < fragment.range.end; ++match) {
        const ui::Rect mark = part_of(ui, shown.block, fragment, box, *match).inset(0, 1);
        ui.paint().fill(mark, color::match, 2);
        if (*match != shown.current_match) continue;
        ui.paint().stroke(mark.inset(-2, -1), color::warning, ui::radius::code, 2);
        if (match->begin >= fragment.range.begin)
            ui.node("match",
                    {.role = "mark", .text = std::string(match->of(shown.block.text)), .box = mark, .clips = true});
    }
}

/// The left edge of something `width` wide that stands `gap` before the start of a block.
float in_margin(const ShownBlock& shown, float gap, float width) {
    return shown.layout.starts_right ? shown.box.right() + gap : shown.box.x - gap - width;
}

void paint_marker(ui::Ui& ui, const ShownBlock& shown) {
    const Nesting& nesting = shown.block.nesting;
    const bool is_prose = shown.block.kind == BlockKind::paragraph || shown.block.kind == BlockKind::heading;
    const ui::TextStyle style =
        is_prose ? style_of({.scale = shown.layout.fragments.front().face.scale}) : ui::type::body;
    const float top = shown.box.y + marker_drop(shown);
    const ui::Point center{in_margin(shown, 15, 0), top + style.line_height / 2};
    const auto write = [&](const std::string& marker, const ui::TextStyle& font, float gap) {
        ui.paint().text({in_margin(shown, gap, ui.fonts().measure(font, marker)), top}, font, color::muted, marker);
    };
    switch (nesting.marker) {
        case Marker::bullet: return write(nesting.depth % 2 == 1 ? "•" : "–", style.with_weight(700), ui::space::md);
        case Marker::number: {
            const std::string number = std::to_string(nesting.number);
            return write(shown.layout.starts_right ? "." + number : number + ".", style, 6);
        }
        case Marker::open_task:
        case Marker::done_task: return paint_task_box(ui, center, nesting.marker == Marker::done_task);
        case Marker::none: return;
    }
}

}  // namespace

float marker_drop(const ShownBlock& shown) {
    if (shown.block.insets.empty() || shown.block.kind != BlockKind::paragraph) return 0;
    return shown.block.insets.front().kind == Inset::Kind::picture ? 0 : shown.layout.fragments.front().y;
}

ui::Point lead_icon_center(const ShownBlock& shown) {
    const float line = style_of(shown.layout.fragments.front().face).line_height;
    return {in_margin(shown, -ui::icon_size / 2, 0), shown.box.y + line / 2};
}

ui::Color ink_of(const Block& block, ui::Color usual) {
    if (block.purpose == Purpose::alert_title) return look_of(block.nesting.alert).color;
    const bool is_quoted = block.nesting.quotes > (block.nesting.alert == Alert::none ? 0U : 1U);
    const bool is_aside = block.purpose == Purpose::footnote || is_comment_sign(block) || is_folded_comment(block);
    return is_quoted || is_aside ? color::muted : usual;
}

ui::Color color_of(TokenKind kind, ui::Color plain) {
    switch (kind) {
        case TokenKind::keyword: return color::plum;
        case TokenKind::string:
        case TokenKind::added: return color::success;
        case TokenKind::literal: return color::warning;
        case TokenKind::comment: return color::muted;
        case TokenKind::name: return color::accent;
        case TokenKind::attribute: return color::teal;
        case TokenKind::removed: return color::danger;
        case TokenKind::plain: break;
    }
    return plain;
}

void paint_margin(ui::Ui& ui, const ShownBlock& shown, const Block* above) {
    const Nesting& nesting = shown.block.nesting;
    constexpr float bar = 3;
    for (int level = 0; level < std::min(nesting.depth, Nesting::deepest_shown); ++level) {
        const float indent = indent_of(nesting, level, shown.box.width + shown.layout.indent);
        if (!nesting.is_quote(level) || indent >= shown.layout.indent) continue;
        const bool continues = above != nullptr && above->nesting.is_quote(level) &&
                               above->nesting.alert == nesting.alert && shown.block.purpose != Purpose::alert_title;
        const float reach = continues ? gap_between(*above, shown.block) : 0;
        ui.paint().fill({in_margin(shown, shown.layout.indent - indent - bar, bar), shown.box.y - reach, bar,
                         shown.box.height + reach},
                        look_of(level == 0 ? nesting.alert : Alert::none).color);
    }
    if (shown.block.purpose == Purpose::alert_title)
        ui.paint().icon(lead_icon_center(shown), look_of(nesting.alert).icon, shown.color);
    if (shown.block.purpose == Purpose::footnote && above != nullptr && above->purpose != Purpose::footnote) {
        const float width = shown.box.width + shown.layout.indent;
        ui.paint().fill({shown.box.x - (shown.layout.starts_right ? 0 : shown.layout.indent),
                         shown.box.y - ui::space::lg, width, 1},
                        color::divider);
    }
    paint_marker(ui, shown);
}

std::vector<ui::Rect> line_boxes(ui::Ui& ui, const ShownBlock& shown, ui::Point origin, Range range, ui::Rect near) {
    std::vector<ui::Rect> lines;
    if (shown.layout.fragments.empty()) return lines;
    float line = -1;
    const Fragment& first = fragment_at(shown.layout, range.begin);
    for (const Fragment& fragment :
         fragments_between(shown.block, shown.layout, near.y - origin.y, near.bottom() - origin.y)) {
        if (&fragment < &first) continue;
        if (&fragment != &first && fragment.range.begin >= range.end) break;
        const ui::Rect box = box_of(fragment, origin);
        if (box.bottom() < near.y || box.y > near.bottom()) continue;
        const ui::Rect part = part_of(ui, shown.block, fragment, box, range);
        if (std::exchange(line, fragment.y) != fragment.y) lines.push_back(part);
        lines.back() = lines.back().joined(part);
    }
    return lines;
}

void paint_text(ui::Ui& ui, const ShownBlock& shown, ui::Point origin) {
    const ui::Rect visible = ui.paint().visible();
    for (const Fragment& fragment :
         fragments_between(shown.block, shown.layout, visible.y - origin.y, visible.bottom() - origin.y)) {
        const ui::TextStyle style = style_of(fragment.face);
        const ui::Rect box = box_of(fragment, origin);
        if (!visible.overlaps(box.inset(-inline_code_padding, 0))) continue;
        if (fragment.face.marks.code) {
            ui::Rect tint = box.inset(1 - inline_code_padding, (box.height - style.size) / 2 - 3);
            tint.y += 1;
            ui.paint().fill(tint, color::muted.faded(0.13F), ui::radius::code);
        }
        if (fragment.inset != no_inset) paint_inset(ui, shown, fragment, box);
        paint_marks(ui, shown, fragment, box);
        paint_matches(ui, shown, fragment, box);
        if (shown.selected) paint_selection(ui, shown, fragment, box);
        if (fragment.inset == no_inset)
            (shown.block.kind == BlockKind::code ? paint_code : paint_prose)(ui, shown, fragment, box);
    }
}

}  // namespace stemma::markdown
