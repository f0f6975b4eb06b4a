#include "features/references/code_lines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "text/plain.hpp"
#include "ui/markdown/shown_block.hpp"

namespace stemma::app {
namespace {

constexpr float row_height = ui::type::code.line_height;
constexpr std::size_t tab_width = 4;

Passage append_line(std::string& text, std::string_view line) {
    const std::size_t begin = text.size();
    for (const char byte : line) {
        if (byte == '\t') {
            text.append(tab_width - (text.size() - begin) % tab_width, ' ');
        } else {
            text.push_back(byte);
        }
    }
    text.push_back('\n');
    return {begin, text.size() - 1};
}

}  // namespace

void CodeLines::assign(const CodePage& page, const ReferenceTarget& target, bool keeps_place) {
    const ui::Point offset = keeps_place ? offset_ : ui::Point();
    *this = {};
    offset_ = offset;
    // The highlighter knows its languages by their files' endings too.
    language_ = ascii_lower(page.path.substr(page.path.find_last_of("./") + 1));
    last_number_ = page.first_line + page.lines.size();
    const std::vector<CodeChange> changes = page.changes.value_or(std::vector<CodeChange>());
    auto change = changes.begin();
    std::size_t added_until = 0;
    for (std::size_t number = page.first_line; number <= last_number_; ++number) {
        const bool is_target = number >= target.line && number <= target.end_line;
        if (is_target && !wanted_row_ && !keeps_place) wanted_row_ = rows_.size();
        for (; change != changes.end() && change->line <= number; ++change) {
            for (const std::string& line : change->removed)
                rows_.push_back({0, append_line(removed_, line), Kind::removed, is_target});
            added_until = change->line + change->added;
        }
        if (number == last_number_) break;
        rows_.push_back({number, append_line(code_, page.lines[number - page.first_line]),
                         number < added_until ? Kind::added : Kind::kept, is_target});
    }
    for (const Row& row : rows_) longest_ = std::max(longest_, row.text.end - row.text.begin);
}

void CodeLines::paint_text(ui::Ui& ui, const Row& row, ui::Point at) const {
    if (row.kind == Kind::removed || !tokens_) {
        ui.paint().text(at, ui::type::code, ui::color::text, row.text.of(row.kind == Kind::removed ? removed_ : code_));
        return;
    }
    auto token = std::ranges::upper_bound(*tokens_, row.text.begin, {},
                                          [](const markdown::Token& each) { return each.range.end; });
    for (std::size_t begin = row.text.begin; begin < row.text.end;) {
        const bool has_token = token != tokens_->end();
        const Passage part{begin, has_token ? std::min(token->range.end, row.text.end) : row.text.end};
        const ui::Color ink = has_token ? markdown::color_of(token++->kind, ui::color::text) : ui::color::text;
        at.x += ui.paint().text(at, ui::type::code, ink, part.of(code_));
        begin = part.end;
    }
}

void CodeLines::show_row(ui::Ui& ui, const Row& row, ui::Rect box, float gutter) const {
    constexpr std::array roles{"", "insertion", "deletion"};
    constexpr std::array signs{"", "+", "−"};
    constexpr float bar_width = 3;
    const auto kind = static_cast<std::size_t>(row.kind);
    const ui::Color ink = row.kind == Kind::removed ? ui::color::danger : ui::color::success;
    const std::string number = row.number == 0 ? "" : std::to_string(row.number);
    ui::Painter& paint = ui.paint();
    if (row.kind != Kind::kept || row.is_target)
        paint.fill(box, row.kind == Kind::kept ? ui::color::accent.faded(0.07F) : ink.faded(0.12F));
    if (row.is_target) paint.fill(ui::Rect(box).cut_left(bar_width), ui::color::accent);
    const float sign_x = box.x + gutter - ui::space::lg;
    paint.text({sign_x - ui::space::xs - ui.fonts().measure(ui::type::code, number), box.y}, ui::type::code,
               ui::color::muted, number);
    paint.text({sign_x + 2, box.y}, ui::type::code, ink, signs.at(kind));
    ui::Rect text_box = box;
    text_box.cut_left(gutter);
    paint.push_clip(text_box, true);
    paint_text(ui, row, {text_box.x - offset_.x, box.y});
    ImGui::PopClipRect();
    if (!ui.mirrors()) return;
    const std::string_view text = row.text.of(row.kind == Kind::removed ? removed_ : code_);
    ui.node(fmt::format("{} {}", kind, row.text.begin),
            {.role = row.is_target && row.kind == Kind::kept ? "mark" : roles.at(kind),
             .text = fmt::format("{} {}", number, text),
             .box = box,
             .style = ui::type::code,
             .clips = true});
}

void CodeLines::show(ui::Ui& ui, ui::Rect box, const std::string& name) {
    constexpr float rows_above_target = 3;
    if (ui.measuring()) return;
    if (!tokens_ && ui.input().highlighter != nullptr) tokens_ = ui.input().highlighter->tokens(language_, code_);
    const float cell = ui.fonts().measure(ui::type::code, "0");
    const float gutter = cell * static_cast<float>(std::to_string(last_number_).size()) + ui::space::xxl;
    const ui::Size content{gutter + cell * static_cast<float>(longest_) + ui::space::lg,
                           row_height * static_cast<float>(rows_.size() + 1) + ui::space::sm};
    const ui::Point moved = ui.scrolled(ui.id("lines"));
    if (const auto row = std::exchange(wanted_row_, std::nullopt))
        offset_.y = ui::space::sm + row_height * (static_cast<float>(*row) - rows_above_target);
    offset_ = {std::clamp(offset_.x + moved.x, 0.F, std::max(0.F, content.width - box.width)),
               std::clamp(offset_.y + moved.y, 0.F, std::max(0.F, content.height - box.height))};
    const ui::Node node{
        .role = "group", .name = name, .box = box, .focusable = true, .scroll = ui::Scroll{content, offset_}};
    ui.node("lines", node, [&] {
        const auto first = static_cast<std::size_t>(std::max(0.F, offset_.y - ui::space::sm) / row_height);
        for (std::size_t index = first; index < rows_.size(); ++index) {
            const float top = box.y + ui::space::sm + row_height * static_cast<float>(index) - offset_.y;
            if (top >= box.bottom()) break;
            show_row(ui, rows_[index], {box.x, top, box.width, row_height}, gutter);
        }
    });
}

}  // namespace stemma::app
