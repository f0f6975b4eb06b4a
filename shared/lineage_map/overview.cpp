#include "lineage_map/overview.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <ranges>
#include <utility>

namespace stemma {
namespace {

constexpr NodeIndex no_lead = std::numeric_limits<NodeIndex>::max();

/// What a node is to the story, the most telling first.
enum class Beat : std::uint8_t {
    session,
    opening,
    document,
    handoff,
    decision,
    review,
    sign_off,
    question,
    refusal,  ///< A decision that rejects something, or no longer stands.
    grown_idea,
    spent_idea,  ///< Combined, rejected or hidden.
    revision,
    // These get a box only if there is room.
    fork,
    idea,
    aftermath,
    comment,
    talk,  ///< And this only if nothing else is left.
    // These never get one by themselves.
    option,
    detail,
};
constexpr std::size_t beats = std::to_underlying(Beat::detail) + 1;

/// Of these, the last says most.
bool tells_by_latest(Beat beat) {
    return beat == Beat::session || beat == Beat::handoff || beat == Beat::review || beat == Beat::sign_off ||
           beat == Beat::revision || beat == Beat::aftermath;
}

/// The first, and then ever finer samples of the rest. A longer list starts in much the same way.
std::vector<NodeIndex> sampled(const std::vector<NodeIndex>& nodes) {
    if (nodes.empty()) return {};
    std::vector<NodeIndex> order{nodes.front()};
    for (std::size_t step = std::bit_floor(nodes.size() - 1); step > 0; step /= 2) {
        for (std::size_t at = step; at < nodes.size() && order.size() < MapOverview::most_boxes; at += 2 * step)
            order.push_back(nodes[at]);
    }
    return order;
}

class OverviewMaker {
public:
    explicit OverviewMaker(const ProvenanceGraph& graph)
        : graph_(graph), nodes_(graph.nodes), count_(static_cast<NodeIndex>(graph.nodes.size())) {}

    MapOverview make() && {
        if (count_ == 0) return {};
        join_first_versions();
        assign_beats();
        choose_leads();
        fold_the_rest();
        return std::move(overview_);
    }

private:
    void join_first_versions() {
        std::vector<NodeIndex>& shown_as = overview_.shown_as;
        shown_as.resize(count_);
        for (NodeIndex node = 0; node < count_; ++node) shown_as[node] = node;
        for (const ProvenanceEdge& edge : graph_.edges) {
            if (edge.kind == LinkKind::began && edge.to == edge.from + 1) shown_as[edge.to] = edge.from;
        }
        // A counting sort.
        std::vector<NodeIndex> starts(count_ + 1);
        for (const ProvenanceEdge& edge : graph_.edges) ++starts[shown_as[edge.to] + 1];
        for (NodeIndex node = 0; node < count_; ++node) starts[node + 1] += starts[node];
        overview_.edges.resize(graph_.edges.size());
        for (const ProvenanceEdge& edge : graph_.edges)
            overview_.edges[starts[shown_as[edge.to]]++] = {shown_as[edge.from], shown_as[edge.to], edge.kind,
                                                            edge.seq};
        std::erase_if(overview_.edges, [](const ProvenanceEdge& edge) { return edge.from == edge.to; });
    }

    [[nodiscard]] Beat beat_of(const ProvenanceNode& node) const {
        const bool is_dropped = node.status == NodeStatus::rejected || node.fate != NodeFate::stands;
        switch (node.kind) {
            case NodeKind::message:
            case NodeKind::request: return Beat::talk;
            case NodeKind::question: return Beat::question;
            case NodeKind::option: return Beat::option;
            case NodeKind::decision: return is_dropped ? Beat::refusal : Beat::decision;
            case NodeKind::idea:
                if (is_dropped) return Beat::spent_idea;
                return node.status == NodeStatus::chosen ? Beat::grown_idea : Beat::idea;
            case NodeKind::document: return Beat::document;
            case NodeKind::version:
                return node.group && nodes_[*node.group].kind == NodeKind::document ? Beat::revision : Beat::detail;
            case NodeKind::comment: return Beat::comment;
            case NodeKind::review: return Beat::review;
            case NodeKind::sign_off: return Beat::sign_off;
            case NodeKind::handoff: return Beat::handoff;
            case NodeKind::deviation: return Beat::aftermath;
            case NodeKind::fork: return Beat::fork;
            case NodeKind::session: return Beat::session;
            default: return Beat::detail;
        }
    }

