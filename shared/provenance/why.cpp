#include "provenance/why.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <unordered_set>

#include "base/find.hpp"
#include "context/record.hpp"
#include "lineage/authorship.hpp"
#include "memory/relevant_decisions.hpp"
#include "provenance/sentence_origin.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Each is a walk through the versions, and a sentence can be deleted and put back any number of times.
constexpr std::size_t max_why_steps = 6;

using CauseIndex = std::vector<std::vector<const ProvenanceEdge*>>;

/// Gathers what the log says of one version.
class StepFacts {
public:
    StepFacts(const WhySources& sources, const CauseIndex& causes, const Artifact& artifact, const Version& version)
        : sources_(sources),
          causes_(causes),
          artifact_(artifact),
          version_(version),
          node_(sources.builder.find(NodeKind::version, version.id).value_or(0)) {
        for (const NodeIndex job : causes_of(node_, LinkKind::wrote)) job_ = job;
    }

    WhyStep step(std::string_view sentence, std::optional<Passage> place) const {
        WhyStep step{.version = nodes_[node_], .asked_by = asked_by(place)};
        add_decisions(step, sentence);
        add_given(step.read);
        add_files(step.read);
        return step;
    }

private:
    [[nodiscard]] std::vector<NodeIndex> causes_of(NodeIndex node, LinkKind kind) const {
        std::vector<NodeIndex> found;
        for (const ProvenanceEdge* edge : causes_[node]) {
            if (edge->kind == kind) found.push_back(edge->from);
        }
        return found;
    }

    [[nodiscard]] bool is_by_reply() const { return job_ && nodes_[*job_].kind == NodeKind::message; }

    /// One edit answers a whole batch of comments, each at its own place.
    [[nodiscard]] bool concerns(const ProvenanceEdge& answer, std::string_view body, Passage place) const {
        const Event event = sources_.log(answer.seq);
        const auto* answered = std::get_if<CommentAnswered>(&event.payload);
        if (answered == nullptr) return true;
        const std::size_t size = answered->after.size();
        const std::size_t at = body.find(answered->after, place.begin + 1 - std::min(size, place.begin + 1));
        return size > 0 && at < place.end;
    }

    [[nodiscard]] std::vector<ProvenanceNode> asked_by(std::optional<Passage> place) const {
        std::vector<ProvenanceNode> found;
        std::optional<std::string> body;
        for (const ProvenanceEdge* edge : causes_[node_]) {
            if (edge->kind != LinkKind::answered) continue;
            if (!body) body = read_content(artifact_, version_, sources_.log).body;
            if (!place || concerns(*edge, *body, *place)) found.push_back(nodes_[edge->from]);
        }
        const bool is_narrowed = !found.empty();
        if (job_ && (is_by_reply() || !is_narrowed)) {
            for (const NodeIndex asker : causes_of(*job_, LinkKind::asked)) found.push_back(nodes_[asker]);
        }
        if (job_ && !is_by_reply() && !is_narrowed) found.push_back(nodes_[*job_]);
        // An exported page has no tasks, but its versions keep what was asked.
        const auto& context = version_.transform.context;
        if (!job_ && !is_narrowed && context && !is_blank(context->edit_requirements))
            found.push_back({.kind = NodeKind::request,
                             .label = node_label(context->edit_requirements),
                             .opens = nodes_[node_].opens});
        return found;
    }

    /// As it stood just after `seq`. Null if it did not.
    [[nodiscard]] const Decision* decision_at(const ProvenanceNode& node, Seq seq) const {
        const SessionState& state = sources_.state;
        const DecisionId id(node.opens.item_id);
        const Supersession* ended = state.supersession_of(id);
        if (ended != nullptr && seq == version_.seq && ended->at < version_.at) return nullptr;
        for (const PastDecision& past : state.past_decisions) {
            if (past.until > seq && past.decision.id == id) return &past.decision;
        }
        return find_by(state.decisions, id, &Decision::id);
    }

