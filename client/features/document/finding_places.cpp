#include "features/document/finding_places.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "features/document/words.hpp"
#include "features/review/words.hpp"
#include "gate/location.hpp"
#include "markdown/characters.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

/// The name that it is about or the words that a reviewer quoted, if the line has them, and otherwise the line.
Anchor anchor_of_finding(const VersionId& version_id, std::string_view body, const Issue& issue) {
    const std::string location = location_of(issue);
    if (const auto quoted = locate_quote(body, location)) return {version_id, *quoted};
    const auto number = is_blank(location) ? std::nullopt : locate(body, location);
    if (!number) return {};
    const std::string_view line = trim(markdown::line_at(body, markdown::start_of_line(body, *number)).of(body));
    const std::string_view words = trim(issue.reference.empty() ? location : issue.reference);
    const std::size_t at = line.find(words);
    const std::string_view text = at == std::string_view::npos ? line : line.substr(at, words.size());
    return text.empty() ? Anchor{} : Anchor{version_id, place_of(text, body)};
}

}  // namespace

bool FindingPlaces::refresh(const ReviewContext& ctx) {
    constexpr std::size_t name_bytes = 80;
    const OpenSession& open = *ctx.sync.open;
    const std::pair stamp(open.revision, ctx.as_shown().version_id == ctx.document.graph.head().id);
    if (std::exchange(stamp_, stamp) == stamp) return false;
    findings_.clear();
    const Gate gate = listed_findings(ctx);
    const VersionGraph& graph = ctx.document.graph;
    if (gate.issues.empty() || graph.find(judged_version(gate)) == nullptr) return true;

    decltype(located_) wanted{judged_version(gate), {}};
    for (const Issue& issue : gate.issues) wanted.second.push_back(location_of(issue) + issue.reference);
    if (std::exchange(located_, wanted) != wanted) {
        const std::string body = ctx.body_of(wanted.first);
        anchors_.clear();
        for (const Issue& issue : gate.issues) anchors_.push_back(anchor_of_finding(wanted.first, body, issue));
        tracker_ = {};
    }
    const EventReader log = open.reader();
    const std::vector<AnchorPlace> places = tracker_.place(graph, anchors_, graph.head(), version_reader(log));
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Issue& issue = gate.issues[index];
        const auto& passage = places[index].passage;
        if (!passage || !issue.dismissal.empty()) continue;
        const Phrase severity = ui::words<ReviewWords>().severities.at(std::to_underlying(issue.severity));
        findings_.push_back({fmt::format("finding {}", index), index, *passage, issue.severity,
                             ui::format(ui::words<DocumentWords>().finding,
                                        {severity, excerpt(description_of(ctx.document, issue), name_bytes)})});
    }
    return true;
}

const FindingPlaces::Finding* FindingPlaces::find(const std::string& key) const {
    const auto found = std::ranges::find(findings_, key, &Finding::key);
    return found == findings_.end() ? nullptr : &*found;
}

}  // namespace stemma::app