    /// Words of a person's own.
    [[nodiscard]] bool can_lead_talk(NodeIndex node) const {
        return nodes_[node].by.kind != ActorKind::model && !nodes_[node].label.empty();
    }

    void assign_beats() {
        beat_.resize(count_);
        for (NodeIndex node = 0; node < count_; ++node)
            beat_[node] = overview_.shown_as[node] == node ? beat_of(nodes_[node]) : Beat::detail;
        for (const ProvenanceEdge& edge : overview_.edges) {
            if (edge.kind != LinkKind::source) continue;
            for (const NodeIndex end : {nodes_[edge.from].group.value_or(edge.from), edge.to}) {
                if (beat_[end] == Beat::idea) beat_[end] = Beat::grown_idea;
            }
        }
        if (beat_[0] == Beat::talk && can_lead_talk(0)) beat_[0] = Beat::opening;
    }

    /// A question comes with the option that was taken, and one that was not.
    [[nodiscard]] std::vector<NodeIndex> with_options(NodeIndex lead) const {
        std::vector<NodeIndex> added{lead};
        if (beat_[lead] != Beat::question) return added;
        for (const NodeStatus status : {NodeStatus::chosen, NodeStatus::rejected}) {
            NodeIndex option = lead + 1;
            while (option < count_ && beat_[option] == Beat::option && nodes_[option].status != status) ++option;
            if (option < count_ && beat_[option] == Beat::option) added.push_back(option);
        }
        return added;
    }

    void offer(NodeIndex node, std::size_t limit) {
        const std::vector<NodeIndex> added = with_options(node);
        if (leads_.size() + added.size() > limit || std::ranges::binary_search(leads_, node)) return;
        for (const NodeIndex lead : added) leads_.insert(std::ranges::upper_bound(leads_, lead), lead);
    }

    /// A story is its outline and its chapters, which tell more than a comment or a second review.
    void offer_chapters(const std::vector<NodeIndex>& documents, bool is_project) {
        constexpr std::size_t most_documents = 4;
        if (is_project) return;
        for (const NodeIndex node : documents | std::views::take(most_documents)) offer(node, MapOverview::most_boxes);
    }

    /// The beats take turns, so that none crowds the others out.
    void choose_leads() {
        std::array<std::vector<NodeIndex>, beats> by_beat;
        for (NodeIndex node = 0; node < count_; ++node) {
            if (beat_[node] != Beat::talk || can_lead_talk(node))
                by_beat[std::to_underlying(beat_[node])].push_back(node);
        }
        for (std::vector<NodeIndex>& nodes : by_beat) {
            if (!nodes.empty() && tells_by_latest(beat_[nodes.front()])) std::ranges::reverse(nodes);
            nodes = sampled(nodes);
        }
        const auto fill_with = [&](Beat beat) {
            for (const NodeIndex node : by_beat[std::to_underlying(beat)]) offer(node, MapOverview::usual_boxes);
        };
        fill_with(Beat::session);
        const bool is_project = !leads_.empty();
        for (std::size_t turn = 0; turn < MapOverview::usual_boxes; ++turn) {
            for (auto beat = std::to_underlying(Beat::opening); beat < std::to_underlying(Beat::talk); ++beat) {
                const bool is_needed = turn == 0 && !is_project && beat <= std::to_underlying(Beat::revision);
                if (turn < by_beat[beat].size())
                    offer(by_beat[beat][turn], is_needed ? MapOverview::most_boxes : MapOverview::usual_boxes);
                if (turn == 0 && beat == std::to_underlying(Beat::idea))
                    offer_chapters(by_beat[std::to_underlying(Beat::document)], is_project);
            }
        }
        if (leads_.size() < MapOverview::usual_boxes / 3) fill_with(Beat::talk);
        fill_with_options();
        if (leads_.empty()) leads_.push_back(0);
    }

    void fill_with_options() {
        for (const NodeIndex lead : std::vector(leads_)) {
            if (beat_[lead] != Beat::question) continue;
            for (NodeIndex option = lead + 1; option < count_ && beat_[option] == Beat::option; ++option)
                offer(option, MapOverview::usual_boxes);
        }
    }