    void add_question(WhyChoice& choice, NodeIndex reply) const {
        for (const NodeIndex message : causes_of(reply, LinkKind::asked)) {
            for (const NodeIndex taken : causes_of(message, LinkKind::answered)) {
                for (const NodeIndex question : causes_of(taken, LinkKind::offered)) {
                    choice.question = nodes_[question];
                    for (std::size_t i = question + 1; i < nodes_.size() && nodes_[i].kind == NodeKind::option; ++i)
                        choice.options.push_back(nodes_[i]);
                }
            }
        }
    }

    void add_decisions(WhyStep& step, std::string_view sentence) const {
        WhyChoice own;
        if (is_by_reply()) add_question(own, *job_);
        std::vector<std::string> keys;  // Of each of `step.standing`.
        for (const ProvenanceNode& node : nodes_ | std::views::reverse) {
            if (node.kind != NodeKind::decision) continue;
            // A person's decision names the last message, though that turn did not record it.
            const auto reply = node.by.kind == ActorKind::model
                                   ? sources_.builder.find(NodeKind::message, node.opens.message_id)
                                   : std::nullopt;
            const bool is_own = reply && reply == job_;
            const Decision* then =
                is_own || node.seq < version_.seq ? decision_at(node, std::max(node.seq, version_.seq)) : nullptr;
            if (then == nullptr) continue;
            WhyChoice* choice = &own;
            if (!is_own) {
                const std::string key =
                    reply ? std::string(node.opens.message_id) : then->comparison_id.value_or(ComparisonId(node.id));
                const auto index = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
                if (index == keys.size()) {
                    keys.push_back(key);
                    step.standing.emplace_back();
                    if (reply) add_question(step.standing.back(), *reply);
                }
                choice = &step.standing[index];
            }
            ProvenanceNode& added = *choice->decisions.insert(choice->decisions.begin(), node);
            added.label = then->text;
            added.status = status_of(then->kind);
        }
        if (own.question || !own.decisions.empty()) step.in_turn.push_back(std::move(own));
        put_related_first(step.standing, sentence);
    }

    static void put_related_first(std::vector<WhyChoice>& choices, std::string_view sentence) {
        StandingDecisions texts(choices.size());
        for (std::size_t i = 0; i < choices.size(); ++i) {
            texts[i].id = DecisionId(choices[i].decisions.front().id);
            for (const ProvenanceNode& decision : choices[i].decisions) texts[i].text += decision.label + ' ';
        }
        auto next = choices.begin();
        for (const StandingDecision& related :
             decisions_matching(texts, sentence, std::numeric_limits<std::size_t>::max())) {
            const auto found = std::find_if(
                next, choices.end(), [&](const WhyChoice& each) { return each.decisions.front().id == related.id; });
            if (found != choices.end()) std::rotate(next++, found, found + 1);
        }
    }

    void add_reading(std::vector<WhyReading>& read, const VersionRef& ref) const {
        const Artifact* other = sources_.state.find_artifact(ref.artifact_id);
        const Version* version = other == nullptr ? nullptr : other->graph.find(ref.version_id);
        if (version != nullptr && other != &artifact_ && !std::ranges::contains(read, ref, &WhyReading::version))
            read.push_back({version->title, ref});
    }

    void add_given(std::vector<WhyReading>& read) const {
        if (version_.parents.empty()) {
            for (const VersionRef& source : artifact_.sources) add_reading(read, source);
        }
        const auto given =
            read_context(context_of_version(sources_.state, artifact_, version_, sources_.log), sources_.log);
        if (!given) return;
        for (const bool is_background : {false, true}) {
            for (const GivenItem& item : given->items) {
                if (item.as == GivenAs::left_out || (item.why == GivenWhy::always) != is_background) continue;
                if (item.kind == GivenKind::file) read.push_back({item.id});
                add_reading(read, {ArtifactId(item.id), item.version_id});
            }
        }
    }

