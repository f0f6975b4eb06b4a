#include "session/spec.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

std::string folder_name(std::string_view wanted) {
    constexpr std::size_t max_words = 4;
    constexpr std::size_t max_word_bytes = 20;
    std::string spaced = ascii_lower(wanted);
    std::ranges::replace_if(spaced, std::not_fn(is_ascii_alnum), ' ');
    const std::string words = one_line(spaced);
    std::string name;
    for (const auto word : words | std::views::split(' ') | std::views::take(max_words))
        name.append(name.empty() ? "" : "-").append(std::string_view(word), 0, max_word_bytes);
    return name.empty() ? "new-feature" : name;
}

void tidy(std::string& text) { text = markdown_line(text); }

void tidy(std::vector<std::string>& list) {
    for (std::string& item : list) tidy(item);
    std::erase(list, "");
}

// In Chinese the word stands without spaces around it.
bool is_binding(std::string text) {
    std::ranges::replace_if(text, [](char c) { return !is_ascii_alnum(c) && c != '_'; }, ' ');
    return contains_any(fmt::format(" {} ", text), {" MUST ", " SHALL "});
}

void tidy(Requirement& requirement) {
    tidy(requirement.name);
    tidy(requirement.text);
    tidy(requirement.reason);
    if (requirement.text.empty()) requirement.text = requirement.name;
    if (requirement.text.empty()) return;
    if (requirement.name.empty()) requirement.name = excerpt(requirement.text, 60);

    for (Scenario& scenario : requirement.scenarios) {
        for (std::string* text : {&scenario.name, &scenario.given, &scenario.when, &scenario.then}) tidy(*text);
        if (scenario.name.empty()) scenario.name = requirement.name;
    }
    std::erase_if(requirement.scenarios, [](const Scenario& each) { return each.when.empty() || each.then.empty(); });
    if (requirement.scenarios.empty()) {
        requirement.scenarios.push_back({requirement.name, "", "the feature is used", requirement.text});
    }
    if (!is_binding(requirement.text)) requirement.text.insert(0, "This MUST hold: ");
}

}  // namespace

std::optional<Spec> tidy_spec(Spec spec) {
    spec.name = folder_name(spec.name);
    tidy(spec.why);
    tidy(spec.impact);
    for (auto* list :
         {&spec.edge_cases, &spec.success_criteria, &spec.assumptions, &spec.open_questions, &spec.tasks}) {
        tidy(*list);
    }
    for (Requirement& requirement : spec.requirements) tidy(requirement);
    std::erase_if(spec.requirements, [](const Requirement& each) { return each.text.empty(); });
    if (spec.requirements.empty()) return std::nullopt;

    std::set<std::string> names;
    for (Requirement& requirement : spec.requirements) {
        while (!names.insert(ascii_lower(requirement.name)).second) {
            requirement.name += fmt::format(" ({})", names.size() + 1);
        }
    }
    if (spec.tasks.empty()) {
        for (const Requirement& requirement : spec.requirements) spec.tasks.push_back(requirement.name);
    }
    return spec;
}

}  // namespace stemma