    /// The document, idea or session that a node is a part of.
    [[nodiscard]] NodeIndex whole_of(NodeIndex node) const {
        const auto group = nodes_[node].group;
        return group && beat_[*group] != Beat::talk && beat_[*group] != Beat::opening ? *group : no_lead;
    }

    /// The nearest lead before it that has the same beat in the same whole, or else the first after it.
    [[nodiscard]] NodeIndex lead_like(NodeIndex node) const {
        const auto family = [&](NodeIndex each) {
            return beat_[each] == Beat::grown_idea || beat_[each] == Beat::spent_idea ? Beat::idea : beat_[each];
        };
        NodeIndex found = no_lead;
        for (const NodeIndex lead : leads_) {
            if (family(lead) != family(node) || whole_of(lead) != whole_of(node)) continue;
            const bool is_closer =
                beat_[lead] == beat_[node] && (lead < node || found == no_lead || beat_[found] != beat_[node]);
            if (found == no_lead || is_closer) found = lead;
        }
        return found;
    }

    [[nodiscard]] NodeIndex home_of(NodeIndex node) const {
        const std::vector<NodeIndex>& lead_of = overview_.lead_of;
        if (std::ranges::binary_search(leads_, node)) return node;
        if (beat_[node] == Beat::talk) return no_lead;
        // These come straight after their question or their review, and a first version after what it began.
        const bool follows =
            beat_[node] == Beat::option || nodes_[node].kind == NodeKind::finding || overview_.shown_as[node] != node;
        if (follows && node > 0) {
            NodeIndex lead = lead_of[node - 1];
            while (lead != no_lead && lead > 0 && beat_[lead] == Beat::option &&
                   nodes_[lead].status != nodes_[node].status)
                lead = lead_of[lead - 1];
            return lead;
        }
        const NodeIndex like = beat_[node] == Beat::detail ? no_lead : lead_like(node);
        return like == no_lead && whole_of(node) != no_lead ? lead_of[whole_of(node)] : like;
    }

    void fold_the_rest() {
        std::vector<NodeIndex>& lead_of = overview_.lead_of;
        lead_of.assign(count_, no_lead);
        for (NodeIndex node = 0; node < count_; ++node) lead_of[node] = home_of(node);
        // What was said goes with the first thing that came of it, and anything else with what came before.
        std::vector<bool> is_placed(count_);
        for (NodeIndex node = 0; node < count_; ++node) is_placed[node] = lead_of[node] != no_lead;
        for (const ProvenanceEdge& edge : overview_.edges | std::views::reverse) {
            if (!is_placed[edge.from] && edge.kind != LinkKind::followed && lead_of[edge.to] != no_lead)
                lead_of[edge.from] = lead_of[edge.to];
        }
        for (NodeIndex node = 0; node < count_; ++node) {
            if (overview_.shown_as[node] != node) lead_of[node] = lead_of[overview_.shown_as[node]];
            if (lead_of[node] == no_lead) lead_of[node] = node == 0 ? leads_.front() : lead_of[node - 1];
        }
    }

    const ProvenanceGraph& graph_;
    const std::vector<ProvenanceNode>& nodes_;
    NodeIndex count_;
    std::vector<Beat> beat_;
    std::vector<NodeIndex> leads_;  ///< In order.
    MapOverview overview_;
};

}  // namespace

MapOverview overview_of(const ProvenanceGraph& graph) { return OverviewMaker(graph).make(); }

std::vector<Kinship> kin_of(const MapOverview& overview, NodeIndex node) {
    std::vector<Kinship> kin(overview.lead_of.size());
    kin[node] = Kinship::self;
    for (const ProvenanceEdge& edge : overview.edges) {
        if (edge.kind != LinkKind::followed && kin[edge.from] != Kinship::none) kin[edge.to] = Kinship::result;
    }
    for (const ProvenanceEdge& edge : overview.edges | std::views::reverse) {
        if (edge.kind != LinkKind::followed && edge.to <= node && kin[edge.to] != Kinship::none)
            kin[edge.from] = Kinship::cause;
    }
    return kin;
}

}  // namespace stemma
