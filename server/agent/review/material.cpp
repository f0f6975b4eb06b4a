#include "agent/review/material.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "agent/playbook.hpp"
#include "agent/review/inquiry.hpp"
#include "markdown/sections.hpp"
#include "references/status.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_difference_bytes = 16U << 10U;
constexpr std::size_t least_references_bytes = 500;

/// Each earlier finding has room besides, since one that is left out counts as fixed.
std::size_t max_issues(const ReviewSubject& subject) {
    constexpr std::size_t least = 5;
    constexpr std::size_t bytes_for_one_more = 1000;
    return least + (subject.document.text.size() / bytes_for_one_more) + subject.earlier.size();
}

}  // namespace

std::string explained(const std::string& section, std::string_view instruction) {
    return section.empty() ? "" : "\n" + section + std::string(prompt(instruction));
}

ReviewContext as_review_context(const CallContext& context) {
    using enum ContextSection;
    ReviewContext told{context[decisions], context.text({decisions}), {}, !context.standing.empty()};
    if (!told.background.empty())
        told.background = tagged("background", told.background).append(prompt("review_background.md"));
    for (const GivenItem& item : context.given.items) {
        if ((item.kind != GivenKind::card && item.kind != GivenKind::chapter) || item.as == GivenAs::left_out) continue;
        (item.kind == GivenKind::card && item.why == GivenWhy::always ? told.at_hand : told.shown).push_back(item.id);
    }
    return told;
}

ReviewContext review_context(const ReviewContextSource& source, const std::vector<Decision>& decisions,
                             std::size_t code_bytes) {
    constexpr std::size_t least_bytes = 5000;
    if (!source) return {tagged("decisions", list_decisions(decisions))};
    return source(code_bytes >= shrinking_rooms.front().code_bytes ? std::string::npos
                                                                   : std::max(code_bytes, least_bytes));
}

ReviewMaterial::ReviewMaterial(const ReviewSubject& subject, const CodeCheck& checked, std::vector<Excerpt> excerpts)
    : subject_(subject),
      checked_(checked),
      excerpts_(std::move(excerpts)),
      earlier_findings_(tagged("earlier_findings", list_findings(subject.earlier))) {}

ReviewMaterial::Facts ReviewMaterial::facts_for(std::string_view text, std::size_t code_bytes) const {
    if (subject_.story) {
        // The cards and the story so far need room too.
        auto [passages, ids] = subject_.story->passages_for(text, code_bytes / 3);
        return {{explained(tagged("passages", passages), "review_passages.md"), std::move(ids)}};
    }
    const bool is_whole = text.size() == subject_.document.text.size();
    const auto is_in_text = [&](const std::string& reference) {
        return is_whole || (!reference.empty() && text.contains(reference));
    };
    std::string questions;
    std::string known;
    std::vector<std::string> doubtful;
    for (const bool is_question : {true, false}) {
        for (const ResolvedReference& each : checked_.references) {
            if (each.status == ReferenceStatus::found || needs_judgement(each) != is_question ||
                questions.size() + known.size() > std::max(code_bytes, least_references_bytes) ||
                !is_in_text(each.text))
                continue;
            (is_question ? questions : known) += fmt::format("- {}\n", one_line(describe(each)));
            if (is_question && !std::ranges::contains(doubtful, each.text)) doubtful.push_back(each.text);
        }
    }
    const auto wanted = excerpts_ |
                        std::views::filter([&](const Excerpt& each) { return is_in_text(each.reference); }) |
                        std::ranges::to<std::vector>();
    return {fit_excerpts(wanted, code_bytes),
            explained(tagged("known_references", known), "review_facts.md") +
                explained(tagged("doubtful_references", questions), "review_references.md"),
            std::move(doubtful)};
}

ReviewCall ReviewMaterial::request(std::string prompt_text, const Facts& facts, const ReviewContext& context,
                                   bool has_tools) const {
    const bool has_story = subject_.story && !subject_.story->is_empty();
    const bool has_code = !subject_.story && (has_tools || !facts.code.text.empty());
    ReviewCall call{
        {format_prompt(prompt("review.md"), {{"checklist", subject_.checklist}})
             .append(has_code ? prompt("review_code.md") : "")
             .append(has_story ? prompt("review_story.md") : "")
             .append(context.has_standing_decisions ? prompt("review_standing.md") : ""),
         std::move(prompt_text),
         verdict_schema({!earlier_findings_.empty(), has_code || has_story || context.has_standing_decisions,
                         facts.doubtful, max_issues(subject_), has_story || context.has_standing_decisions})},
        facts.code.paths};
    if (!subject_.story) return call;
    // A rule holds for every chapter, but a change in somebody whom this one never names should not undo its verdict.
    const std::vector<std::string> rules = subject_.story->rules_among(context.at_hand);
    call.files.insert(call.files.end(), context.shown.begin(), context.shown.end());
    call.files.insert(call.files.end(), rules.begin(), rules.end());
    return call;
}

ReviewCall ReviewMaterial::whole(std::size_t code_bytes, bool has_tools) const {
    const std::string& text = subject_.document.text;
    const Facts facts = facts_for(text, code_bytes);
    const std::string difference =
        subject_.difference.size() > max_difference_bytes ? "Much of the document was rewritten." : subject_.difference;
    const std::string earlier = earlier_findings_.empty() ? "" : earlier_findings_ + tagged("difference", difference);
    const ReviewContext context = review_context(subject_.context, subject_.decisions, code_bytes);
    return request(context.background + tagged("document", text) + facts.code.text +
                       explained(context.decisions, "review_decisions.md") + facts.references +
                       explained(tagged("open_comments", subject_.comments), "review_comments.md") +
                       explained(earlier, "review_earlier.md") + std::string(prompt("review_request.md")),
                   facts, context, has_tools);
}

ReviewCall ReviewMaterial::part(std::string_view part_text) const {
    const Facts facts = facts_for(part_text, part_text.size() / 3);
    const ReviewContext context = review_context(subject_.context, subject_.decisions, part_text.size() / 3);
    return request(context.background + context.decisions + explained(earlier_findings_, "review_earlier.md") + "\n" +
                       tagged("part_of_document", part_text) + facts.code.text + facts.references +
                       std::string(prompt("review_part.md")),
                   facts, context, false);
}

ReviewCall ReviewMaterial::overall(const std::vector<Verdict>& parts) const {
    constexpr std::size_t max_summary_bytes = 500;
    constexpr std::size_t max_headings_bytes = 2000;
    std::string summaries;
    for (const Verdict& each : parts)
        summaries += fmt::format("- {}\n", excerpt(one_line(each.summary), max_summary_bytes));
    std::string headings;
    for (const Section& section : find_sections(subject_.document.text)) {
        if (section.level <= 2 && headings.size() < max_headings_bytes)
            headings += fmt::format("- {}\n", section.heading);
    }
    const ReviewContext context = review_context(subject_.context, subject_.decisions, 0);
    return request(context.background + tagged("headings", headings) + tagged("summaries_of_the_parts", summaries) +
                       explained(context.decisions, "review_decisions.md") +
                       explained(tagged("open_comments", subject_.comments_in_brief), "review_comments.md") +
                       explained(earlier_findings_, "review_earlier.md") + std::string(prompt("review_overall.md")),
                   {}, context, false);
}

}  // namespace stemma
