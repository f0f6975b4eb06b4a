#include "rules/briefing.hpp"

#include <ranges>

#include "base/find.hpp"

namespace stemma {

BriefedTurn brief_model(const SessionState& state, const MessageSent& asked, const CommandContext& context) {
    return context.brief ? context.brief(state, asked, context.log) : BriefedTurn{{.numbering = asked.numbering}};
}

BriefedTurn brief_model_afresh(SessionState state, const MessageSent& asked, const CommandContext& context) {
    resend_context(state);
    // The map is told again only if it came in the briefing that this one replaces.
    const MessageRef* question = state.last_question();
    if (question != nullptr && state.map.told_at >= question->turn_seq) state.map.told_at = 0;
    return brief_model(state, asked, context);
}

bool needs_map(const SessionState& state) {
    return state.running_turn() == nullptr &&
           (state.map.text.empty() || state.map.told_at == 0 || state.map.focus != state.focus);
}

const Version& base_of_model_write(const SessionState& state, const Document& document) {
    const Turn& turn = state.last_turn.value();
    const Version* shown = document.graph.find(turn.kind == TurnKind::chat ? document.shown : turn.rewrites);
    return shown == nullptr ? document.graph.versions().front() : *shown;
}

const Document* document_to_rewrite(const SessionState& state, DocType type) {
    if (!state.feature_path.empty() && belongs_in_feature(type))
        return state.document_at(feature_document_path(state.feature_path));
    return find_by(state.documents | std::views::reverse, type, &Document::type);
}

}  // namespace stemma
