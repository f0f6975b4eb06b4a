#include "markdown/builder.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "markdown/addresses.hpp"
#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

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

/// As `rfind`, which is many times slower than `find`.
std::size_t find_last(std::string_view text, std::string_view wanted) {
    std::size_t last = text.npos;
    for (std::size_t at = text.find(wanted); at != text.npos; at = text.find(wanted, at + 1)) last = at;
    return last;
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

}  // namespace

std::string text_of(const MD_ATTRIBUTE& attribute) {
    std::string text;
    for (std::size_t i = 0; attribute.size > 0 && attribute.substr_offsets[i] < attribute.size; ++i) {
        const std::string_view piece(attribute.text + attribute.substr_offsets[i],
                                     attribute.text + attribute.substr_offsets[i + 1]);
        text += attribute.substr_types[i] == MD_TEXT_ENTITY ? decode_entity(piece) : undisguised(piece);
    }
    return text;
}

Builder::Builder(std::string_view source, const Options& options)
    : source_(source), options_(options), line_end_(source.find('\n')) {
    if (!is_page()) return;
    find_footnotes();
    last_comment_end_ = find_last(source, "-->") + 1;
    last_fold_end_ = std::max(find_last(source, "</details") + 1, find_last(source, "</DETAILS") + 1);
}

void Builder::enter(MD_BLOCKTYPE type, const void* detail) {
    switch (type) {
        case MD_BLOCK_QUOTE: enter_container({.is_quote = true}); break;
        case MD_BLOCK_UL: enter_container({}); break;
        case MD_BLOCK_OL: {
            const unsigned start = static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start;
            const bool opens_source = parsed_.blocks.empty() && containers_.empty();
            enter_container({.next_number = opens_source ? options_.first_number.value_or(start) : start});
            break;
        }
        case MD_BLOCK_LI: enter_item(*static_cast<const MD_BLOCK_LI_DETAIL*>(detail)); break;
        case MD_BLOCK_HR: open(BlockKind::rule); break;
        case MD_BLOCK_HTML:
            lines_ = Lines::html;
            is_open_ = false;
            if (!is_page()) open(BlockKind::paragraph);  // On a page it may come to nothing.
            break;
        case MD_BLOCK_P: open(BlockKind::paragraph); break;
        case MD_BLOCK_TABLE: open(BlockKind::table); break;
        case MD_BLOCK_H:
            open(BlockKind::heading).level = static_cast<int>(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level);
            break;
        case MD_BLOCK_CODE: enter_code(*static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)); break;
        case MD_BLOCK_TH:
            block().columns.push_back(alignment_of(static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align));
            ++bold_;
            [[fallthrough]];
        case MD_BLOCK_TD: enter_cell(); break;
        default: break;
    }
}

void Builder::leave(MD_BLOCKTYPE type) {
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
        case MD_BLOCK_HTML:
            end_comment();
            close_trimmed();
            break;
        case MD_BLOCK_CODE:
            if (lines_ != Lines::other) {
                leave_page_lines();
            } else if (block().text.ends_with('\n')) {
                block().text.pop_back();
            }
            break;
        default: break;
    }
    lines_ = Lines::other;
    end_comment();
    is_open_ = false;
    is_in_em_ = false;
}

void Builder::span(MD_SPANTYPE type, const void* detail, int step) {
    if (options_.trace != nullptr) step > 0 ? options_.trace->open() : options_.trace->close(markup_of(type));
    switch (type) {
        case MD_SPAN_STRONG: bold_ += step; break;
        case MD_SPAN_EM: italic_ += step; break;
        case MD_SPAN_DEL: struck_ += step; break;
        case MD_SPAN_A:
            link(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href,
                 static_cast<const MD_SPAN_A_DETAIL*>(detail)->title, step);
            break;
        case MD_SPAN_IMG: image(*static_cast<const MD_SPAN_IMG_DETAIL*>(detail), step); break;
        default: break;
    }
}

void Builder::text(MD_TEXTTYPE type, std::string_view text) {
    if (is_page() && page_text(type, text)) return;
    block();
    note_line(text);
    switch (type) {
        case MD_TEXT_NULLCHAR: show(decode_entity("&#0;"), {}); break;
        case MD_TEXT_ENTITY: show(decode_entity(text), text); break;
        case MD_TEXT_BR:
        case MD_TEXT_SOFTBR: end_line(type == MD_TEXT_BR); break;
        case MD_TEXT_HTML: show(is_line_break_tag(text) ? "\n" : undisguised(text), text); break;
        case MD_TEXT_CODE: show_code(text); break;
        default: show_as_written(text); break;
    }
}

