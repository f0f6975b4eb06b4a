#include "markdown/parse.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <md4c.h>

#include "markdown/characters.hpp"
#include "markdown/definitions.hpp"
#include "markdown/front_matter.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/literals.hpp"
#include "markdown/trace.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

std::string text_of(const MD_ATTRIBUTE& attribute) {
    std::string text;
    for (std::size_t i = 0; attribute.size > 0 && attribute.substr_offsets[i] < attribute.size; ++i) {
        const std::string_view piece(attribute.text + attribute.substr_offsets[i],
                                     attribute.text + attribute.substr_offsets[i + 1]);
        text += attribute.substr_types[i] == MD_TEXT_ENTITY ? decode_entity(piece) : undisguised(piece);
    }
    return text;
}

Alignment alignment_of(MD_ALIGN align) {
    if (align == MD_ALIGN_CENTER) return Alignment::center;
    return align == MD_ALIGN_RIGHT ? Alignment::right : Alignment::left;
}

Trace::Markup markup_of(MD_SPANTYPE type) {
    if (type == MD_SPAN_EM) return Trace::Markup::emphasis;
    if (type == MD_SPAN_CODE) return Trace::Markup::code;
    return type == MD_SPAN_A || type == MD_SPAN_IMG ? Trace::Markup::link : Trace::Markup::double_emphasis;
}

bool is_line_break_tag(std::string_view html) {
    const std::string tag = ascii_lower(html);
    return tag == "<br>" || tag == "<br/>" || tag == "<br />";
}

/// Whether `address` says no more than `name`, as that of a table of contents does.
bool repeats_name(std::string_view address, std::string_view name) {
    const auto letters_of = [](std::string_view text) {
        std::string letters = ascii_lower(text);
        std::erase_if(letters,
                      [](char byte) { return static_cast<unsigned char>(byte) < 0x80 && !is_ascii_alnum(byte); });
        return letters;
    };
    return letters_of(address) == letters_of(name);
}

/// Flattens md4c's callbacks into blocks.
class Builder {
public:
    Builder(std::string_view source, Syntax syntax, std::optional<unsigned> first_number, Trace* trace)
        : source_(source), syntax_(syntax), first_number_(first_number), trace_(trace) {}

    Parsed take() { return std::move(parsed_); }

    void enter(MD_BLOCKTYPE type, const void* detail) {
        switch (type) {
            case MD_BLOCK_QUOTE: enter_container({.is_quote = true}); break;
            case MD_BLOCK_UL: enter_container({}); break;
            case MD_BLOCK_OL: {
                const unsigned start = static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start;
                const bool opens_source = parsed_.blocks.empty() && containers_.empty();
                enter_container({.next_number = opens_source ? first_number_.value_or(start) : start});
                break;
            }
            case MD_BLOCK_LI: enter_item(*static_cast<const MD_BLOCK_LI_DETAIL*>(detail)); break;
            case MD_BLOCK_HR: open(BlockKind::rule); break;
            case MD_BLOCK_HTML:
            case MD_BLOCK_P: open(BlockKind::paragraph); break;
            case MD_BLOCK_TABLE: open(BlockKind::table); break;
            case MD_BLOCK_H:
                open(BlockKind::heading).level = static_cast<int>(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level);
                break;
            case MD_BLOCK_CODE: {
                const auto& fence = *static_cast<const MD_BLOCK_CODE_DETAIL*>(detail);
                open(BlockKind::code).language = text_of(fence.lang);
                if (fence.info.size > fence.lang.size) block().caption = text_of(fence.info);
                note_line({fence.lang.text, fence.lang.size});
                break;
            }
            case MD_BLOCK_TH:
                block().columns.push_back(alignment_of(static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align));
                ++bold_;
                [[fallthrough]];
            case MD_BLOCK_TD: enter_cell(); break;
            default: break;
        }
    }

    void leave(MD_BLOCKTYPE type) {
        switch (type) {
            case MD_BLOCK_QUOTE:
            case MD_BLOCK_UL:
            case MD_BLOCK_OL: containers_.pop_back(); break;
            case MD_BLOCK_LI: flush_marker(); break;
            case MD_BLOCK_TH: --bold_; [[fallthrough]];
            case MD_BLOCK_TD: block().cells.back().end = block().text.size(); return;
            case MD_BLOCK_TR:
            case MD_BLOCK_THEAD:
            case MD_BLOCK_TBODY: return;
            case MD_BLOCK_HTML: drop_final_breaks(); break;
            case MD_BLOCK_CODE:
                if (block().text.ends_with('\n')) block().text.pop_back();
                break;
            default: break;
        }
        is_open_ = false;
    }

