#include "features/map/scene.hpp"

#include <algorithm>
#include <utility>

#include "features/map/box_look.hpp"
#include "text/plain.hpp"

namespace stemma::app {

bool MapQuery::is_empty() const { return !by && is_blank(words); }

void MapScene::set_graph(ProvenanceGraph graph) {
    const ProvenanceGraph before = std::exchange(graph_, std::move(graph));
    overview_ = overview_of(graph_);
    const auto carried = [&](std::optional<NodeIndex> node) -> std::optional<NodeIndex> {
        if (!node) return std::nullopt;
        const auto found = std::ranges::find(graph_.nodes, before.nodes[*node].id, &ProvenanceNode::id);
        if (found == graph_.nodes.end()) return std::nullopt;
        return static_cast<NodeIndex>(found - graph_.nodes.begin());
    };
    selected_ = carried(selected_);
    replayed_ = carried(replayed_);
    for (const NodeIndex lead : std::exchange(detail_.opened, {})) {
        if (const auto node = carried(lead)) detail_.opened.push_back(overview_.lead_of[*node]);
    }
    actors_.clear();
    for (const ProvenanceNode& node : graph_.nodes) {
        if (std::ranges::none_of(actors_, [&](const Actor& each) { return is_same_actor(each, node.by); }))
            actors_.push_back(node.by);
    }
    matches_.clear();
    redraw();
    find_kin();
    search(query_);
}

void MapScene::set_columns(int columns) {
    if (std::exchange(columns_, columns) != columns) redraw();
}

void MapScene::show_every_step(bool every) {
    detail_ = {every};
    redraw();
}

const ProvenanceNode* MapScene::first_version(NodeIndex node) const {
    const NodeIndex next = node + 1;
    const bool has_one = next < graph_.nodes.size() && overview_.shown_as[next] == node;
    return has_one && graph_.nodes[next].status != NodeStatus::current ? &graph_.nodes[next] : nullptr;
}

bool MapScene::is_opened(NodeIndex node) const {
    return !detail_.has_every_step && detail_.opens(overview_.lead_of[node]);
}

void MapScene::set_open(NodeIndex node, bool open) {
    const NodeIndex lead = overview_.lead_of[node];
    std::erase(detail_.opened, lead);
    if (open) detail_.opened.push_back(lead);
    redraw();
    if (!open) select(lead);
}

void MapScene::select(std::optional<NodeIndex> node) {
    selected_ = node;
    if (node && picture_.boxes[picture_.box_of[*node]].node != *node) set_open(*node, true);
    if (node && replayed_) replayed_ = std::max(*node, *replayed_);
    find_kin();
}

Kinship MapScene::kinship(std::size_t box) const {
    if (!selected_) return Kinship::none;
    return picture_.box_of[*selected_] == box ? Kinship::self : kin_[picture_.boxes[box].node];
}

void MapScene::find_kin() {
    causes_.clear();
    results_.clear();
    if (!selected_) return;
    kin_ = kin_of(overview_, *selected_);
    for (NodeIndex node = 0; node < kin_.size(); ++node) {
        if (kin_[node] == Kinship::cause) causes_.push_back(node);
        if (kin_[node] == Kinship::result) results_.push_back(node);
    }
    std::ranges::reverse(causes_);
}

void MapScene::search(MapQuery query) {
    query_ = std::move(query);
    matches_.clear();
    const std::string words = one_line(query_.words);
    for (NodeIndex index = 0; index < graph_.nodes.size() && !query_.is_empty(); ++index) {
        const ProvenanceNode& node = graph_.nodes[index];
        const NodeIndex shown = overview_.shown_as[index];
        const bool is_known = !matches_.empty() && matches_.back() == shown;
        if (is_known || (query_.by && !is_same_actor(*query_.by, node.by))) continue;
        if (words.empty() || holds_words(node_words(node), words)) matches_.push_back(shown);
    }
    mark_matches();
}

void MapScene::mark_matches() {
    matching_boxes_.assign(picture_.boxes.size(), false);
    for (const NodeIndex node : matches_) matching_boxes_[picture_.box_of[node]] = true;
}

void MapScene::go_to_match(bool forwards) {
    if (matches_.empty()) return;
    if (forwards) {
        const auto next = selected_ ? std::ranges::upper_bound(matches_, *selected_) : matches_.begin();
        return select(next == matches_.end() ? matches_.front() : *next);
    }
    const auto after = selected_ ? std::ranges::lower_bound(matches_, *selected_) : matches_.begin();
    select(after == matches_.begin() ? matches_.back() : *(after - 1));
}

void MapScene::replay_to(std::optional<std::size_t> box) {
    replayed_.reset();
    if (!box || picture_.boxes.empty()) return;
    replayed_ = picture_.boxes[std::min(*box, picture_.boxes.size() - 1)].node;
    if (selected_ > replayed_) select({});
}

std::size_t MapScene::shown_boxes() const {
    const std::vector<MapBox>& boxes = picture_.boxes;
    if (!replayed_) return boxes.size();
    const auto end = std::ranges::upper_bound(boxes, *replayed_, {}, &MapBox::node);
    return std::max(1UZ, static_cast<std::size_t>(end - boxes.begin()));
}

void MapScene::redraw() {
    picture_ = picture_of(graph_, overview_, detail_, columns_);
    ++pictures_;
    mark_matches();
}

}  // namespace stemma::app