Block& Builder::open(BlockKind kind) {
    const bool is_summary = is_in_summary_ && (kind == BlockKind::paragraph || kind == BlockKind::heading);
    if (!is_summary) supply_summary();
    Block& opened = add_block(kind);
    opened.purpose = std::exchange(awaited_summary_, Purpose::none);
    if (opened.purpose != Purpose::none) ++folds_;
    return opened;
}

Block& Builder::add_block(BlockKind kind) {
    Nesting nesting = std::exchange(item_, {});
    nesting.depth = static_cast<int>(containers_.size());
    for (int level = 0; level < std::min(nesting.depth, Nesting::deepest_shown); ++level) {
        if (containers_[level].is_quote) nesting.quotes |= 1U << level;
    }
    nesting.alert = containers_.empty() ? Alert::none : containers_.front().alert;
    nesting.folds = folds_;
    is_open_ = true;
    joins_lines_ = false;
    line_begin_ = 0;
    inset_begin_.reset();
    parsed_.lines.emplace_back();
    parsed_.last_lines.emplace_back();
    return parsed_.blocks.emplace_back(Block{.kind = kind, .nesting = nesting});
}

void Builder::close_trimmed() {
    if (!std::exchange(is_open_, false)) return;
    Block& last = parsed_.blocks.back();
    std::size_t end = last.text.find_last_not_of(is_page() ? " \t\n" : "\n") + 1;
    if (!last.insets.empty()) end = std::max(end, last.insets.back().range.end);
    if (!last.links.empty()) end = std::max(end, last.links.back().range.end);
    last.text.resize(end);
    std::erase_if(last.runs, [&](const Run& run) { return run.range.begin >= end; });
    if (!last.runs.empty()) last.runs.back().range.end = end;
}

void Builder::flush_marker() {
    if (item_.marker != Marker::none) open(BlockKind::paragraph);
}

void Builder::enter_container(Container container) {
    flush_marker();
    if (!is_in_summary_) supply_summary();
    is_open_ = false;
    container.first_block = parsed_.blocks.size();
    containers_.push_back(container);
}

void Builder::enter_item(const MD_BLOCK_LI_DETAIL& item) {
    auto& number = containers_.back().next_number;
    item_ = number ? Nesting{.marker = Marker::number, .number = (*number)++} : Nesting{.marker = Marker::bullet};
    if (item.is_task == 0) return;
    item_.marker = item.task_mark == ' ' ? Marker::open_task : Marker::done_task;
    if (options_.trace != nullptr) options_.trace->add_task(parsed_.blocks.size(), item.task_mark_offset);
}

void Builder::enter_code(const MD_BLOCK_CODE_DETAIL& fence) {
    if (is_page() && enter_page_code(fence)) return;
    open(BlockKind::code).language = text_of(fence.lang);
    if (fence.info.size > fence.lang.size) block().caption = text_of(fence.info);
    note_line({fence.lang.text, fence.lang.size});
}

void Builder::enter_cell() {
    Block& table = block();
    const bool starts_row = table.cells.size() % table.columns.size() == 0;
    if (!table.cells.empty()) table.text += starts_row ? '\n' : '\t';
    table.cells.push_back({table.text.size(), table.text.size()});
    inset_begin_.reset();
}

/// One from elsewhere is never fetched: it is a link, named by its description. Inside a link it is only the name.
void Builder::image(const MD_SPAN_IMG_DETAIL& image, int step) {
    std::string address = text_of(image.src);
    if (!is_page() || !is_own_picture(address)) return link(image.src, image.title, step);
    picture_depth_ += step;
    if (picture_depth_ != (step > 0 ? 1 : 0)) return;
    if (step > 0) return begin_inset();
    if (inset_begin_ == block().text.size()) show(address, written_in_place(image.src));
    end_inset({.kind = Inset::Kind::picture, .source = std::move(address)});
}

