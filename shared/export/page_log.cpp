#include "export/page_log.hpp"

#include <algorithm>
#include <optional>

#include "export/pieces.hpp"
#include "export/session_file.hpp"
#include "session/question.hpp"

namespace stemma {
namespace {

/// An allow-list. Each overload names the fields that it lets through, so no later field reaches a page by being
/// forgotten.
class PageFilter {
public:
    using Kept = std::optional<EventPayload>;

    PageFilter(const SessionState& state, const PageExtras& extras) : state_(state), extras_(extras) {
        for (const auto* shown : {&state.messages, &state.queue}) {
            for (const MessageRef& message : *shown) messages_.insert(message.id);
        }
    }

    Kept operator()(const Is<Published::no> auto& /*payload*/) const { return {}; }

    // The session. It has only the topic that it ended with.
    Kept operator()(const SessionCreated& created) const {
        return SessionCreated{.topic = state_.topic, .playbook = state_.playbook, .is_example = created.is_example};
    }

    // The conversation.
    Kept operator()(const MessageSent& sent) const {
        if (!messages_.contains(sent.message_id)) return {};
        MessageSent kept{.message_id = sent.message_id, .content = sent.content, .pictures = sent.pictures};
        if (holds(PageExtra::attachments)) kept.attachments = sent.attachments;
        return kept;
    }
    Kept operator()(const TurnStarted& started) const {
        return TurnStarted{.message_id = started.message_id,
                           .kind = started.kind,
                           .doc_type = started.doc_type,
                           .rewrites = started.rewrites,
                           .taken = started.taken,
                           .replaces = started.replaces};
    }
    // A summary retells the files that were read.
    Kept operator()(const ConversationSummarised& summarised) const {
        if (!holds(PageExtra::tools)) return {};
        return ConversationSummarised{.covers = summarised.covers, .summary = summarised.summary};
    }
    Kept operator()(const TokensUsed& used) const {
        // What the team pays is not for a page's readers.
        return TokensUsed{used.message_id, {used.usage.input, used.usage.cached, used.usage.output}};
    }
    Kept operator()(const ReplyEnded& reply) const {
        ReplyEnded kept{.message_id = reply.message_id, .ending = reply.ending, .model = model_name(reply.model)};
        for (const Part& part : reply.parts) {
            if (auto shown = std::visit([&](const auto& known) { return keep_part(known); }, part))
                kept.parts.push_back(std::move(*shown));
        }
        // A failure's words can name an address or a path, or quote the request.
        if (reply.error) kept.error = Error{.code = reply.error->code};
        return kept;
    }

    // Ideas and documents.
    Kept operator()(const CollectionCreated& created) const {
        const Collection& collection = *state_.find_collection(created.id);
        const auto ideas = std::span(state_.ideas).subspan(collection.first_idea, collection.size);
        if (std::ranges::none_of(ideas, [&](const Idea& idea) { return shows(idea.id); })) return {};
        return CollectionCreated{created.id, created.author, request(created.brief, created.message_id),
                                 created.message_id};
    }
    Kept operator()(const IdeaCreated& created) const {
        if (!shows(created.id)) return {};
        return IdeaCreated{created.id, keep_version(created.version), keep_sources(created.sources)};
    }
    Kept operator()(const DocumentCreated& created) const {
        return DocumentCreated{.id = created.id,
                               .doc_type = created.doc_type,
                               .path = state_.find_document(created.id)->path,
                               .version = keep_version(created.version),
                               .sources = keep_sources(created.sources)};
    }
    Kept operator()(const ChapterPlaced& placed) const { return ChapterPlaced{placed.artifact_id, placed.number}; }
    Kept operator()(const VersionAdded& added) const {
        if (!shows(added.artifact_id)) return {};
        return VersionAdded{added.artifact_id, keep_version(added.version)};
    }
    Kept operator()(const HeadPlaced& placed) const {
        if (!shows(placed.artifact_id)) return {};
        return HeadPlaced{placed.artifact_id, placed.head, placed.unresolved, placed.resolved, placed.lock_places};
    }
    Kept operator()(const IdeaMarked& marked) const {
        if (!shows(marked.artifact_id)) return {};
        return IdeaMarked{marked.artifact_id, marked.starred, marked.hidden, marked.marks};
    }
    // Whole, since a lock is only a part of a text that the page has.
    Kept operator()(const LocksChanged& changed) const { return shows(changed.artifact_id) ? Kept(changed) : Kept(); }

    // What people said. Each is whole, since it holds nothing but their words and parts of the texts.
    Kept operator()(const CommentAdded& added) const { return in_thread(added); }
    Kept operator()(const CommentReplied& replied) const { return in_thread(replied); }
    Kept operator()(const CommentResolved& resolved) const { return in_thread(resolved); }
    Kept operator()(const CommentApplied& applied) const { return in_thread(applied); }
    Kept operator()(const CommentAnswered& answered) const { return in_thread(answered); }
    Kept operator()(const SignedOff& signed_off) const {
        return holds(PageExtra::comments) ? Kept(signed_off) : Kept();
    }
    Kept operator()(const RequestOverridden& overridden) const {
        return holds(PageExtra::comments) ? Kept(overridden) : Kept();
    }

