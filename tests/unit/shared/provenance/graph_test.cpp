#include "provenance/graph.hpp"

#include <map>
#include <set>

#include <gtest/gtest.h>

#include "provenance/project_graph.hpp"
#include "provenance/why.hpp"
#include "session/erasure.hpp"
#include "shared/export/exported.hpp"
#include "shared/session/any_request.hpp"
#include "shared/session/story.hpp"

namespace stemma {
namespace {

constexpr unsigned graph_seeds = 30;

Story any_story(unsigned seed) {
    Dice dice(seed);
    Story story;
    for (int step = 0; step < 300; ++step) std::ignore = story.attempt(AnyRequestMaker(story.state, dice).make_any());
    return story;
}

ProvenanceBuilder builder_of(std::span<const Event> log) {
    ProvenanceBuilder builder;
    for (const Event& event : log) builder.add(event);
    return builder;
}

template <typename... Payloads>
bool is_one_of(const Event& event) {
    return (std::holds_alternative<Payloads>(event.payload) || ...);
}

/// Whether an event of this type can say such a thing.
bool can_say(const Event& event, LinkKind kind) {
    const bool adds_version = is_one_of<IdeaCreated, DocumentCreated, VersionAdded>(event);
    switch (kind) {
        case LinkKind::followed: return is_one_of<TurnStarted, SignedOff>(event);
        case LinkKind::asked: return is_one_of<TurnStarted, TaskStarted, ReplyEnded>(event);
        case LinkKind::offered: return is_one_of<ReplyEnded>(event);
        case LinkKind::answered:
            return adds_version || is_one_of<TurnStarted, CommentApplied, CommentAnswered, PlanSubmitted>(event);
        case LinkKind::settled: return is_one_of<DecisionsChanged, DeviationSettled>(event);
        case LinkKind::informed:
        case LinkKind::given:
        case LinkKind::wrote: return adds_version;
        case LinkKind::source:
        case LinkKind::began: return is_one_of<IdeaCreated, DocumentCreated>(event);
        case LinkKind::revised: return is_one_of<VersionAdded>(event);
        case LinkKind::judged: return is_one_of<CommentAdded, GateChanged, SignedOff>(event);
        case LinkKind::found: return is_one_of<GateChanged, DeviationReported>(event);
        case LinkKind::fixed: return is_one_of<GateChanged>(event);
        case LinkKind::cleared:
        case LinkKind::handed_off: return is_one_of<HandoffStarted>(event);
        case LinkKind::pinned: return is_one_of<SessionCompleted>(event);
        case LinkKind::built: return is_one_of<ImplementationChecked>(event);
        case LinkKind::superseded: return is_one_of<DecisionSuperseded>(event);
        case LinkKind::forked: return is_one_of<SessionForked>(event);
        case LinkKind::continued:
        case LinkKind::holds: break;
    }
    return false;
}

/// Whether the event made the node, or has one of its ids.
bool speaks_of(const Event& event, const ProvenanceNode& node) {
    const std::string text = dump_json(event_to_json(event));
    const auto is_named = [&](const std::string& id) { return !id.empty() && text.contains(id); };
    return node.seq == event.seq || is_named(node.opens.message_id) || is_named(node.opens.version_id) ||
           is_named(node.opens.item_id);
}

using VersionPairs = std::set<std::pair<std::string, std::string>>;

void add_parents(VersionPairs& pairs, const Artifact& artifact) {
    for (const Version& version : artifact.graph.versions()) {
        for (const std::size_t parent : version.parents)
            pairs.emplace(artifact.graph.versions()[parent].id, version.id);
    }
}

TEST(ProvenanceGraph, EveryEdgeRestsOnAnEvent) {
    std::set<LinkKind> met;
    for (unsigned seed = 0; seed < graph_seeds; ++seed) {
        const Story story = any_story(seed);
        const ProvenanceGraph graph = derive(story.log);
        VersionPairs revised;
        for (const ProvenanceEdge& edge : graph.edges) {
            const Event event = story.reader()(edge.seq);
            const ProvenanceNode& from = graph.nodes.at(edge.from);
            const ProvenanceNode& to = graph.nodes.at(edge.to);
            EXPECT_TRUE(edge.from < edge.to && from.seq <= edge.seq && to.seq <= edge.seq &&
                        can_say(event, edge.kind) && speaks_of(event, to))
                << "seed " << seed << ": " << from.id << ' ' << name_of(edge.kind) << ' ' << to.id;
            if (edge.kind == LinkKind::revised) revised.emplace(from.opens.version_id, to.opens.version_id);
            met.insert(edge.kind);
        }
        VersionPairs parents;
        for (const Idea& idea : story.state.ideas) add_parents(parents, idea);
        for (const Document& document : story.state.documents) add_parents(parents, document);
        EXPECT_EQ(revised, parents);
    }
    EXPECT_GE(met.size(), 12U);
}

// A browser may have seen a message before it was taken back. The relay reads what it has stored, and serves pages.
TEST(ProvenanceGraph, IsTheSameInTheBrowserAndOnTheRelay) {
    for (unsigned seed = 0; seed < graph_seeds; ++seed) {
        const Story story = any_story(seed);
        std::vector<Event> stored = story.log;
        for (const Event& event : story.log) {
            const auto* withdrawn = std::get_if<MessageWithdrawn>(&event.payload);
            if (withdrawn == nullptr) continue;
            Eraser eraser({withdrawn->message_id});
            for (Event& each : stored) std::ignore = eraser.erase(each);
        }
        const ProvenanceGraph relays = derive(stored);
        std::vector<Json> pages;
        for (std::size_t begin = 0; begin < relays.nodes.size(); begin += seed + 1)
            pages.push_back(Json::parse(dump_json(graph_to_json(relays, begin, begin + seed + 1))));
        ProvenanceGraph served = graph_from_json(pages);
        ProvenanceGraph browsers = derive(story.log);
        for (ProvenanceGraph* each : {&served, &browsers})
            std::ranges::stable_sort(each->edges, {}, &ProvenanceEdge::to);
        EXPECT_TRUE(served == browsers) << "seed " << seed;
    }
}

TEST(ProvenanceGraph, OfAnExportedPageHasNothingThatThePageLeavesOut) {
    for (unsigned seed = 0; seed < graph_seeds; ++seed) {
        const Story story = any_story(seed);
        for (const ProvenanceNode& node : derive(page_log(story.state, story.log, {})).nodes) {
            const Idea* idea = story.state.find_idea(node.opens.artifact_id);
            EXPECT_TRUE(idea == nullptr || !idea->hidden) << node.id;
            constexpr std::array left_out{NodeKind::decision, NodeKind::finding, NodeKind::comment, NodeKind::sign_off};
            EXPECT_FALSE(std::ranges::contains(left_out, node.kind)) << node.id;
        }
    }
}

TEST(ProvenanceGraph, OfAProjectHasNoTraceOfASessionThatItsReaderMayNotSee) {
    constexpr unsigned count = 5;
    const auto id_of = [](unsigned index) { return "session-" + std::to_string(index % count); };
    std::vector<OutlinedSession> all;
    for (unsigned index = 0; index < count; ++index) {
        std::vector<Event> log = any_story(index).log;
        for (Event& event : log) event.session_id = id_of(index);
        SessionOutline outline = outline_session(builder_of(log));
        outline.ties.forked_from = SessionId(id_of(index + count - 1));
        outline.ties.feature_path = "docs/features/001-map";
        all.push_back({id_of(index), "About " + id_of(index), "someone", 0, std::make_shared<SessionOutline>(outline)});
    }
    for (unsigned seen = 0; seen < 1U << count; ++seen) {
        std::vector<OutlinedSession> visible;
        for (unsigned index = 0; index < count; ++index) {
            if ((seen >> index & 1U) != 0) visible.push_back(all[index]);
        }
        const ProvenanceGraph graph = project_graph(visible);
        const std::string text = dump_json(graph_to_json(graph, 0, graph.nodes.size()));
        for (unsigned index = 0; index < count; ++index)
            EXPECT_EQ(text.contains(id_of(index)), (seen >> index & 1U) != 0);
    }
}

TEST(Why, AnswersForEveryVersionOfAnyHistory) {
    for (unsigned seed = 0; seed < graph_seeds; ++seed) {
        const Story story = any_story(seed);
        const ProvenanceBuilder builder = builder_of(story.log);
        for (const Document& document : story.state.documents) {
            EXPECT_EQ(builder.head_events(document.id).back(), document.graph.head().seq);
            for (const Version& version : document.graph.versions()) {
                const WhyAnswer answer = explain_sentence({story.state, builder, story.reader()}, document, version, 5);
                ASSERT_FALSE(answer.steps.empty());
                for (const WhyStep& step : answer.steps) {
                    EXPECT_TRUE(story.body(step.version.opens.artifact_id, step.version.opens.version_id)
                                    .contains(answer.sentence));
                    for (const ProvenanceNode& asker : step.asked_by) EXPECT_LT(asker.seq, step.version.seq);
                }
            }
        }
    }
}

}  // namespace
}  // namespace stemma
