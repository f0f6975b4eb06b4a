#include "ui/ui.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace stemma::ui {
namespace {

/// FNV-1a, continued from the parent's id.
NodeId hash(NodeId parent, std::string_view key) {
    constexpr NodeId prime = 0x100000001B3;
    NodeId value = (parent ^ 0xCBF29CE484222325) * prime;
    for (const unsigned char byte : key) value = (value ^ byte) * prime;
    return value ^ (value >> 29);
}

/// Drops the rounding noise that would make an unmoved node look changed.
float steady(float length) { return std::round(length * 16) / 16; }

}  // namespace

Ui::Ui(GlyphSource& glyphs) : fonts_(glyphs), painter_(fonts_, glyphs) {}

void Ui::pass(const Input& input, const Body& views) {
    input_ = input;
    tree_.clear();
    parts_.clear();
    parent_ = {};
    deepest_layer_ = 0;
    painter_.begin(input.page, input.pixel_ratio, input.dark);
    node("page", {.box = page(), .clips = true}, [&] { column_at(page(), {}, views); });
    painter_.end();

    if (std::exchange(top_layer_, deepest_layer_) != deepest_layer_) request_frame();
    std::erase_if(locals_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [id, local] : locals_) local.used = false;
}

Requests Ui::take_requests() { return std::exchange(requests_, {}); }

NodeId Ui::id(std::string_view key) const {
    const NodeId first = hash(parent_.id, key);
    const auto uses = parent_.key_uses.find(first);
    return uses == parent_.key_uses.end() ? first : hash(first, '#' + std::to_string(uses->second));
}

NodeId Ui::claim_id(std::string_view key) {
    const NodeId claimed = id(key);
    ++parent_.key_uses[hash(parent_.id, key)];
    return claimed;
}

void Ui::add(NodeId id, const Parent& parent, Node node, const Body& children) {
    const Rect box = node.box;
    const Point offset = node.scroll ? node.scroll->offset : Point{};
    const bool clips = node.clips || node.scroll;
    const int scrolls = node.scroll ? 1 : 0;
    node.box = {steady(box.x - parent.origin.x), steady(box.y - parent.origin.y), box.width, box.height};
    if (part_ != nullptr && !measuring()) note_in_part(id, node);
    if (mirrors()) {
        tree_[parent.id].children.push_back(id);
        tree_[id].node = std::move(node);
    }
    if (!children) return;

    Parent outer = std::exchange(parent_, {.id = id, .origin = {box.x - offset.x, box.y - offset.y}});
    if (clips) painter_.push_clip(box, true);
    scrollers_around_ += scrolls;
    children();
    scrollers_around_ -= scrolls;
    if (clips) painter_.pop_clip();
    parent_ = std::move(outer);
}

NodeId Ui::node(std::string_view key, Node node, const Body& children) {
    const NodeId claimed = claim_id(key);
    add(claimed, parent_, std::move(node), children);
    return claimed;
}

NodeId Ui::layer(std::string_view key, Node node, const Body& children) {
    const NodeId claimed = claim_id(key);
    if (!mirrors()) return claimed;
    node.box = page();
    painter_.set_layer(++layer_);
    deepest_layer_ = std::max(deepest_layer_, layer_);
    painter_.push_clip(page(), false);
    add(claimed, Parent{}, std::move(node), children);
    painter_.pop_clip();
    painter_.set_layer(--layer_);
    return claimed;
}

const Events& Ui::events() const {
    static const Events none;
    return measuring() ? none : input_.events;
}

bool Ui::key_pressed(NodeId id, std::string_view key) const { return events().key_target == id && events().key == key; }

bool Ui::shortcut(std::string_view key) {
    if (!mirrors()) return false;
    const NodeId page = hash(0, "page");
    tree_[page].node.keys.emplace_back(key);
    return key_pressed(page, key);
}

Point Ui::scrolled(NodeId id) const {
    const auto moved = events().scrolled.find(id);
    return moved == events().scrolled.end() ? Point{} : moved->second;
}

bool Ui::hovered(NodeId id) const { return std::ranges::contains(input_.hovered, id); }

bool Ui::focused(NodeId id) const { return std::ranges::contains(input_.focused, id); }

void Ui::focus(NodeId id, bool select_all) {
    if (measuring()) return;
    requests_.focus = id;
    requests_.select_all = select_all;
}

void Ui::reveal_in_field(NodeId id, std::size_t offset) {
    focus(id);
    if (!measuring()) requests_.revealed = offset;
}

void Ui::copy(std::string text) {
    if (!measuring()) requests_.copy = std::move(text);
}

void Ui::download(Download file) {
    if (!measuring()) requests_.download = std::move(file);
}

void Ui::print(Printout printout) {
    if (!measuring()) requests_.print = std::move(printout);
}

void Ui::announce(std::string text) {
    if (!measuring()) requests_.announcements.push_back(std::move(text));
}

void Ui::request_frame(double in_ms) {
    if (!measuring()) requests_.frame_in_ms = std::min(in_ms, requests_.frame_in_ms.value_or(in_ms));
}

}  // namespace stemma::ui