    // The gate and the handoff. `page_log` adds where each gate stands.
    Kept operator()(const DecisionsChanged& changed) const {
        if (!holds(PageExtra::reviews)) return {};
        // Each in its last wording, and no earlier than it was made.
        DecisionsChanged kept{state_.decisions};
        std::erase_if(kept.decisions, [&](const Decision& each) {
            return !std::ranges::contains(changed.decisions, each.id, &Decision::id);
        });
        return kept;
    }
    Kept operator()(const DecisionSuperseded& superseded) const {
        const Supersession* last = state_.supersession_of(superseded.decision_id);
        if (last == nullptr || !holds(PageExtra::reviews)) return {};
        return DecisionSuperseded{last->decision_id, last->reason};
    }
    Kept operator()(const HandoffStarted& started) const {
        const Handoff& handoff = started.handoff;
        return HandoffStarted{
            {.handoff_id = handoff.handoff_id, .artifact_id = handoff.artifact_id, .version_id = handoff.version_id}};
    }
    Kept operator()(const HandoffFailed& failed) const {
        return HandoffFailed{.handoff_id = failed.handoff_id, .error = {.code = failed.error.code}};
    }
    Kept operator()(const SessionCompleted& completed) const {
        return SessionCompleted{.outcome = completed.outcome,
                                .artifact_path = completed.artifact_path,
                                .handoff_id = completed.handoff_id,
                                .feature_path = completed.feature_path};
    }
    Kept operator()(const SessionReopened& /*payload*/) const { return SessionReopened{}; }

    /// `blank` is the page's own gate for the same text.
    [[nodiscard]] Gate keep_gate(const Gate& gate, Gate blank) const {
        blank.state = gate.state;
        if (!holds(PageExtra::reviews)) return blank;
        blank.issues = gate.issues;
        blank.summary = gate.summary;
        if (!holds(PageExtra::quoted_code))
            std::ranges::for_each(blank.issues, [&](Issue& issue) { drop_quoted_code(issue); });
        if (gate.checked) blank.checked = std::make_shared<const CodeCheck>(keep_check(*gate.checked));
        blank.story = gate.story;
        return blank;
    }

private:
    [[nodiscard]] bool holds(PageExtra extra) const { return extras_.contains(extra); }

    [[nodiscard]] bool shows(const ArtifactId& artifact_id) const {
        const Idea* idea = state_.find_idea(artifact_id);
        return idea == nullptr || !idea->hidden || holds(PageExtra::hidden_ideas);
    }

    template <typename T>
    [[nodiscard]] Kept in_thread(const T& payload) const {
        return holds(PageExtra::comments) && shows(state_.artifact_with(payload.comment_id)->id) ? Kept(payload)
                                                                                                 : Kept();
    }

    /// Code's own words can hold a signature, or a commit's subject.
    /// A quote from a card or a chapter stays if the page has that text anyway.
    void drop_quoted_code(Issue& issue) const {
        std::erase_if(issue.evidence, [&](const Evidence& each) {
            return !each.origin || each.origin->kind == EvidenceOrigin::Kind::decision ||
                   !shows(ArtifactId(each.origin->id));
        });
        if (issue.reference.empty()) return;
        issue.description = list_in_code(std::array{issue.reference}) + " is not in the project as it is written.";
    }

    /// As much as the badge counts.
    static CodeCheck keep_check(const CodeCheck& checked) {
        CodeCheck kept{{short_commit(checked.commit)}, checked.is_dirty, checked.judgements};
        kept.files.resize(checked.files.size());
        for (const ResolvedReference& each : checked.references)
            kept.references.push_back({{.text = each.text, .is_excused = each.is_excused}, each.status});
        return kept;
    }

    /// A local model goes by the path of its file.
    static std::string model_name(const std::string& model) { return model.substr(model.find_last_of("/\\") + 1); }

    /// What a person asked for is part of a lineage. What a reply asked for is the input of a tool.
    [[nodiscard]] std::string request(const std::string& text, const MessageId& reply_id) const {
        return reply_id.empty() || holds(PageExtra::tools) ? text : "";
    }

    static std::optional<Part> keep_part(const StepStart& /*part*/) { return StepStart{}; }
    static std::optional<Part> keep_part(const TextPart& part) { return TextPart{part.text}; }
    [[nodiscard]] std::optional<Part> keep_part(const ReasoningPart& part) const {
        return holds(PageExtra::reasoning) ? std::optional<Part>(ReasoningPart{part.text}) : std::nullopt;
    }
    [[nodiscard]] std::optional<Part> keep_part(const ToolPart& part) const {
        if (holds(PageExtra::tools)) return ToolPart{part.call, part.output};
        const auto asked = question_in(part);
        if (!asked) return std::nullopt;
        Json options = Json::array();
        for (const Question::Option& option : asked->options)
            options.push_back({{"label", option.label}, {"description", option.description}});
        return ToolPart{
            {part.call.id, part.call.name, {{"question", asked->question}, {"options", std::move(options)}}},
            ToolOutput{}};
    }

