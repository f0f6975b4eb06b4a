#include "context/briefer.hpp"

#include <algorithm>
#include <unordered_set>

#include "context/record.hpp"
#include "context/told.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

ContextRequest chat_request(const SessionState& state, const MessageSent& asked) {
    ContextRequest request{.request = asked.content, .other_cards = OtherCards::whole, .with_map = true};
    for (const AttachedFile& file : asked.attachments) {
        request.text.append(file.text).append("\n");
        request.quoted.push_back({GivenKind::file, file.name, {}, file.name, GivenWhy::named});
    }
    // The sender's numbers stand, and cards that they had not seen come after them.
    std::vector<ArtifactId>& numbering = request.numbering.emplace(asked.numbering);
    const std::unordered_set<std::string> numbered(numbering.begin(), numbering.end());
    for (ArtifactId& id : state.visible_ideas()) {
        if (!numbered.contains(id)) numbering.push_back(std::move(id));
    }
    return request;
}

bool has_lost_a_decision(const ContextGiven& before, const StandingDecisions& standing) {
    // Of those that the record only counts, it cannot tell.
    const auto is_told = [](const GivenCount& more) {
        return more.kind == GivenKind::standing_decision && more.as == GivenAs::whole;
    };
    if (std::ranges::any_of(before.unlisted, is_told)) return true;
    std::unordered_set<std::string> ids;
    for (const StandingDecision& decision : standing) ids.insert(decision.id);
    return std::ranges::any_of(before.items, [&](const GivenItem& item) {
        return item.kind == GivenKind::standing_decision && !ids.contains(item.id);
    });
}

}  // namespace

Briefer make_briefer(std::function<ContextSources(const SessionState&)> sources) {
    return [sources = std::move(sources)](const SessionState& state, const MessageSent& asked, const EventReader& log) {
        ContextSources known = sources ? sources(state) : ContextSources{};
        known.names = Names::withheld;  // A briefing is stored, so a name in it could not be withheld later.
        const ContextRequest request = chat_request(state, asked);
        CallContext context = choose_context(state, request, known, log);
        const ContextGiven last =
            read_context(state.chat_contexts.empty() ? 0 : state.chat_contexts.back(), log).value_or(ContextGiven{});
        const std::string text = context.text({ContextSection::standing});
        BriefedTurn turn{{.text = text.empty() ? "" : "<session_update>\n" + text + "</session_update>",
                          .shown = std::move(context.shown),
                          .numbering = request.numbering.value_or(asked.numbering),
                          .standing = std::move(context.standing),
                          .retracts = has_lost_a_decision(last, known.standing)}};
        const bool has_told_more = !text.empty() && !context.given.items.empty();
        if (has_told_more || !has_same_items(context.given, last)) turn.given = std::move(context.given);
        return turn;
    };
}

BriefedTurn brief_within(SessionState state, const ContextSources& sources, const EventReader& log) {
    const MessageRef* question = state.last_question();
    if (question == nullptr) return {};
    auto asked = std::get<MessageSent>(log(question->seq).payload);
    asked.numbering = state.numbering;
    resend_context(state);
    state.map.told_at = 0;
    return make_briefer([&](const SessionState& /*state*/) { return sources; })(state, asked, log);
}

std::string read_briefing(const Briefing& briefing, const StandingDecisions& standing) {
    if (briefing.standing.empty()) return briefing.text;
    const std::unordered_set<std::string> told(briefing.standing.begin(), briefing.standing.end());
    std::vector<std::string> lines;
    for (const StandingDecision& decision : standing) {
        if (told.contains(decision.id)) lines.push_back(line_of(decision));
    }
    // The project's own order changes as its sessions do, and a message must not.
    std::ranges::sort(lines);
    std::string list;
    for (const std::string& line : lines) list += line;
    return tagged("standing_decisions", list) + briefing.text;
}

}  // namespace stemma
