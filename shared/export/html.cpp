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

std::string run_html(const Block& block, const Stretch& stretch) {
    const markdown::Run& run = *stretch.run;
    std::string text = stretch.inset == nullptr ? escape_markup(run.range.of(block.text)) : inset_html(stretch);
    if (run.marks.raised) text = element("sup", text);
    if (run.marks.code) text = element("code", text);
    if (run.marks.italic) text = element("em", text);
    if (run.marks.bold) text = element("strong", text);
    if (run.marks.struck) text = element("del", text);
    if (run.link == markdown::no_link) return text;
    return element("a", text, " href=\"" + escape_markup(block.links[run.link].address) + '"');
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

class Printout {
public:
    Printout(const PictureSource& pictures, std::string& out) : text_{pictures}, html_(out) {}

    Steps add(const Manuscript::Passage& passage) {
        co_yield {0, 2, text_.read(passage)};
        for (std::size_t index = text_.blocks.size(); const Block& block : text_.blocks) {
            nest(block);
            co_yield {index++, 2 * text_.blocks.size(), add_block(block)};
        }
    }

    void finish() { close_to(0); }

private:
    static constexpr std::string_view quote = "blockquote";

    /// Paper cannot fold, so every `<details>` is open.
    Steps add_block(const Block& block) {
        if (const Picture* picture = text_.picture_of(block)) {
            html_ += picture_html(*picture);
        } else if (block.kind == BlockKind::code) {
            html_ += code_html(block);
        } else if (block.kind == BlockKind::rule) {
            html_ += "<hr>";
        } else {
            return block.kind == BlockKind::table ? add_table(block) : add_prose(block);
        }
        return {};
    }

    Steps add_prose(const Block& block) {
        std::string attributes = direction_attribute(block);
        if (!block.anchor.empty()) attributes += R"( id=")" + block.anchor + '"';
        if (block.purpose == Purpose::summary || block.purpose == Purpose::open_summary)
            attributes += R"( class="summary")";
        return add_runs(block.kind == BlockKind::heading ? "h" + std::to_string(block.level) : "p",
                        std::move(attributes), block, {0, block.text.size()});
    }

    Steps add_runs(std::string tag, std::string attributes, const Block& block, markdown::Range range) {
        html_.append("<").append(tag).append(attributes).append(">");
        const auto runs = block.runs_in(range);
        for (std::size_t done = 0; const markdown::Run& run : runs) {
            if (const auto stretch = text_.stretch_of(block, run)) html_ += run_html(block, *stretch);
            if (++done % runs_in_a_step == 0) co_yield {done, runs.size()};
        }
        html_.append("</").append(tag).append(">");
    }

    Steps add_table(const Block& table) {
        constexpr std::array alignments{"", R"( class="center")", R"( class="right")"};
        const std::size_t width = table.columns.size();
        const bool is_mirrored = starts_right(table);
        html_.append("<table").append(direction_attribute(table)).append(">");
        for (std::size_t index = 0; const markdown::Range cell : table.cells) {
            const bool is_header = index < width && table.purpose != Purpose::front_matter;
            if (index % width == 0) html_ += is_header ? "<thead><tr>" : "<tr>";
            const bool is_turned = direction_of(table, cell).starts_right != is_mirrored;
            std::string attributes = alignments.at(std::to_underlying(table.columns[index % width]));
            if (is_turned && attributes.empty()) attributes = is_mirrored ? R"( class="right")" : R"( class="left")";
            if (is_turned) attributes += is_mirrored ? R"( dir="ltr")" : R"( dir="rtl")";
            co_yield {index, table.cells.size(), add_runs(is_header ? "th" : "td", std::move(attributes), table, cell)};
            if (++index % width == 0) html_ += is_header ? "</tr></thead>" : "</tr>";
        }
        html_ += "</table>";
    }

    /// Turns a block's depth back into the lists and quotes around it.
    void nest(const Block& block) {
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
    }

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

    PassageBlocks text_;
    std::string& html_;
    markdown::Alert alert_ = markdown::Alert::none;
    std::vector<std::string_view> open_;
};

}  // namespace

Steps write_html(const Manuscript& manuscript, const PictureSource& pictures, std::string& out) {
    Printout printout(pictures, out);
    co_yield {0, 1, manuscript.for_each_passage(std::bind_front(&Printout::add, &printout))};
    printout.finish();
}

}  // namespace stemma