    [[nodiscard]] std::vector<VersionRef> keep_sources(std::vector<VersionRef> sources) const {
        std::erase_if(sources, [&](const VersionRef& source) { return !shows(source.artifact_id); });
        return sources;
    }

    [[nodiscard]] VersionRecord keep_version(const VersionRecord& version) const {
        const Transform& made = version.transform;
        Transform kept{.type = made.type,
                       .name = made.name,
                       .message_id = made.message_id,
                       .automatic = made.automatic,
                       .model = model_name(made.model)};
        kept.defect = made.defect;
        // That one quotes a card, which may be hidden.
        if (version.parents.empty()) kept.defect.reset();
        if (const auto& context = made.context) {
            kept.context = ExecutionContext{
                .source_artifact_id = shows(context->source_artifact_id) ? context->source_artifact_id : "",
                .idea_index = context->idea_index,
                .edit_requirements = request(context->edit_requirements, made.message_id),
                .agent_instructions = holds(PageExtra::tools) ? context->agent_instructions : ""};
        }
        return {.id = version.id,
                .parents = version.parents,
                .title = version.title,
                .body = version.body,
                .splice = version.splice,
                .fingerprint = version.fingerprint,
                .transform = std::move(kept)};
    }

    const SessionState& state_;
    const PageExtras& extras_;
    std::set<MessageId> messages_;
};

}  // namespace

Steps read_page_log(const SessionState& state, const EventReader& log, const PageExtras& extras,
                    std::function<void(Event)> take) {
    const PageFilter filter(state, extras);
    SessionState shown;
    const auto add = [&](const Event& like, EventPayload payload) {
        Event event{like.session_id, shown.seq + 1, like.id, like.command_id, like.at, like.actor, std::move(payload)};
        fold(shown, event);
        take(std::move(event));
    };
    const auto add_if_kept = [&](const Event& event) {
        if (auto kept = is_local(event) ? std::nullopt : std::visit(filter, event.payload))
            add(event, std::move(*kept));
    };
    co_yield {0, 1, for_each_event(log, state.seq, add_if_kept)};
    // The moves themselves may name cards that the page lacks.
    ArtifactId after;
    for (std::size_t place = 0; const std::size_t index : state.idea_order) {
        const ArtifactId& id = state.ideas[index].id;
        if (shown.find_idea(id) == nullptr) continue;
        if (shown.ideas[shown.idea_order[place++]].id != id)
            add({.session_id = state.id, .at = shown.updated_at, .actor = {ActorKind::relay, "relay"}},
                IdeaMoved{id, after});
        after = id;
    }
    for (const Document& document : state.documents) {
        const Gate gate = document.gate();
        const Document* own = shown.find_document(document.id);
        if (own == nullptr || gate.state == GateState::unreviewed || gate.state == GateState::reviewing) continue;
        add({.session_id = state.id, .at = shown.updated_at, .actor = {ActorKind::relay, "relay"}},
            GateChanged{document.id, filter.keep_gate(gate, own->gate())});
    }
}

void note_extras(const Event& event, PageExtras& extras) {
    const auto* sent = std::get_if<MessageSent>(&event.payload);
    if (sent != nullptr && !sent->attachments.empty()) extras.insert(PageExtra::attachments);
    const auto* reply = std::get_if<ReplyEnded>(&event.payload);
    if (reply == nullptr) return;
    for (const Part& part : reply->parts) {
        if (std::holds_alternative<ReasoningPart>(part)) extras.insert(PageExtra::reasoning);
        const auto* tool = std::get_if<ToolPart>(&part);
        if (tool != nullptr && !question_in(*tool)) extras.insert(PageExtra::tools);
    }
}

void note_extras(const SessionState& state, PageExtras& extras) {
    if (!state.summaries.empty()) extras.insert(PageExtra::tools);
    if (std::ranges::any_of(state.ideas, &Idea::hidden)) extras.insert(PageExtra::hidden_ideas);
    const auto has_findings = [](const Document& document) {
        const Gate gate = document.gate();
        return !gate.issues.empty() || !gate.summary.empty();
    };
    if (!state.decisions.empty() || std::ranges::any_of(state.documents, has_findings))
        extras.insert(PageExtra::reviews);
    const auto quotes_code = [](const Document& document) {
        return std::ranges::any_of(document.gate().issues,
                                   [](const Issue& each) { return !each.evidence.empty() || !each.reference.empty(); });
    };
    if (std::ranges::any_of(state.documents, quotes_code)) extras.insert(PageExtra::quoted_code);
    const auto is_signed = [](const Document& document) { return !document.sign_offs.empty(); };
    if (!state.comment_places.empty() || std::ranges::any_of(state.documents, is_signed))
        extras.insert(PageExtra::comments);
}

}  // namespace stemma
