#include "memory/adr_writer.hpp"

#include <algorithm>

#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

struct AdrWords {
    std::string status, date, accepted, rejected, context, decided_in, assumed, decision, options;
};

AdrWords words_for(bool is_chinese, AdrLayout layout) {
    if (is_chinese) {
        return {"状态",           "日期", "已接受",      "已拒绝", "背景", "这条决定来自 Stemma 会话“{}”。",
                "它是一个假设。", "决策", "被否决的方案"};
    }
    const bool is_nygard = layout == AdrLayout::nygard;
    return {"Status",
            "Date",
            is_nygard ? "Accepted" : "accepted",
            is_nygard ? "Rejected" : "rejected",
            is_nygard ? "Context" : "Context and Problem Statement",
            "This was settled in the Stemma session \"{}\".",
            " It is an assumption.",
            is_nygard ? "Decision" : "Decision Outcome",
            "Rejected Options"};
}

/// Its first clause, if that says enough.
std::string title_of(std::string_view wording) {
    constexpr std::size_t least_bytes = 12;
    constexpr std::size_t max_bytes = 100;
    for (const std::string_view end : {". ", ", because", "; ", "。", "；", "，因为"})
        wording = wording.substr(0, wording.find(end, least_bytes));
    if (wording.ends_with('.')) wording.remove_suffix(1);
    return markdown_line(excerpt(wording, max_bytes));
}

}  // namespace

std::string next_adr_name(std::span<const std::string> names, std::string_view slug, std::string_view date) {
    const std::string ending = '-' + std::string(slug) + ".md";
    std::string_view last = "0000";
    std::string dated;
    std::size_t numbered_count = 0;
    std::size_t dated_count = 0;
    for (const std::string& name : names) {
        if (const auto number = adr_number(name)) {
            ++numbered_count;
            if (number >= adr_number(last)) last = name;
        } else if (name.size() > date.size() && name.starts_with("20") && is_ascii_digit(name[3])) {
            ++dated_count;
            dated = name[4] == '-' ? std::string(date) : markdown::replace_all(date, "-", "");
        }
    }
    if (dated_count > numbered_count) return dated + ending;
    const auto first_digit = std::ranges::find_if(last, is_ascii_digit);
    const auto width =
        static_cast<std::size_t>(std::find_if_not(first_digit, last.end(), is_ascii_digit) - first_digit);
    const std::string number = std::to_string(adr_number(last).value_or(0) + 1);
    return std::string(last.begin(), first_digit) + std::string(width - std::min(width, number.size()), '0') + number +
           ending;
}

std::string write_adr(const StandingDecision& decision, const std::vector<Decision>& rejected, std::string_view name,
                      const Adr* model) {
    const AdrLayout layout = model == nullptr ? AdrLayout::nygard : model->layout;
    const bool is_chinese =
        model == nullptr ? markdown::is_wide(markdown::last_code_point(decision.text)) : model->is_chinese;
    const AdrWords words = words_for(is_chinese, layout);
    const std::string& status = decision.kind == DecisionKind::rejected ? words.rejected : words.accepted;
    const std::string title = title_of(decision.text) + "\n\n";
    const std::string date = words.date + ": " + decision.date + "\n\n";

    std::string text;
    const auto add_section = [&](const std::string& heading, const std::string& body) {
        text.append("## ").append(heading).append("\n\n").append(body).append("\n\n");
    };
    if (layout == AdrLayout::madr) {
        text = "---\nstatus: " + status + "\ndate: " + decision.date + "\n---\n\n# " + title;
    } else if (layout == AdrLayout::log4brains) {
        text = "# " + title + "- " + words.status + ": " + status + "\n- " + date;
    } else {
        const auto number = adr_number(name);
        text = "# " + (number ? std::to_string(*number) + ". " : "") + title + date;
        add_section(words.status, status);
    }
    add_section(words.context, markdown::replace_all(words.decided_in, "{}", markdown_line(decision.topic)) +
                                   (decision.kind == DecisionKind::assumed ? words.assumed : ""));
    add_section(words.decision, markdown_line(decision.text));
    std::string options;
    for (const Decision& each : rejected) options += (options.empty() ? "- " : "\n- ") + markdown_line(each.text);
    if (!options.empty()) add_section(words.options, options);
    return text.append(adr_mark).append(decision.id).append(" -->\n");
}

}  // namespace stemma
