#include "export/html.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "export/escape.hpp"
#include "markdown/writing_direction.hpp"

namespace stemma {
namespace {

using markdown::Block;
using markdown::BlockKind;
using markdown::Marker;
using markdown::Nesting;
using markdown::Purpose;

std::string element(std::string_view tag, const std::string& contents, const std::string& attributes = {}) {
    return std::string("<").append(tag).append(attributes).append(">" + contents + "</").append(tag).append(">");
}

const char* direction_attribute(const Block& block) { return starts_right(block) ? R"( dir="rtl")" : ""; }

std::string picture_html(const Picture& picture, const std::string& attributes = {}) {
    return R"(<img src=")" + escape_markup(picture.data) + R"(" alt=")" + escape_markup(picture.description) + '"' +
           attributes + ">";
}

/// A formula's depth is for web/print.js, since the page's policy forbids a `style` in markup.
std::string inset_html(const Stretch& stretch) {
    const auto pixels = [](float length) { return std::to_string(std::lround(length)); };
    const bool is_display = stretch.inset->kind == markdown::Inset::Kind::display_maths;
    return picture_html(stretch.picture, std::string(R"( class=")") + (is_display ? "display" : "inline") +
                                             R"(" width=")" + pixels(stretch.picture.width) + R"(" data-depth=")" +
                                             pixels(stretch.picture.depth) + '"');
}

std::string runs_html(const Block& block, markdown::Range range, const Pictures& pictures) {
    std::string html;
    for (const Stretch& stretch : stretches_of(block, range, pictures)) {
        const markdown::Run& run = *stretch.run;
        std::string text = stretch.inset == nullptr ? escape_markup(run.range.of(block.text)) : inset_html(stretch);
        if (run.marks.raised) text = element("sup", text);
        if (run.marks.code) text = element("code", text);
        if (run.marks.italic) text = element("em", text);
        if (run.marks.bold) text = element("strong", text);
        if (run.marks.struck) text = element("del", text);
        if (run.link != markdown::no_link)
            text = element("a", text, " href=\"" + escape_markup(block.links[run.link].address) + '"');
        html += text;
    }
    return html;
}

std::string table_html(const Block& table, const Pictures& pictures) {
    constexpr std::array alignments{"", R"( class="center")", R"( class="right")"};
    const std::size_t width = table.columns.size();
    const bool is_mirrored = starts_right(table);
    const bool has_header = table.purpose != Purpose::front_matter;
    std::string html;
    for (std::size_t first = 0; first < table.cells.size(); first += width) {
        std::string cells;
        for (std::size_t column = 0; column < width; ++column) {
            const markdown::Range cell = table.cells[first + column];
            const bool is_turned = direction_of(table, cell).starts_right != is_mirrored;
            std::string attributes = alignments.at(std::to_underlying(table.columns[column]));
            if (is_turned && attributes.empty()) attributes = is_mirrored ? R"( class="right")" : R"( class="left")";
            if (is_turned) attributes += is_mirrored ? R"( dir="ltr")" : R"( dir="rtl")";
            cells += element(first == 0 && has_header ? "th" : "td", runs_html(table, cell, pictures), attributes);
        }
        html += first == 0 && has_header ? element("thead", element("tr", cells)) : element("tr", cells);
    }
    return element("table", html, direction_attribute(table));
}

std::string code_html(const Block& block) {
    const std::string caption = block.caption.empty() ? "" : element("em", escape_markup(block.caption + "\n"));
    return element("pre", caption + element("code", escape_markup(block.text)));
}

/// Of the outermost list or quote.
std::string class_attribute(const Block& block) {
    constexpr std::array alerts{"", "note", "tip", "important", "warning", "caution"};
    const std::string name =
        block.purpose == Purpose::footnote ? "footnotes" : alerts.at(std::to_underlying(block.nesting.alert));
    return name.empty() ? "" : R"( class=")" + name + '"';
}

/// Paper cannot fold, so every `<details>` is open.
std::string block_html(const Block& block, const Pictures& pictures) {
    if (const Picture* picture = picture_of(block, pictures)) return picture_html(*picture);
    if (block.kind == BlockKind::code) return code_html(block);
    if (block.kind == BlockKind::table) return table_html(block, pictures);
    if (block.kind == BlockKind::rule) return "<hr>";
    const std::string tag = block.kind == BlockKind::heading ? "h" + std::to_string(block.level) : "p";
    std::string attributes = direction_attribute(block);
    if (!block.anchor.empty()) attributes += R"( id=")" + block.anchor + '"';
    if (block.purpose == Purpose::summary || block.purpose == Purpose::open_summary)
        attributes += R"( class="summary")";
    return element(tag, runs_html(block, {0, block.text.size()}, pictures), attributes);
}

/// Turns each block's depth back into the lists and quotes around it.
class Page {
public:
    void add(const Block& block, const Pictures& pictures) {
        const Nesting& nesting = block.nesting;
        if (block.purpose == Purpose::alert_title || alert_ != nesting.alert) close_to(0);
        alert_ = nesting.alert;
        const int depth = std::min(nesting.depth, Nesting::deepest_shown);
        int level = 0;
        while (level < std::min(depth, open_depth()) && (open_[level] == quote) == nesting.is_quote(level)) ++level;
        close_to(level);

        // A marker belongs to the innermost list.
        int marked = nesting.marker == Marker::none ? -1 : depth - 1;
        while (marked >= 0 && nesting.is_quote(marked)) --marked;
        const std::string_view list = nesting.marker == Marker::number ? "ol" : "ul";
        if (marked >= 0 && marked < open_depth()) {
            close_to(open_[marked] == list ? marked + 1 : marked);
            if (marked < open_depth()) html_ += "</li>" + item_tag(nesting);
        }
        for (level = open_depth(); level < depth; ++level) {
            open_.push_back(nesting.is_quote(level) ? quote : list);
            html_.append("<").append(open_.back()).append(direction_attribute(block));
            html_.append(level == 0 ? class_attribute(block) : "").append(">");
            if (open_.back() != quote) html_ += item_tag(nesting);
        }
        html_ += block_html(block, pictures);
    }

    std::string finish() {
        close_to(0);
        return std::move(html_);
    }

private:
    static constexpr std::string_view quote = "blockquote";

    static std::string item_tag(const Nesting& nesting) {
        if (nesting.marker == Marker::number) {
            const char* look = nesting.number < 100 ? "" : R"( class="wide")";
            return "<li value=\"" + std::to_string(nesting.number) + '"' + look + ">";
        }
        if (nesting.marker == Marker::open_task) return R"(<li class="open">)";
        return nesting.marker == Marker::done_task ? R"(<li class="done">)" : "<li>";
    }

    [[nodiscard]] int open_depth() const { return static_cast<int>(open_.size()); }

    void close_to(int depth) {
        for (; open_depth() > depth; open_.pop_back())
            html_.append(open_.back() == quote ? "</" : "</li></").append(open_.back()).append(">");
    }

    markdown::Alert alert_ = markdown::Alert::none;
    std::string html_;
    std::vector<std::string_view> open_;
};

}  // namespace

std::string to_html(const Manuscript& manuscript, const Pictures& pictures) {
    Page page;
    for (const Block& block : to_blocks(manuscript)) page.add(block, pictures);
    return page.finish();
}

}  // namespace stemma
