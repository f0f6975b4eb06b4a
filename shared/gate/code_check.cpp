#include "gate/code_check.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/find.hpp"
#include "base/sort.hpp"
#include "gate/reference_findings.hpp"
#include "references/status.hpp"
#include "text/plain.hpp"

namespace stemma {

const JudgedReference* CodeCheck::judgement_of(const ResolvedReference& reference) const {
    return needs_judgement(reference) ? find_by(judgements, reference.text, &JudgedReference::text) : nullptr;
}

std::vector<ResolvedReference> distinct_claims(std::vector<ResolvedReference> references) {
    std::set<std::pair<std::string, bool>> seen;
    std::erase_if(references, [&](const ResolvedReference& each) {
        return !seen.emplace(claim_key(each), each.is_excused).second;
    });
    if (references.size() <= max_checked_references) return references;
    sort_by(references, [](const ResolvedReference& each) {
        return std::pair(!is_wrong(each, false), each.status == ReferenceStatus::found);
    });
    references.resize(max_checked_references);
    return references;
}

void drop_code(ReferenceBase& base) {
    for (ResolvedReference& each : base.references) {
        each.suggestion.reset();
        each.removal.reset();
    }
}

bool needs_judgement(const ResolvedReference& reference) {
    return is_wrong(reference, true) && reference.status != ReferenceStatus::gone;
}

ReferenceCounts count_references(const CodeCheck& checked) {
    ReferenceCounts counts{checked.references.size()};
    for (const ResolvedReference& each : checked.references) {
        const JudgedReference* judged = checked.judgement_of(each);
        if (is_wrong(each, false) || (judged != nullptr && judged->judgement == Judgement::wrong)) ++counts.wrong;
        if (needs_judgement(each) && judged == nullptr) ++counts.doubtful;
    }
    return counts;
}

std::string spell_check(const CodeCheck& checked) {
    const auto [all, wrong, doubtful] = count_references(checked);
    std::string words = checked.commit.empty() ? "the project's files" : short_commit(checked.commit);
    if (checked.is_dirty) words += " with uncommitted changes";
    words += ": " + spell_count(all, "reference");
    if (wrong > 0) words += fmt::format(", {} wrong", wrong);
    if (doubtful > 0) words += fmt::format(", {} in doubt", doubtful);
    if (const std::size_t passed = count_let_pass(checked); passed > 0)
        words += fmt::format(", {} not in today's code", passed);
    return words;
}

std::vector<std::string> texts_with(std::span<const ResolvedReference> references, ReferenceStatus status) {
    std::vector<std::string> texts;
    for (const ResolvedReference& each : references) {
        if (each.status == status && !each.is_excused && !std::ranges::contains(texts, each.text))
            texts.push_back(each.text);
    }
    return texts;
}

std::vector<std::string> newly_gone(const CodeCheck& checked, std::span<const ResolvedReference> now) {
    const std::vector<std::string> known = texts_with(checked.references, ReferenceStatus::gone);
    std::vector<std::string> gone = texts_with(now, ReferenceStatus::gone);
    std::erase_if(gone, [&](const std::string& text) {
        return std::ranges::contains(known, text) || std::ranges::contains(checked.gone_since, text);
    });
    return gone;
}

std::string list_in_code(std::span<const std::string> texts, std::size_t max_bytes) {
    std::string list;
    for (const std::string& text : texts) {
        if (!list.empty()) list += ", ";
        if (list.size() > max_bytes) return list + "…";
        const std::string fence(longest_run(text, '`') + 1, '`');
        const char* space = fence.size() > 1 ? " " : "";
        list += fmt::format("{0}{1}{2}{1}{0}", fence, space, one_line(text));
    }
    return list;
}

}  // namespace stemma
