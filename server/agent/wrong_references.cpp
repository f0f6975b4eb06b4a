#include "agent/wrong_references.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "agent/document_references.hpp"
#include "references/finder.hpp"
#include "references/mending.hpp"
#include "references/status.hpp"
#include "text/plain.hpp"
#include "tools/tools.hpp"

namespace stemma {
namespace {

constexpr std::size_t most_told_references = 12;

std::set<std::string> claims_in(std::string_view text) {
    std::set<std::string> claims;
    for (const Reference& each : find_references(text).references) claims.insert(claim_key(each));
    return claims;
}

std::string list_references(const std::vector<ResolvedReference>& references) {
    std::set<std::string> listed;
    std::string list;
    for (const ResolvedReference& each : references) {
        if (listed.size() < most_told_references && listed.insert(claim_key(each)).second)
            list += fmt::format("- {}\n", one_line(describe(each)));
    }
    return list;
}

std::ptrdiff_t count_unresolved(const std::vector<ResolvedReference>& references) {
    return std::ranges::count_if(references, [](const ResolvedReference& each) { return is_wrong(each, true); });
}

}  // namespace

std::vector<ResolvedReference> ReferenceProofreader::resolve(const std::string& text) const {
    const Workspace& workspace = session_.workspace();
    if (claims_in(text).empty() || !is_about_code(playbook_, workspace) ||
        !std::ranges::contains(enabled_tools(playbook_, workspace), ReadFileTool::info.name))
        return {};
    DocumentToCheck subject{path_};
    const CheckOptions options = session_.read([&](const AgentLog& log) {
        if (const Document* document = log.state().document_at(path_))
            subject = document_to_check(log, *document, document->graph.head().id);
        return check_options(log.state(), stop_);
    });
    subject.text = text;
    auto report = session_.resolver().check({&subject, 1}, options);
    return report ? std::move(report->documents.front().references) : std::vector<ResolvedReference>();
}

std::string ReferenceProofreader::remarks(const std::string& before, const std::string& text,
                                          std::set<std::string>& told) const {
    const std::set<std::string> old_claims = claims_in(before);
    std::vector<ResolvedReference> wrong;
    std::vector<ResolvedReference> missing;
    for (ResolvedReference& each : resolve(text)) {
        const bool is_mistake = is_plainly_wrong(each);
        const bool is_news = is_mistake || (is_wrong(each, true) && !old_claims.contains(claim_key(each)));
        auto& list = is_mistake ? wrong : missing;
        if (is_news && list.size() < most_told_references && told.insert(path_ + '\n' + claim_key(each)).second)
            list.push_back(std::move(each));
    }
    const auto say = [](std::string_view file, const std::vector<ResolvedReference>& references) {
        return references.empty() ? "" : format_prompt(prompt(file), {{"references", list_references(references)}});
    };
    return say("references_wrong.md", wrong) + say("references_missing.md", missing);
}

std::optional<std::string> ReferenceProofreader::mend(const std::string& before, const std::string& text,
                                                      const std::string& answer, const AskAgain& ask_again) const {
    const std::set<std::string> old_claims = claims_in(before);
    if (std::ranges::includes(old_claims, claims_in(text))) return std::nullopt;
    const std::vector<ResolvedReference> first = resolve(text);
    std::vector<ResolvedReference> wrong;
    std::vector<Passage> places;
    std::set<std::string> to_keep;
    for (const ResolvedReference& each : first) {
        if (is_plainly_wrong(each) && !old_claims.contains(claim_key(each))) {
            wrong.push_back(each);
            places.push_back(each.place);
        } else if (each.status == ReferenceStatus::absent) {
            to_keep.insert(claim_key(each));
        }
    }
    if (wrong.empty()) return std::nullopt;
    const auto second =
        ask_again(format_prompt(prompt("references_again.md"),
                                {{"answer", tagged("your_answer", answer)}, {"references", list_references(wrong)}}));
    if (!second) return std::nullopt;
    std::string mended = take_mendings(text, *second, places);
    if (mended == text || !std::ranges::includes(claims_in(mended), to_keep)) return std::nullopt;
    const std::vector<ResolvedReference> after = resolve(mended);
    if (after.empty() || count_unresolved(after) >= count_unresolved(first)) return std::nullopt;
    return mended;
}

}  // namespace stemma