    /// A task's model does not see the conversation, even if a reply started it. Nor does a chapter's writer.
    [[nodiscard]] bool saw_conversation() const {
        if (!job_ || !is_by_reply() || version_.transform.context) return false;
        const Event event = sources_.log(nodes_[*job_].seq);
        const auto* started = std::get_if<TurnStarted>(&event.payload);
        return started == nullptr || started->kind != TurnKind::document || started->doc_type != DocType::chapter;
    }

    /// A model is not shown the replies that were regenerated.
    [[nodiscard]] bool was_forgotten(const FileRead& file) const {
        const auto reply = sources_.builder.find(NodeKind::message, file.reply_id);
        return reply && reply != job_ && nodes_[*reply].fate == NodeFate::replaced;
    }

    void add_files(std::vector<WhyReading>& read) const {
        if (!job_ || !saw_conversation()) return;
        std::unordered_set<std::string> listed;
        for (const WhyReading& each : read) listed.insert(each.label);
        auto next = read.begin();
        for (const FileRead& file : sources_.builder.files_read() | std::views::reverse) {
            if (file.seq > version_.seq || was_forgotten(file) || !listed.insert(file.path).second) continue;
            next =
                std::next(read.insert(next, {file.path, {}, file.line, file.seq < nodes_[*job_].seq, file.reply_id}));
        }
    }

    const WhySources& sources_;
    const std::vector<ProvenanceNode>& nodes_ = sources_.builder.graph().nodes;
    const CauseIndex& causes_;
    const Artifact& artifact_;
    const Version& version_;
    NodeIndex node_;
    std::optional<NodeIndex> job_;  ///< The reply or the request that wrote it.
};

struct SentenceLead {
    const Artifact* artifact = nullptr;
    SentencePlace place;
};

std::optional<SentenceLead> in_sources(const WhySources& sources, const Artifact& made, std::string_view sentence) {
    for (const VersionRef& source : made.sources) {
        const Artifact* artifact = sources.state.find_artifact(source.artifact_id);
        const Version* version = artifact == nullptr ? nullptr : artifact->graph.find(source.version_id);
        if (version == nullptr) continue;
        if (const auto found = find_sentence(read_content(*artifact, *version, sources.log).body, sentence))
            return SentenceLead{artifact, {artifact->graph.index_of(version->id), *found}};
    }
    return std::nullopt;
}

}  // namespace

WhyAnswer explain_sentence(const WhySources& sources, const Artifact& artifact, const Version& version,
                           std::optional<std::size_t> offset) {
    const ProvenanceGraph& graph = sources.builder.graph();
    CauseIndex causes(graph.nodes.size());
    for (const ProvenanceEdge& edge : graph.edges) causes[edge.to].push_back(&edge);

    const std::string body = offset ? read_content(artifact, version, sources.log).body : "";
    const auto passage = sentence_at(body, offset.value_or(0));
    const std::size_t index = artifact.graph.index_of(version.id);
    if (!passage) {
        const std::vector<Version>& versions = artifact.graph.versions();
        const Version& writer = versions[title_writer(versions, index)];
        WhyStep step = StepFacts(sources, causes, artifact, writer).step(version.title, std::nullopt);
        if (!writer.parents.empty()) step.replaced = versions[writer.parents.front()].title;
        return {version.title, std::nullopt, {std::move(step)}};
    }

    WhyAnswer answer{std::string(passage->of(body)), passage};
    const VersionReader read = version_reader(sources.log);
    for (std::optional lead = SentenceLead{&artifact, {index, *passage}};
         lead && answer.steps.size() < max_why_steps;) {
        const Artifact& holder = *lead->artifact;
        SentenceOrigin origin = trace_sentence(holder.graph, lead->place, read);
        const StepFacts facts(sources, causes, holder, holder.graph.versions()[origin.written.version]);
        WhyStep& step = answer.steps.emplace_back(facts.step(answer.sentence, origin.written.passage));
        step.replaced = std::move(origin.replaced);
        lead = origin.earlier ? SentenceLead{&holder, *origin.earlier} : in_sources(sources, holder, answer.sentence);
        if (lead) step.role = origin.earlier ? WhyRole::put_back : WhyRole::carried;
    }
    return answer;
}

}  // namespace stemma
