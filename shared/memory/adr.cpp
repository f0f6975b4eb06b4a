#include "memory/adr.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <unordered_map>

#include "base/names.hpp"
#include "markdown/front_matter.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/parse.hpp"
#include "memory/adr_writer.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using markdown::Block;
using markdown::BlockKind;

constexpr std::string_view all_digits = "0123456789";
constexpr std::size_t max_summary_bytes = 600;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

/// Without what numbers it, as in `3. Title`, `ADR-003: Title` and `三、标题`. `2 queues` keeps its number.
std::string_view without_number(std::string_view heading) {
    std::string_view rest = heading;
    const bool is_named = skip_prefix(rest, {"ADR-", "ADR ", "ADR", "adr-"});
    const std::size_t digits = std::min(rest.find_first_not_of(all_digits), rest.size());
    rest.remove_prefix(digits);
    if (digits == 0 && !skip_prefix(rest, {"一", "二", "三", "四", "五", "六", "七", "八", "九"})) return heading;
    const bool is_set_off = skip_prefix(rest, {". ", ":", "：", "、", " - ", " – ", " — "});
    return is_set_off || is_named ? trim(rest) : heading;
}

/// In lower case, without its number, its colon and a translation in brackets.
std::string label_in(std::string_view heading) {
    std::string_view label = without_number(trim(heading));
    for (const std::string_view end : {":", "：", "(", "（", "/"}) label = label.substr(0, label.find(end));
    return ascii_lower(trim(label));
}

enum class AdrPart { other, status, date, decision };

AdrPart part_named(const std::string& label) {
    if (is_one_of(label, {"status", "状态", "狀態", "决策状态"})) return AdrPart::status;
    if (is_one_of(label, {"date", "日期", "决策日期"})) return AdrPart::date;
    const bool is_decision = is_one_of(label, {"decision", "decisions", "the decision", "decision outcome", "决策",
                                               "决定", "決策", "決定", "决议", "结论", "决策结果", "决策内容"});
    return is_decision ? AdrPart::decision : AdrPart::other;
}

/// `2026-01-31`, from the first such date in `text`.
std::string date_in(std::string_view text) {
    constexpr std::string_view shape = "0000-00-00";
    const auto fits = [](char c, char wanted) { return wanted == '0' ? is_ascii_digit(c) : c == '-' || c == '/'; };
    return markdown::replace_all(std::string_view(std::ranges::search(text, shape, fits)), "/", "-");
}

// adr-tools leaves "Accepted" above the line that supersedes it, and has spelt that word with a c.
AdrStatus status_in(std::string_view text) {
    AdrStatus status = AdrStatus::proposed;
    for (const std::string_view line : split_lines(text)) {
        const std::string lower = ascii_lower(line);
        const std::string_view plain = std::string_view(lower).substr(0, lower.find_first_of("([.;"));
        if (contains_any(plain, {"partially", "partly", "部分"}) && status == AdrStatus::accepted) continue;
        const bool was_replaced = plain.contains("被") && contains_any(plain, {"取代", "替代"});
        if (was_replaced || contains_any(plain, {"superseded", "superceded", "superseeded", "deprecated", "obsolete",
                                                 "replaced by", "已取代", "已替代", "废弃", "弃用", "废止", "廢棄"}))
            return AdrStatus::superseded;
        if (status != AdrStatus::proposed || contains_any(plain, {"not ", "未", "待"})) continue;
        if (contains_any(plain, {"rejected", "declined", "拒绝", "否决", "驳回", "拒絕"})) status = AdrStatus::rejected;
        if (contains_any(plain, {"accepted", "approved", "adopted", "decided", "implemented", "active", "done", "接受",
                                 "采纳", "采用", "通过", "批准", "已完成", "已决定", "已实施", "採納"}))
            status = AdrStatus::accepted;
    }
    return status;
}

std::string sentence_of(const Block& block) {
    const bool is_item = block.nesting.marker != markdown::Marker::none;
    return (is_item ? "- " : "") + block.text + ' ';
}

class AdrReader {
public:
    explicit AdrReader(std::string_view path) : adr_{.path = std::string(path)} {}

