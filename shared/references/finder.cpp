#include "references/finder.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <utility>

#include <md4c.h>

#include "base/sort.hpp"
#include "markdown/front_matter.hpp"
#include "references/claims.hpp"
#include "references/notation.hpp"
#include "references/words.hpp"
#include "text/byte_set.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Letters of other scripts are not among them: Chinese puts no space beside a path.
bool is_prose_word_byte(char c) {
    static constexpr ByteSet marks("/.-:#*{}<>~$@\\");
    return is_name_byte(c) || marks.has(c);
}

/// Takes from md4c's callbacks what may be a reference. Most of the text that they are handed points into the source.
class ReferenceCollector {
public:
    explicit ReferenceCollector(std::string_view source) : source_(source) {}

    void block(MD_BLOCKTYPE type, bool is_entered) {
        end_prose();
        read_comments(std::exchange(html_, {}));
        if (type == MD_BLOCK_CODE) is_in_block_of_code_ = is_entered;
    }

    void span(MD_SPANTYPE type, const void* detail, bool is_entered) {
        if (type == MD_SPAN_EM || type == MD_SPAN_STRONG) return;
        end_prose();
        if (type == MD_SPAN_DEL) struck_ += is_entered ? 1 : -1;
        if (type == MD_SPAN_A) link(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href, is_entered);
        if (type == MD_SPAN_IMG) link(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src, is_entered);
        if (type != MD_SPAN_CODE || is_entered) return;
        const std::string_view code = trim(std::exchange(code_, {}).of(source_));
        if (!code.empty() && !is_in_outside_link_) add(read_code_span(one_line(code)), code);
    }

    void text(MD_TEXTTYPE type, std::string_view text) {
        if (type == MD_TEXT_HTML) html_ += text;
        if (is_in_block_of_code_ || !is_in_source(text)) return;
        const Passage place = place_of(text, source_);
        if (type == MD_TEXT_CODE) code_ = {code_.end == 0 ? place.begin : code_.begin, place.end};
        if (type != MD_TEXT_NORMAL || is_in_outside_link_) return;
        // Markdown takes the underscores of `pkg/__init__.py` for emphasis.
        const bool goes_on =
            prose_.end != 0 && prose_.end <= place.begin && source_.find_first_not_of("_\\", prose_.end) >= place.begin;
        if (!goes_on) end_prose();
        prose_ = {goes_on ? prose_.begin : place.begin, place.end};
    }

    /// `history`, or `removes` and a list.
    void read_mark(std::string_view mark) {
        mark = trim(mark);
        const std::string verb = ascii_lower(leading_name(mark));
        if (verb == "history") found_.is_history = true;
        if (verb != "removes" && verb != "remove") return;
        std::string list(mark.substr(verb.size()));
        std::ranges::replace_if(list, [](char c) { return c == ',' || c == '`' || c == '\n' || c == '\r'; }, ' ');
        for (std::string_view rest = list; !rest.empty();) {
            std::string_view name = take_until(rest, " ");
            if (name.ends_with("()")) name.remove_suffix(2);
            if (!name.empty()) removed_.emplace(name);
        }
    }

    FoundReferences finish() && {
        std::vector<Reference>& all = found_.references;
        const auto start = [](const Reference& each) { return each.place.begin; };
        if (!std::ranges::is_sorted(all, {}, start)) sort_by(all, start);
        // Links may share one definition.
        std::size_t end = 0;
        std::erase_if(all,
                      [&](const Reference& each) { return each.place.begin < end || (end = each.place.end) == 0; });
        read_claims(source_, all);
        std::size_t line = 1;
        std::size_t counted = 0;
        for (Reference& each : all) {
            line += count_line_breaks(Passage{counted, each.place.begin}.of(source_));
            counted = each.place.begin;
            each.line = line;
            each.is_excused = found_.is_history || is_removed(each);
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] bool is_in_source(std::string_view text) const {
        const std::less<> before;
        return !before(text.data(), source_.data()) && before(text.data(), source_.data() + source_.size());
    }

    [[nodiscard]] bool is_removed(const Reference& reference) const {
        if (removed_.empty()) return false;
        const std::string& path = reference.path;
        for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != path.npos;) {
            if (removed_.contains(path.substr(0, slash + 1))) return true;
        }
        return removed_.contains(path) || removed_.contains(reference.name) || removed_.contains(reference.owner) ||
               removed_.contains(reference.owner + '.' + reference.name) || removed_.contains(reference.text);
    }