void Builder::link(const MD_ATTRIBUTE& target, const MD_ATTRIBUTE& title, int step) {
    link_depth_ += step;
    if (link_depth_ != (step > 0 ? 1 : 0)) return;
    std::string address = text_of(target);
    if (step > 0) {
        link_begin_ = block().text.size();
        if (!may_open(address) && !(is_page() && address.starts_with('#'))) return;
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

void Builder::add_aside(const std::string& aside, std::string_view name, std::string_view written) {
    if (aside.empty() || repeats_name(aside, name)) return;
    const auto place = place_in_source(written);
    const bool is_bracketed = place && source_.substr(place->end).starts_with(')');
    show(" ", {});
    show("(", place ? source_.substr(place->begin - 1, 1) : "");
    show(aside, written);
    show(")", is_bracketed ? source_.substr(place->end, 1) : "");
}

std::string_view Builder::written_in_place(const MD_ATTRIBUTE& target) const {
    const auto place = place_in_source({target.text, target.size});
    return place && source_.substr(0, place->begin).ends_with("](") ? place->of(source_) : "";
}

/// A document's wrapped lines are joined. One that ends too early for that, as `Date: today` does, was meant to.
void Builder::end_line(bool is_hard) {
    constexpr std::size_t shortest_wrapped_line = 44;
    const std::string_view line = std::string_view(block().text).substr(line_begin_);
    if (is_hard || options_.syntax == Syntax::message || inset_begin_ || count_cells(line) < shortest_wrapped_line) {
        show("\n", {});
    } else {
        joins_lines_ = true;
    }
    line_begin_ = block().text.size();
}

/// In a table a pipe is escaped, even in code.
void Builder::show_code(std::string_view code) {
    constexpr std::string_view escaped_pipe = "\\|";
    while (block().kind == BlockKind::table && code.contains(escaped_pipe)) {
        const std::size_t pipe = code.find(escaped_pipe);
        show_as_written(code.substr(0, pipe), true);
        show("|", code.substr(pipe, escaped_pipe.size()), true);
        code.remove_prefix(pipe + escaped_pipe.size());
    }
    show_as_written(code, true);
}

void Builder::show_as_written(std::string_view read, bool is_code) {
    may_be_disguised(read) ? show(undisguised(read), read, is_code) : show(read, read, is_code);
}

void Builder::show(std::string_view text, std::string_view read, bool is_code) {
    if (text.empty()) return;
    if (block().kind == BlockKind::code) {
        block().text += text;
    } else {
        join_before(text);
        add_run(text, marks(is_code), link_);
    }
    note_line(read);
    if (options_.trace == nullptr) return;
    const std::size_t end = block().text.size();
    if (const auto place = place_in_source(read))
        options_.trace->add(parsed_.blocks.size() - 1, {end - text.size(), end}, *place);
}

void Builder::join_before(std::string_view next) {
    if (!std::exchange(joins_lines_, false)) return;
    const Block& target = block();
    // Footnotes and definitions are lines of their own.
    if (next.starts_with('[') && next.substr(0, next.find(' ')).ends_with("]:")) return add_run("\n", {}, no_link);
    if (is_wide(last_code_point(target.text)) && is_wide(first_code_point(next))) return;
    // The space takes only the style that both of its neighbours have.
    const Run before = target.runs.empty() ? Run{} : target.runs.back();
    const bool continues = before.marks == marks(false) && before.link == link_;
    add_run(" ", continues ? before.marks : Marks{}, continues ? link_ : no_link);
}

Marks Builder::marks(bool is_code) const {
    return {.bold = bold_ > 0,
            .italic = italic_ > 0 || is_in_em_,
            .struck = struck_ > 0,
            .code = is_code,
            .raised = is_raised_};
}

void Builder::add_run(std::string_view text, Marks style, int link) {
    Block& target = block();
    const Range range{target.text.size(), target.text.size() + text.size()};
    target.text += text;
    if (link != no_link) {
        Range& linked = target.links[link].range;
        linked = {linked.empty() ? range.begin : linked.begin, range.end};
    }
    Run* last = std::exchange(starts_run_, false) || target.runs.empty() ? nullptr : &target.runs.back();
    if (last != nullptr && last->range.end == range.begin && last->marks == style && last->link == link) {
        last->range.end = range.end;
    } else {
        target.runs.push_back({.range = range, .marks = style, .link = link});
    }
}

std::optional<Passage> Builder::place_in_source(std::string_view read) const {
    const std::less<> before;
    if (before(read.data(), source_.data()) || !before(read.data(), source_.data() + source_.size())) return {};
    return place_of(read, source_);
}

void Builder::note_line(std::string_view read) {
    const auto place = place_in_source(read);
    if (!place || place->begin < counted_bytes_) return;
    for (; line_end_ < place->begin; line_end_ = source_.find('\n', line_end_ + 1)) ++counted_lines_;
    counted_bytes_ = place->begin;
    if (!parsed_.lines.back()) parsed_.lines.back() = counted_lines_;
    parsed_.last_lines.back() = counted_lines_;
}

}  // namespace stemma::markdown