    std::optional<Adr> read(std::string_view source) && {
        const std::string_view front = markdown::front_matter(source);
        for (const std::string_view line : split_lines(front)) take_field(line, AdrLayout::madr);
        // As a message, so that fields on neighbouring lines stay apart.
        for (const Block& block : markdown::parse(source.substr(front.size()), markdown::Syntax::message).blocks) {
            if (block.kind == BlockKind::heading) take_heading(block);
            if (block.kind == BlockKind::paragraph || block.kind == BlockKind::table) take_text(block);
        }
        if (adr_.title.empty())
            adr_.title = excerpt(one_line(markdown::front_matter_title(source)), max_read_line_bytes);
        const bool has_status = !is_blank(status_);
        const bool is_blank_form = adr_.title.starts_with('{') || adr_.title.starts_with("[short title");
        if (is_blank_form || (is_blank(adr_.decision) && (!has_status || adr_.title.empty()))) return std::nullopt;
        if (has_status) adr_.status = status_in(status_);
        adr_.status_text = excerpt(one_line(status_), max_read_line_bytes);
        adr_.decision = excerpt(one_line(adr_.decision), max_read_wording_bytes);
        if (adr_.date.empty()) adr_.date = date_in(status_);
        return std::move(adr_);
    }

private:
    void take_heading(const Block& heading) {
        const std::string label = label_in(heading.text);
        const AdrPart named = part_named(label);
        const bool is_title = heading.level == 1 && adr_.title.empty() && is_at_top_;
        if (is_title && (named == AdrPart::other || label.size() + 3 < heading.text.size())) {
            adr_.title = excerpt(one_line(without_number(heading.text)), max_read_line_bytes);
            return;
        }
        is_at_top_ = false;
        if (take_field(heading.text, adr_.layout)) {
            if (heading.level <= level_) part_ = AdrPart::other;
            return;
        }
        // Below the decision, a smaller heading is a part of it until it has said something.
        if (part_ == AdrPart::decision && heading.level > level_ && is_blank(adr_.decision)) return;
        part_ = named == AdrPart::decision && !is_blank(adr_.decision) ? AdrPart::other : named;
        level_ = heading.level;
        if (part_ != AdrPart::decision) return;
        adr_.is_chinese = !label.contains("decision");
        if (label == "decision outcome" && adr_.layout == AdrLayout::nygard) adr_.layout = AdrLayout::madr;
    }

    void take_text(const Block& block) {
        if (part_ == AdrPart::decision) adr_.decision += sentence_of(block);
        if (part_ == AdrPart::status) status_ += block.text + '\n';
        if (part_ == AdrPart::date && adr_.date.empty()) adr_.date = date_in(block.text);
        if (!is_at_top_) return;
        for (const std::string_view line : split_lines(block.text))
            take_field(line, block.nesting.in_list() ? AdrLayout::log4brains : AdrLayout::nygard);
    }

    /// Such as `Status: accepted`, or a table's row that says the same.
    bool take_field(std::string_view line, AdrLayout layout) {
        const std::size_t end = std::min(line.find_first_of(":=\t"), line.find("："));
        if (end == std::string_view::npos || line.starts_with(' ')) return false;
        const AdrPart part = part_named(label_in(line.substr(0, end)));
        line.remove_prefix(end);
        skip_prefix(line, {":", "=", "："});
        if (is_blank(line) || (part != AdrPart::status && part != AdrPart::date)) return false;
        if (part == AdrPart::date) {
            adr_.date = date_in(line);
        } else {
            status_ += markdown::replace_all(line, "\"", "") + '\n';
            adr_.layout = layout;
        }
        return true;
    }

    Adr adr_;
    std::string status_;
    AdrPart part_ = AdrPart::other;
    int level_ = 0;
    bool is_at_top_ = true;
};

DecisionId id_of(const Adr& adr) {
    return adr.written_for.empty() ? DecisionId(derive_id(adr.path, "adr")) : adr.written_for;
}

std::string wording_in(const Adr& adr) {
    if (!adr.written_for.empty() && !adr.decision.empty()) return adr.decision;
    const bool has_both = !adr.title.empty() && !adr.decision.empty();
    return adr.title + (has_both ? ": " : "") + excerpt(adr.decision, max_summary_bytes);
}

