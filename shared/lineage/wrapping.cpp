#include "lineage/wrapping.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "markdown/front_matter.hpp"
#include "markdown/outline.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

// Text that is wrongly kept is a nuisance, and text that is wrongly cut is lost. So only the unmistakable is cut.
namespace stemma {
namespace {

constexpr std::size_t max_remark_bytes = 600;

bool is_remark(std::string_view text) {
    const auto has_structure = [](std::string_view line) { return heading_marks(line) > 0 || is_fence(line); };
    return text.size() <= max_remark_bytes && std::ranges::none_of(split_lines(text), has_structure);
}

bool agrees(const std::string& lower) {
    return starts_with_any(
        lower, {"sure!",      "sure,",  "sure.",  "sure thing", "certainly!",  "certainly,", "certainly.", "of course!",
                "of course,", "okay,",  "okay!",  "ok,",        "absolutely!", "great!",     "great idea", "got it",
                "好的，",     "好的！", "好的。", "当然！",     "当然可以",    "没问题"});
}

/// "Here is…", or "I have written…".
bool presents(const std::string& lower) {
    const auto starts_so = [](std::string_view sentence) {
        return starts_with_any(
            sentence, {"here is ", "here's ", "here’s ", "here it is", "here you go", "here you are", "below is ",
                       "i've ", "i have ", "i wrote ", "i drafted ", "以下是", "下面是", "我已"});
    };
    return std::ranges::any_of(split_sentences(lower), starts_so) ||
           (agrees(lower) &&
            contains_any(lower, {"here is ", "here's ", "here’s ", "以下是", "下面是", "这是", "如下"}));
}

/// Whether `text` hands the answer over: "Sure! Here is the design:", or "Here is the revised passage:".
bool introduces(std::string_view text, bool is_before_title) {
    const std::string lower = ascii_lower(trim(text));
    const bool has_colon = lower.ends_with(':') || lower.ends_with("：");
    if (!is_remark(text) || !presents(lower) || (!has_colon && !is_before_title)) return false;
    const bool names_it =
        contains_any(lower, {"document", "design", "draft", "outline", "version", "passage", "section", "text",
                             "paragraph", "文档", "设计", "大纲", "版本", "段落", "文字", "内容"});
    const bool is_revised = contains_any(
        lower, {"revised", "rewritten", "updated", "edited", "reworded", "修改后", "改写后", "润色后", "更新后"});
    return agrees(lower) || (is_before_title ? names_it || has_colon : names_it && is_revised);
}

/// Whether `text` takes leave of the person: "Let me know if you want any changes."
bool signs_off(std::string_view text, bool was_introduced) {
    const std::string lower = ascii_lower(trim(text));
    if (!is_remark(text)) return false;
    if (!was_introduced)
        return lower.starts_with("let me know if you") && contains_any(lower, {"changes", "adjust", "tweak", "revis"});
    return starts_with_any(lower, {"let me know", "i hope this", "hope this helps", "would you like me", "want me to",
                                   "feel free to ask", "feel free to let", "希望这", "需要我", "以上就是"}) ||
           (starts_with_any(lower, {"如", "有"}) && contains_any(lower, {"告诉我", "我可以"}));
}

bool starts_document(std::string_view text) { return heading_marks(text) > 0 || !markdown::front_matter(text).empty(); }

struct Fenced {
    std::string_view lead;
    std::string info;
    std::string_view inside;
    std::string_view tail;
};

/// From the first fence to the last, since a model does not lengthen the outer one for those within.
std::optional<Fenced> find_fenced(std::string_view answer) {
    std::vector<std::string_view> fences = split_lines(answer);
    std::erase_if(fences, [](std::string_view line) { return !is_fence(line); });
    if (fences.empty()) return std::nullopt;
    const auto info_of = [](std::string_view fence) {
        return ascii_lower(trim(fence.substr(std::min(fence.find_first_not_of("`~ "), fence.size()))));
    };
    const Passage opening = place_of(fences.front(), answer);
    // With an odd number, the answer broke off before the outer one was closed.
    const bool is_closed = fences.size() % 2 == 0 && info_of(fences.back()).empty();
    const Passage closing = is_closed ? place_of(fences.back(), answer) : Passage{answer.size(), answer.size()};
    return Fenced{trim(answer.substr(0, opening.begin)), info_of(fences.front()),
                  trim_lines(Passage{opening.end, closing.begin}.of(answer)), trim(answer.substr(closing.end))};
}

/// Not code, a listing or a drawing, which would need their fence.
bool is_prose(std::string_view text) {
    return std::ranges::all_of(split_lines(text),
                               [](std::string_view line) { return is_blank(line) || ends_sentence(line); });
}

bool is_wrapping(const Fenced& fenced, const AnswerShape& wanted) {
    const auto own = find_fenced(wanted.original);
    const bool is_whole = wanted.is_document && (starts_document(fenced.inside) || fenced.inside.starts_with("{\""));
    if ((own && own->lead == fenced.lead) || (!fenced.lead.empty() && !introduces(fenced.lead, is_whole))) return false;
    const bool is_markdown = fenced.info == "markdown" || fenced.info == "md";
    const bool is_bare = fenced.info.empty() || fenced.info == "text";
    const bool ends_there = fenced.tail.empty() || signs_off(fenced.tail, true);
    if (is_whole) return is_markdown || ((is_bare || fenced.info == "json") && (ends_there || !fenced.lead.empty()));
    return ends_there &&
           (wanted.is_code || (!wanted.may_be_fenced && (is_markdown || (is_bare && !own && is_prose(fenced.inside)))));
}

/// A model that is shown its material between tags may answer between tags of its own.
std::optional<std::string_view> inside_tags(std::string_view answer, const AnswerShape& wanted) {
    for (const std::string_view name : {"document", "design", "draft", "markdown", "answer", "response", "output"}) {
        const std::string opening = fmt::format("<{}>", name);
        if (!answer.starts_with(opening) || wanted.original.contains(opening)) continue;
        const std::string closing = fmt::format("</{}>", name);
        std::string_view inside = trim(answer.substr(opening.size()));
        if (inside.ends_with(closing)) inside = trim(inside.substr(0, inside.size() - closing.size()));
        if (starts_document(inside) && !inside.contains(closing)) return inside;
    }
    return std::nullopt;
}

std::string_view without_rule(std::string_view text) {
    text = trim(text);
    return text.ends_with("\n\n---") ? trim(text.substr(0, text.size() - 3)) : text;
}

std::string_view last_paragraph(std::string_view text) {
    text = trim(text);
    const std::size_t gap = text.rfind("\n\n");
    return gap == text.npos ? text : text.substr(gap);
}

/// The length of what the model says before the text.
std::size_t lead_bytes(std::string_view answer, const AnswerShape& wanted) {
    for (const std::string_view line : wanted.is_document ? split_lines(answer) : std::vector<std::string_view>()) {
        const std::size_t begin = place_of(line, answer).begin;
        if (begin > max_remark_bytes) break;
        if (!starts_document(answer.substr(begin))) continue;
        if (introduces(without_rule(answer.substr(0, begin)), true)) return begin;
        break;
    }
    const std::size_t first_line = answer.find('\n');
    return first_line != answer.npos && introduces(answer.substr(0, first_line), false) ? first_line : 0;
}

}  // namespace

std::string_view unwrap(std::string_view answer, const AnswerShape& wanted) {
    if (trim(answer).starts_with("<think>") && !wanted.original.contains("<think>")) answer = without_thinking(answer);
    answer = trim_lines(answer);
    if (wanted.is_document) answer = inside_tags(answer, wanted).value_or(answer);
    if (const auto fenced = find_fenced(answer); fenced && is_wrapping(*fenced, wanted)) return fenced->inside;

    const std::size_t lead = lead_bytes(trim_lines(wanted.original), wanted) > 0 ? 0 : lead_bytes(answer, wanted);
    answer = trim_lines(answer.substr(lead));
    const std::string_view tail = last_paragraph(answer);
    if (tail.size() == trim(answer).size() || !signs_off(tail, lead > 0) ||
        signs_off(last_paragraph(wanted.original), true))
        return answer;
    return answer.substr(0, place_of(without_rule(answer.substr(0, place_of(tail, answer).begin)), answer).end);
}

}  // namespace stemma
