// The HTML that a page acts on: comments, `<details>`, `<img>`, `<em>` and `<br>`. The rest is shown as it was written.
#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "markdown/addresses.hpp"
#include "markdown/builder.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

constexpr std::string_view comment_opener = "<!--";
constexpr std::string_view comment_closer = "-->";

/// In lower case, with its slash if it is a closing one.
std::string name_of_tag(std::string_view tag) { return ascii_lower(tag.substr(1, tag.find_first_of(" \t/>", 2) - 1)); }

std::string attribute_of(std::string_view tag, const std::string& name) {
    const std::size_t at = ascii_lower(tag).find(' ' + name + '=');
    if (at == tag.npos) return {};
    const std::string_view rest = tag.substr(at + name.size() + 2);
    const bool is_quoted = rest.find_first_of("\"'") == 0;
    const std::string_view value =
        is_quoted ? rest.substr(1, rest.find(rest.front(), 1) - 1) : rest.substr(0, rest.find_first_of(" >"));
    return replace_all(value, "&amp;", "&");
}

/// A tag that only places or styles what it holds.
bool is_wrapper(std::string_view name, bool is_in_summary) {
    constexpr std::array<std::string_view, 5> placing{"p", "div", "center", "picture", "source"};
    constexpr std::array<std::string_view, 9> styling{"b", "strong", "i", "em", "code", "span", "h2", "h3", "h4"};
    skip_prefix(name, {"/"});
    return is_in_summary ? std::ranges::contains(styling, name) : std::ranges::contains(placing, name);
}

}  // namespace

void Builder::html(std::string_view read) {
    while (!read.empty()) {
        if (comment_ != Comment::none) {
            const std::size_t end = read.find(comment_closer);
            const std::string_view part = read.substr(0, end == read.npos ? end : end + comment_closer.size());
            if (comment_ != Comment::blank) show(undisguised(part), part);
            if (end != read.npos) end_comment();
            read.remove_prefix(part.size());
            continue;
        }
        const std::size_t start = std::min(read.find('<'), read.size());
        html_text(read.substr(0, start));
        read.remove_prefix(start);
        const auto place = place_in_source(read);
        if (read.starts_with(comment_opener) && place && place->begin < last_comment_end_) begin_comment(*place);
        if (comment_ != Comment::none || read.empty()) continue;
        const std::size_t end = read.find_first_of("<>", 1);
        const bool is_taken = end != read.npos && read[end] == '>' && html_tag(read.substr(0, end + 1));
        if (!is_taken) html_text(read.substr(0, 1));
        read.remove_prefix(is_taken ? end + 1 : 1);
    }
}

void Builder::begin_comment(Passage place) {
    constexpr std::size_t longest_in_line = 2000;
    const std::string_view rest = source_.substr(place.begin, longest_in_line);
    const std::size_t end = std::min(rest.find(comment_closer), rest.size());
    const std::size_t next = rest.find_first_not_of(" \t", end + comment_closer.size());
    const bool ends_line = next == rest.npos || rest[next] == '\n';
    const bool is_enclosed = is_in_summary_ || link_depth_ + picture_depth_ > 0 || marks(false) != Marks{} ||
                             (is_open_ && (inset_begin_ || parsed_.blocks.back().kind == BlockKind::table));
    if (end < rest.size() && is_blank(rest.substr(0, end).substr(std::min(end, comment_opener.size())))) {
        comment_ = Comment::blank;
    } else if (is_enclosed || (lines_ != Lines::html && !ends_line)) {
        comment_ = Comment::in_line;
    } else {
        comment_ = Comment::folded;
        close_trimmed();
        Block& sign = add_block(BlockKind::paragraph);
        sign.purpose = Purpose::summary;
        sign.is_as_typed = true;
        add_run(options_.labels.comment, {}, no_link);
        ++folds_;
        add_block(BlockKind::paragraph).is_as_typed = true;
    }
}

void Builder::end_comment() {
    if (std::exchange(comment_, Comment::none) != Comment::folded) return;
    close_trimmed();
    --folds_;
}

void Builder::html_text(std::string_view read) {
    if (!is_open_) read.remove_prefix(std::min(read.find_first_not_of(" \t\n"), read.size()));
    show(undisguised(read), read);
}

bool Builder::html_tag(std::string_view read) {
    const std::string name = name_of_tag(read);
    if (name == "br") {
        if (is_open_) show("\n", read);
        return true;
    }
    if (name == "img") return picture_tag(read);
    if (!is_in_summary_ && emphasis_tag(read)) return true;
    return fold_tag(name, read) || ((is_in_summary_ || lines_ == Lines::html) && is_wrapper(name, is_in_summary_));
}

/// The only way to write italics amid Chinese characters, where asterisks multiply. It must close on its own line.
bool Builder::emphasis_tag(std::string_view read) {
    constexpr std::size_t longest_emphasis = 4000;
    if (read == "</em>") return std::exchange(is_in_em_, false);
    const auto place = read == "<em>" && !is_in_em_ ? place_in_source(read) : std::nullopt;
    if (!place) return false;
    const std::string_view rest = source_.substr(place->end, longest_emphasis);
    is_in_em_ = rest.substr(0, rest.find('\n')).contains("</em>");
    return is_in_em_;
}

bool Builder::fold_tag(std::string_view name, std::string_view read) {
    const bool is_awaited = awaited_summary_ != Purpose::none;
    const bool can_end_block =
        link_depth_ + picture_depth_ == 0 && (!is_open_ || parsed_.blocks.back().kind != BlockKind::table);
    const auto place = place_in_source(read);
    if (!can_end_block || !place) return false;
    if (name == "details" && lines_ == Lines::html && place->begin < last_fold_end_) {
        supply_summary();
        awaited_summary_ = ascii_lower(read).contains(" open") ? Purpose::open_summary : Purpose::summary;
    } else if ((name == "summary" && is_awaited) || (name == "/summary" && is_in_summary_)) {
        is_in_summary_ = name == "summary";
    } else if (name == "/details" && (is_awaited || folds_ > 0)) {
        supply_summary();
        --folds_;
        is_in_summary_ = false;
    } else {
        return false;
    }
    close_trimmed();
    return true;
}

bool Builder::picture_tag(std::string_view read) {
    const std::string tag = undisguised(read);
    std::string address = attribute_of(tag, "src");
    std::string description = attribute_of(tag, "alt");
    if (is_blank(description)) description = address;
    if (inset_begin_ && is_open_) return false;
    if (may_open(address) && link_depth_ == 0) {
        link_ = static_cast<int>(block().links.size());
        block().links.push_back({.address = std::move(address)});
        show(description, read);
        link_ = no_link;
        return true;
    }
    if (!is_own_picture(address)) return false;
    const std::string width = attribute_of(tag, "width");
    Inset inset{.kind = Inset::Kind::picture, .source = std::move(address)};
    if (!width.ends_with('%')) std::from_chars(width.data(), width.data() + width.size(), inset.width);
    begin_inset();
    show(description, read);
    end_inset(std::move(inset));
    return true;
}

void Builder::supply_summary() {
    if (awaited_summary_ == Purpose::none) return;
    add_block(BlockKind::paragraph).purpose = std::exchange(awaited_summary_, Purpose::none);
    add_run(options_.labels.details, {}, no_link);
    ++folds_;
    is_open_ = false;
}

}  // namespace stemma::markdown