/// Finds the ADR that a status names: by the name of its file, or else by its number.
class AdrIndex {
public:
    explicit AdrIndex(std::span<const Adr> adrs) {
        for (const Adr& adr : adrs) {
            const std::string name(last_part(adr.path));
            ids_[folder_of(adr) + name] = id_of(adr);
            if (const auto number = adr_number(name)) ids_[folder_of(adr) + std::to_string(*number)] = id_of(adr);
        }
    }

    [[nodiscard]] DecisionId successor_of(const Adr& adr) const {
        const std::string lower = ascii_lower(adr.status_text);
        const std::size_t start = std::min(lower.find(" by"), lower.find("被"));
        if (start == std::string::npos) return {};
        const std::string_view named = std::string_view(adr.status_text).substr(start);
        const std::string_view link = named.substr(0, named.find(".md"));
        const std::string file = std::string(link.substr(link.find_last_of(" (/") + 1)) + ".md";
        const auto number = adr_number(named.substr(std::min(named.find_first_of(all_digits), named.size())));
        for (const std::string& key : {file, number ? std::to_string(*number) : ""}) {
            const auto found = ids_.find(folder_of(adr) + key);
            if (found != ids_.end() && found->second != id_of(adr)) return found->second;
        }
        return {};
    }

private:
    static std::string folder_of(const Adr& adr) { return std::string(folder_part(adr.path)); }

    std::unordered_map<std::string, DecisionId> ids_;
};

}  // namespace

std::optional<Adr> read_adr(std::string_view path, std::string_view markdown) {
    const std::string name = ascii_lower(last_part(path));
    std::string_view stem = std::string_view(name).substr(0, name.rfind('.'));
    const auto skip_number = [&] {
        stem.remove_prefix(std::min(stem.find_first_not_of("0123456789xn-_. "), stem.size()));
    };
    skip_number();
    skip_prefix(stem, {"adr", "madr", "decision"});
    skip_number();
    // 0012-template-engine.md is a decision.
    const bool is_numbered = adr_number(name) > 0U || name.starts_with("20");
    if (is_one_of(stem, {"readme", "index", "template", "模板"}) || path.contains("templates/") ||
        (!is_numbered && contains_any(stem, {"template", "readme", "模板"})))
        return std::nullopt;

    const std::string source = normalize_text(markdown);
    auto adr = AdrReader(path).read(source);
    if (const std::size_t mark = source.find(adr_mark); adr && mark != std::string::npos) {
        std::string_view rest = std::string_view(source).substr(mark + adr_mark.size());
        if (const std::string_view id = take_until(rest, " "); is_uuid(id)) adr->written_for = DecisionId(id);
    }
    return adr;
}

StandingDecisions decisions_in(std::span<const Adr> adrs) {
    const AdrIndex index(adrs);
    StandingDecisions decisions;
    for (const Adr& adr : adrs | std::views::reverse) {
        if (adr.status == AdrStatus::proposed) continue;
        StandingDecision& decision = decisions.emplace_back(
            StandingDecision{.id = id_of(adr),
                             .kind = adr.status == AdrStatus::rejected ? DecisionKind::rejected : DecisionKind::chosen,
                             .text = wording_in(adr),
                             .topic = adr.title,
                             .date = adr.date,
                             .path = adr.path});
        if (adr.status == AdrStatus::superseded)
            decision.superseded_by = {
                .decision_id = decision.id, .reason = adr.status_text, .successor = {index.successor_of(adr)}};
    }
    return decisions;
}

std::optional<unsigned> adr_number(std::string_view name) {
    constexpr std::ptrdiff_t most_digits = 6;
    if (skip_prefix(name, {"ADR", "adr"})) skip_prefix(name, {"-", "_", " "});
    unsigned number = 0;
    const auto [end, failure] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (failure != std::errc() || end - name.data() > most_digits || !date_in(name.substr(0, 10)).empty())
        return std::nullopt;
    return number;
}

std::string as_read_from_adr(std::string_view wording) {
    return read_adr("1.md", "## Decision\n\n" + markdown_line(wording)).value_or(Adr{}).decision;
}

}  // namespace stemma