    /// `step` is 1 on entering a span and -1 on leaving it.
    void span(MD_SPANTYPE type, const void* detail, int step) {
        if (trace_ != nullptr) step > 0 ? trace_->open() : trace_->close(markup_of(type));
        switch (type) {
            case MD_SPAN_STRONG: bold_ += step; break;
            case MD_SPAN_EM: italic_ += step; break;
            case MD_SPAN_DEL: struck_ += step; break;
            case MD_SPAN_A:
                link(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href,
                     static_cast<const MD_SPAN_A_DETAIL*>(detail)->title, step);
                break;
            case MD_SPAN_IMG:
                link(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src,
                     static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->title, step);
                break;
            default: break;
        }
    }

    void text(MD_TEXTTYPE type, std::string_view text) {
        const BlockKind kind = block().kind;
        note_line(text);
        switch (type) {
            case MD_TEXT_NULLCHAR: append(decode_entity("&#0;")); break;
            case MD_TEXT_ENTITY: show(decode_entity(text), text); break;
            case MD_TEXT_BR:
            case MD_TEXT_SOFTBR: end_line(type == MD_TEXT_BR); break;
            case MD_TEXT_HTML: show(is_line_break_tag(text) ? "\n" : undisguised(text), text); break;
            case MD_TEXT_CODE: show_code(text, kind == BlockKind::table); break;
            default: show(undisguised(text), text); break;
        }
    }

private:
    struct Container {
        bool is_quote = false;
        std::optional<unsigned> next_number;
    };

    Block& open(BlockKind kind) {
        Nesting nesting = std::exchange(item_, {});
        nesting.depth = static_cast<int>(containers_.size());
        for (int level = 0; level < std::min(nesting.depth, Nesting::deepest_shown); ++level) {
            if (containers_[level].is_quote) nesting.quotes |= 1U << level;
        }
        is_open_ = true;
        joins_lines_ = false;
        line_begin_ = 0;
        parsed_.lines.emplace_back();
        parsed_.last_lines.emplace_back();
        return parsed_.blocks.emplace_back(Block{.kind = kind, .nesting = nesting});
    }

    /// The items of a tight list hold text with no paragraph around it.
    Block& block() { return is_open_ ? parsed_.blocks.back() : open(BlockKind::paragraph); }

    /// An item that is empty, or starts with another list, still shows its marker.
    void flush_marker() {
        if (item_.marker != Marker::none) open(BlockKind::paragraph);
    }

    /// A block of HTML is one run, of its lines as they were written.
    void drop_final_breaks() {
        Block& html = block();
        html.text.resize(html.text.find_last_not_of('\n') + 1);
        html.runs.assign(html.text.empty() ? 0 : 1, {.range = {0, html.text.size()}});
    }

    void enter_container(Container container) {
        flush_marker();
        is_open_ = false;
        containers_.push_back(container);
    }

    void enter_item(const MD_BLOCK_LI_DETAIL& item) {
        auto& number = containers_.back().next_number;
        item_ = number ? Nesting{.marker = Marker::number, .number = (*number)++} : Nesting{.marker = Marker::bullet};
        if (item.is_task != 0) item_.marker = item.task_mark == ' ' ? Marker::open_task : Marker::done_task;
    }

    void enter_cell() {
        Block& table = block();
        const bool starts_row = table.cells.size() % table.columns.size() == 0;
        if (!table.cells.empty()) table.text += starts_row ? '\n' : '\t';
        table.cells.push_back({table.text.size(), table.text.size()});
    }

    /// An image is never fetched: it is a link, named by its description. Inside a link it is only the name.
    void link(const MD_ATTRIBUTE& target, const MD_ATTRIBUTE& title, int step) {
        link_depth_ += step;
        if (link_depth_ != (step > 0 ? 1 : 0)) return;
        std::string address = text_of(target);
        if (step > 0) {
            link_begin_ = block().text.size();
            if (!may_open(address)) return;
            link_ = static_cast<int>(block().links.size());
            block().links.push_back({.address = std::move(address)});
            return;
        }
        const std::string_view written = written_in_place(target);
        if (block().text.size() == link_begin_) show(address, written);
        // What no click and no tooltip would show stands beside the name.
        const std::string name = block().text.substr(link_begin_);
        const bool is_hidden = std::exchange(link_, no_link) == no_link && !address.starts_with("data:");
        add_aside(is_hidden ? address : "", name, written);
        add_aside(text_of(title), name, {});
    }