    void add(std::optional<Reference> reference, std::string_view text) {
        if (!reference) return;
        reference->text = text;
        reference->place = place_of(text, source_);
        const std::string& name = reference->kind == ReferenceKind::symbol ? reference->name : reference->path;
        if (struck_ > 0) removed_.insert(reference->owner.empty() ? name : reference->owner + '.' + name);
        if (text != link_address_ || reference->is_link) found_.references.push_back(std::move(*reference));
    }

    void link(const MD_ATTRIBUTE& target, bool is_entered) {
        link_address_ = is_entered ? std::string_view(target.text, target.size) : "";
        is_in_outside_link_ = contains_any(link_address_, {"://", "mailto:"});
        if (!is_in_outside_link_ && !link_address_.empty() && is_in_source(link_address_))
            add(read_link_address(link_address_), link_address_);
    }

    void read_comments(std::string_view html) {
        while (html.contains("<!--")) {
            take_until(html, "<!--");
            std::string_view comment = trim(take_until(html, "-->"));
            if (skip_prefix(comment, {"stemma:", "Stemma:", "stemma："})) read_mark(comment);
        }
    }

    void end_prose() {
        const std::string_view prose = std::exchange(prose_, {}).of(source_);
        static constexpr ByteSet in_every_reference(".(");
        for (std::size_t begin = 0, end = 0; begin < prose.size(); begin = end + 1) {
            const std::size_t sign = in_every_reference.find_in(prose, begin);
            if (sign == prose.npos) return;
            const std::size_t first = std::exchange(begin, sign);
            while (begin > first && is_prose_word_byte(prose[begin - 1])) --begin;
            for (end = begin; end < prose.size() && is_prose_word_byte(prose[end]);) ++end;
            if (end > begin && prose.substr(end).starts_with("()")) end += 2;
            std::string_view word = prose.substr(begin, end - begin);
            word = word.substr(0, word.find_last_not_of(".:-") + 1);
            // What follows a word of another script and starts like this is the rest of a name.
            if (in_every_reference.find_in(word) == word.npos || word.starts_with('-') ||
                (word.starts_with('/') && begin > 0 && prose[begin - 1] != ' '))
                continue;
            std::string plain(word);
            std::erase(plain, '\\');
            add(read_prose_word(plain), word);
        }
    }

    std::string_view source_;
    FoundReferences found_;
    std::set<std::string, std::less<>> removed_;
    Passage prose_;
    Passage code_;
    std::string html_;
    std::string_view link_address_;
    int struck_ = 0;
    bool is_in_block_of_code_ = false;
    bool is_in_outside_link_ = false;
};

/// The capitals tell the project's `HISTORY.md` from a page about its history feature.
bool is_history_by_name(std::string_view name) {
    constexpr auto usual = std::to_array<std::string_view>(
        {"CHANGES.md", "HISTORY.md", "NEWS.md", "RELEASE_NOTES.md", "UPGRADE.md", "UPGRADING.md", "UPGRADE-GUIDE.md"});
    return ascii_lower(name) == "changelog.md" || std::ranges::contains(usual, name);
}

ReferenceCollector& collector(void* data) { return *static_cast<ReferenceCollector*>(data); }

constexpr MD_PARSER collecting_parser{
    .flags = MD_DIALECT_GITHUB,
    .enter_block = [](MD_BLOCKTYPE type, void*, void* data) { return collector(data).block(type, true), 0; },
    .leave_block = [](MD_BLOCKTYPE type, void*, void* data) { return collector(data).block(type, false), 0; },
    .enter_span = [](MD_SPANTYPE type, void* detail,
                     void* data) { return collector(data).span(type, detail, true), 0; },
    .leave_span = [](MD_SPANTYPE type, void* detail,
                     void* data) { return collector(data).span(type, detail, false), 0; },
    .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size,
               void* data) { return collector(data).text(type, {text, size}), 0; },
};

}  // namespace

FoundReferences find_references(std::string_view markdown, std::string_view path) {
    ReferenceCollector found(markdown);
    if (is_history_by_name(last_part(path))) found.read_mark("history");
    std::string_view body = markdown;
    skip_prefix(body, {byte_order_mark});
    // Counted in lines, since the front matter is looked for in a text whose line ends are mended.
    const std::string normal = normalize_text(body);
    for (std::string_view line : split_lines(markdown::front_matter(normal))) {
        take_until(body, "\n");
        if (skip_prefix(line, {"stemma: \"", "stemma: '", "stemma:", "stemma = \""})) found.read_mark(line);
    }
    md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &collecting_parser, &found);
    return std::move(found).finish();
}

}  // namespace stemma
