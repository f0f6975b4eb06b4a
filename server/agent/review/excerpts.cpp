#include "agent/review/excerpts.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "context/budget.hpp"
#include "references/notation.hpp"
#include "references/status.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_cited_places = 60;
constexpr std::size_t max_targets_of_a_name = 2;
constexpr std::size_t max_cited_lines = 150;
constexpr std::size_t max_shown_line_bytes = 300;
constexpr std::size_t lines_around_a_use = 3;
constexpr std::size_t max_names_followed = 30;
constexpr std::size_t max_callers = 8;
constexpr std::size_t max_near_names = 3;
constexpr std::size_t max_matched_text_bytes = 4000;
constexpr std::size_t least_share_bytes = 700;

class ExcerptGatherer {
public:
    ExcerptGatherer(std::span<const ResolvedReference> references, const ReviewMeans& means)
        : references_(references.begin(), references.end()), means_(means) {
        // What is not as the document says matters most.
        std::ranges::stable_sort(references_, {},
                                 [](const ResolvedReference& each) { return each.status == ReferenceStatus::found; });
    }

    std::vector<Excerpt> gather(std::string_view text) && {
        add_cited([](const ResolvedReference& each) { return each.kind != ReferenceKind::path; });
        add_places("callers", "uses of", &ReferenceResolver::uses_of, max_callers,
                   [](const ResolvedReference& each) { return each.proof == ReferenceProof::definition; });
        add_places("similar_names", "definitions named like", &ReferenceResolver::definitions_near, max_near_names,
                   [](const ResolvedReference& each) { return is_wrong(each, true); });
        add_cited([](const ResolvedReference& each) { return each.kind == ReferenceKind::path; });
        if (std::string map = means_.files.map("", whole_characters(text, max_matched_text_bytes)); !map.empty())
            excerpts_.push_back({"project", "", files_quoted_in(map), map});
        return std::move(excerpts_);
    }

private:
    using Filter = bool (*)(const ResolvedReference&);

    void add_cited(Filter is_wanted) {
        for (const ResolvedReference& each : references_ | std::views::filter(is_wanted)) {
            for (const ReferenceTarget& target : each.targets | std::views::take(max_targets_of_a_name))
                add_lines(each, target);
        }
    }

    void add_lines(const ResolvedReference& reference, ReferenceTarget target) {
        if (target.path.ends_with('/') || cited_.size() == max_cited_places || means_.options.stop.stop_requested() ||
            !cited_.emplace(target.path, target.line, target.end_line).second)
            return;
        if (reference.kind == ReferenceKind::symbol && reference.proof != ReferenceProof::definition) {
            target.end_line = target.line + lines_around_a_use;
            target.line -= std::min(target.line - 1, lines_around_a_use);
        }
        const auto source = means_.resolver->source_of(target, {}, {.stop = means_.options.stop});
        if (!source || is_blank(*source)) return;
        std::string text = fmt::format("{}, for `{}`:\n", target.path, reference.text);
        const std::vector<std::string_view> lines = split_lines(*source);
        std::size_t number = target.end_line == 0 ? 1 : target.line;
        for (const std::string_view line : lines | std::views::take(max_cited_lines))
            text += fmt::format("{}\t{}\n", number++, whole_characters(line, max_shown_line_bytes));
        if (lines.size() > max_cited_lines) text += "[More lines follow.]\n";
        excerpts_.push_back({"cited_code", reference.text, {target.path}, std::move(text)});
    }

    void add_places(std::string_view section, std::string_view what, decltype(&ReferenceResolver::uses_of) find,
                    std::size_t most, Filter is_wanted) {
        std::vector<std::string> names;
        std::vector<std::string> texts;
        for (const ResolvedReference& each : references_ | std::views::filter(is_wanted)) {
            if (each.kind != ReferenceKind::symbol || names.size() == max_names_followed ||
                std::ranges::contains(names, each.name))
                continue;
            names.push_back(each.name);
            texts.push_back(each.text);
        }
        const auto places = (means_.resolver->*find)(names, most, means_.options).value_or(std::vector<CodePlace>());
        for (const auto& [name, text] : std::views::zip(names, texts)) {
            Excerpt found{section, text, {}, fmt::format("The {} `{}`:\n", what, name)};
            for (const CodePlace& place : places) {
                if (place.asked != name) continue;
                found.paths.push_back(place.target.path);
                found.text += fmt::format("{}:{}: {}\n", place.target.path, place.target.line, place.line_text);
            }
            if (!found.paths.empty()) excerpts_.push_back(std::move(found));
        }
    }

    std::vector<ResolvedReference> references_;
    const ReviewMeans& means_;
    std::set<std::tuple<std::string, std::size_t, std::size_t>> cited_;
    std::vector<Excerpt> excerpts_;
};

}  // namespace

std::vector<Excerpt> gather_excerpts(std::span<const ResolvedReference> references, std::string_view text,
                                     const ReviewMeans& means) {
    return ExcerptGatherer(references, means).gather(text);
}

ShownCode fit_excerpts(std::span<const Excerpt> excerpts, std::size_t max_bytes) {
    const auto sizes = excerpts | std::views::transform([](const Excerpt& each) { return each.text.size(); });
    const std::size_t share = std::max(fair_share({sizes.begin(), sizes.end()}, max_bytes), least_share_bytes);
    ShownCode shown;
    std::map<std::string_view, std::string> sections;
    std::vector<std::string_view> order;
    for (const Excerpt& each : excerpts) {
        std::string_view text = each.text;
        const bool is_cut = text.size() > share;
        if (is_cut) text = text.substr(0, text.rfind('\n', share - 1) + 1);
        if (is_cut || text.size() > max_bytes) ++shown.left_out;
        if (text.empty() || text.size() > max_bytes) continue;
        max_bytes -= text.size();
        if (!sections.contains(each.section)) order.push_back(each.section);
        sections[each.section].append(text).append(is_cut ? "[More lines follow.]\n\n" : "\n");
        std::ranges::copy_if(each.paths, std::back_inserter(shown.paths),
                             [&](const std::string& path) { return text.contains(path); });
    }
    for (const std::string_view section : order) shown.text += "\n" + tagged(section, trim_lines(sections[section]));
    return shown;
}

}  // namespace stemma