    void add_aside(const std::string& aside, std::string_view name, std::string_view written) {
        if (aside.empty() || repeats_name(aside, name)) return;
        const auto place = place_in_source(written);
        const bool is_bracketed = place && source_.substr(place->end).starts_with(')');
        append(" ");
        show("(", place ? source_.substr(place->begin - 1, 1) : "");
        show(aside, written);
        show(")", is_bracketed ? source_.substr(place->end, 1) : "");
    }

    /// Empty if the address comes from a definition, or md4c has copied it.
    [[nodiscard]] std::string_view written_in_place(const MD_ATTRIBUTE& target) const {
        const auto place = place_in_source({target.text, target.size});
        return place && source_.substr(0, place->begin).ends_with("](") ? place->of(source_) : "";
    }

    /// In a table a pipe is escaped, even in code.
    void show_code(std::string_view code, bool is_in_table) {
        for (std::size_t pipe = is_in_table ? code.find("\\|") : code.npos; pipe != code.npos;
             pipe = code.find("\\|")) {
            show(undisguised(code.substr(0, pipe)), code.substr(0, pipe), true);
            show("|", code.substr(pipe, 2), true);
            code.remove_prefix(pipe + 2);
        }
        show(undisguised(code), code, true);
    }

    /// Appends `text`, which stands for `read`.
    void show(std::string_view text, std::string_view read, bool is_code = false) {
        if (block().kind == BlockKind::code) {
            block().text += text;
        } else {
            append(text, is_code);
        }
        if (trace_ == nullptr || text.empty()) return;
        const std::size_t end = block().text.size();
        if (const auto place = place_in_source(read))
            trace_->add(parsed_.blocks.size() - 1, {end - text.size(), end}, *place);
    }

    [[nodiscard]] std::optional<Passage> place_in_source(std::string_view read) const {
        const std::less<> before;
        if (before(read.data(), source_.data()) || !before(read.data(), source_.data() + source_.size())) return {};
        return place_of(read, source_);
    }

    /// A document's wrapped lines are joined. One that ends too early for that, as `Date: today` does, was meant to.
    void end_line(bool is_hard) {
        constexpr std::size_t shortest_wrapped_line = 44;
        const std::string_view line = std::string_view(block().text).substr(line_begin_);
        if (is_hard || syntax_ == Syntax::message || count_cells(line) < shortest_wrapped_line) {
            append("\n");
        } else {
            joins_lines_ = true;
        }
        line_begin_ = block().text.size();
    }

    void append(std::string_view text, bool is_code = false) {
        if (text.empty()) return;
        Block& target = block();
        // Footnotes and definitions are lines of their own.
        if (joins_lines_ && text.starts_with('[') && text.substr(0, text.find(' ')).ends_with("]:")) {
            joins_lines_ = false;
            add_run("\n", {}, no_link);
        }
        if (std::exchange(joins_lines_, false) &&
            !(is_wide(last_code_point(target.text)) && is_wide(first_code_point(text)))) {
            // The space takes only the style that both of its neighbours have.
            const Run before = target.runs.empty() ? Run{} : target.runs.back();
            const bool continues = before.marks == marks(false) && before.link == link_;
            add_run(" ", continues ? before.marks : Marks{}, continues ? link_ : no_link);
        }
        add_run(text, marks(is_code), link_);
    }

    [[nodiscard]] Marks marks(bool is_code) const {
        return {.bold = bold_ > 0, .italic = italic_ > 0, .struck = struck_ > 0, .code = is_code};
    }

    void add_run(std::string_view text, Marks style, int link) {
        Block& target = block();
        const Range range{target.text.size(), target.text.size() + text.size()};
        target.text += text;
        if (link != no_link) {
            Range& linked = target.links[link].range;
            linked = {linked.empty() ? range.begin : linked.begin, range.end};
        }
        Run* last = target.runs.empty() ? nullptr : &target.runs.back();
        if (last != nullptr && last->range.end == range.begin && last->marks == style && last->link == link) {
            last->range.end = range.end;
        } else {
            target.runs.push_back({.range = range, .marks = style, .link = link});
        }
    }

    /// md4c reports no positions, but most of the text that it hands over points into the source.
    void note_line(std::string_view shown) {
        const char* text = shown.data();
        const char* counted_to = source_.data() + counted_bytes_;
        const std::less<> before;
        if (before(text, counted_to) || !before(text, source_.data() + source_.size())) return;
        counted_lines_ += static_cast<std::size_t>(std::count(counted_to, text, '\n'));
        counted_bytes_ = static_cast<std::size_t>(text - source_.data());
        if (!parsed_.lines.back()) parsed_.lines.back() = counted_lines_;
        parsed_.last_lines.back() = counted_lines_;
    }

