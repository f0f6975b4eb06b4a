// The parts of the page that `Ui` can draw again by themselves.
#include <algorithm>
#include <utility>

#include "ui/ui.hpp"

namespace stemma::ui {

bool Ui::Part::is_due(const Events& events) const {
    return has_changed || std::ranges::any_of(scrollers, [&](NodeId id) { return events.scrolled.contains(id); });
}

void Ui::part(std::string_view name, Body body) {
    if (measuring()) return body();
    parts_.push_back({std::string(name), std::move(body), parent_, flow_, painter_.visible()});
    painter_.leave_room_for_part(parts_.size() - 1);
    run_part(parts_.size() - 1);
}

void Ui::run_part(std::size_t index) {
    part_ = &parts_[index];
    part_->has_changed = false;
    painter_.begin_part(index, part_->clip);
    part_->body();
    painter_.end_part();
    part_ = nullptr;
}

void Ui::mark_changed(std::string_view name) {
    for (Part& part : parts_) part.has_changed |= part.name == name;
}

bool Ui::can_pass_over_parts(const Events& events) const {
    std::size_t scrollers = 0;
    for (const Part& part : parts_) {
        if (part.is_pinned && part.is_due(events)) return false;
        for (const NodeId id : part.scrollers) scrollers += events.scrolled.count(id);
    }
    return top_layer_ == 0 && scrollers == events.scrolled.size();
}

bool Ui::pass_over_parts(const Input& input) {
    input_ = input;
    is_partial_ = true;
    bool suffices = true;
    painter_.resume();
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        if (!part.is_due(input.events)) continue;
        parent_ = part.parent;
        flow_ = part.flow;
        run_part(index);
        suffices &= !part.is_pinned;
    }
    is_partial_ = false;
    // What can wait is asked for again by the next whole pass.
    if (requests_.frame_in_ms > 0) requests_.frame_in_ms.reset();
    return suffices && painter_.has_same_atlas() && requests_.is_empty();
}

void Ui::note_in_part(NodeId id, const Node& node) {
    if (scrollers_around_ > 0) {
        part_->is_pinned |= (node.editor && !node.editor->drawn) || node.autofocus || focused(id);
    } else if (is_partial_) {
        const auto mirrored = tree_.find(id);
        part_->is_pinned |= mirrored == tree_.end() || mirrored->second.node.box != node.box;
    } else if (node.scroll) {
        part_->scrollers.push_back(id);
    }
}

}  // namespace stemma::ui