    std::string_view source_;
    Syntax syntax_;
    std::optional<unsigned> first_number_;
    Trace* trace_;
    Parsed parsed_;
    std::vector<Container> containers_;
    Nesting item_;  ///< The marker of a list item that has no block yet.
    bool is_open_ = false;
    bool joins_lines_ = false;
    std::size_t line_begin_ = 0;  ///< Where the current source line starts in the block's text.
    int bold_ = 0;
    int italic_ = 0;
    int struck_ = 0;
    int link_depth_ = 0;
    int link_ = no_link;
    std::size_t link_begin_ = 0;
    std::size_t counted_bytes_ = 0;
    std::size_t counted_lines_ = 0;
};

Builder& builder(void* data) { return *static_cast<Builder*>(data); }

constexpr MD_PARSER parser{
    .flags = MD_DIALECT_GITHUB,
    .enter_block = [](MD_BLOCKTYPE type, void* detail, void* data) { return builder(data).enter(type, detail), 0; },
    .leave_block = [](MD_BLOCKTYPE type, void*, void* data) { return builder(data).leave(type), 0; },
    .enter_span = [](MD_SPANTYPE type, void* detail, void* data) { return builder(data).span(type, detail, 1), 0; },
    .leave_span = [](MD_SPANTYPE type, void* detail, void* data) { return builder(data).span(type, detail, -1), 0; },
    .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size,
               void* data) { return builder(data).text(type, {text, size}), 0; },
};

/// Turns the rules around front matter into a code fence.
void fence_front_matter(std::string& source) {
    constexpr std::string_view fence = "~~~~~~~~";
    const std::string_view matter = trim(front_matter(source));
    if (matter.empty()) return;
    const std::string opening = std::string(fence) + (matter.starts_with('-') ? "yaml" : "toml");
    source.replace(matter.size() - 3, 3, fence).replace(0, 3, opening);
}

Parsed as_typed(std::string text, Syntax syntax) {
    while (text.ends_with('\n')) text.pop_back();
    Block block{.kind = syntax == Syntax::code ? BlockKind::code : BlockKind::paragraph, .text = std::move(text)};
    block.is_as_typed = true;
    if (syntax == Syntax::plain) block.runs.push_back({.range = {0, block.text.size()}});
    return {.blocks = {std::move(block)}, .lines = {std::nullopt}, .last_lines = {0}};
}

/// Each line is a piece, since its break may be of two bytes.
SourceMap map_as_typed(std::string_view source, std::string_view text, const Parsed& parsed) {
    Trace trace;
    for (const Range line : lines_of(text)) trace.add(0, line, {line.begin, line.end});
    return trace.map(source, text, parsed.blocks);
}

Parsed read_markdown(std::string_view source, Syntax syntax, std::optional<unsigned> first_number, SourceMap* map) {
    std::string text = normalize_text(source);
    if (syntax == Syntax::plain || syntax == Syntax::code) {
        Parsed parsed = as_typed(std::move(text), syntax);
        if (map != nullptr) *map = map_as_typed(source, parsed.blocks.front().text, parsed);
        return parsed;
    }
    if (syntax != Syntax::message) fence_front_matter(text);
    Literals literals(text);
    for (const auto mark : {mark_maths, mark_backslashes, mark_operators, mark_brackets}) mark(literals);
    Definitions definitions(literals);
    const auto read = [&] {
        std::string whole = definitions.mark(literals);
        const std::size_t start = whole.size();
        whole += pad_cjk_delimiters(literals.disguised());
        const std::string_view own = std::string_view(whole).substr(start);
        Trace trace;
        Builder blocks(own, syntax, first_number, map == nullptr ? nullptr : &trace);
        md_parse(whole.data(), static_cast<MD_SIZE>(whole.size()), &parser, &blocks);
        Parsed parsed = blocks.take();
        if (map != nullptr) *map = trace.map(source, own, parsed.blocks);
        return parsed;
    };
    Parsed parsed = read();
    if (definitions.find_unused(parsed.blocks)) parsed = read();
    return parsed;
}

}  // namespace

Parsed parse(std::string_view source, Syntax syntax, std::optional<unsigned> first_number) {
    return read_markdown(source, syntax, first_number, nullptr);
}

Mapped parse_mapped(std::string_view source, Syntax syntax) {
    Mapped mapped;
    mapped.parsed = read_markdown(source, syntax, {}, &mapped.map);
    return mapped;
}

}  // namespace stemma::markdown
