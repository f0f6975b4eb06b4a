#include "ui/ui.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <imgui_internal.h>

namespace stemma::ui {
namespace {

ImGuiID key_id(std::string_view key) {
    return key.empty() ? ImGui::GetID("") : ImGui::GetID(&key.front(), &key.back() + 1);
}

/// Drops the rounding noise that would make an unmoved node look changed.
float quantize(float length) { return std::round(length * 16) / 16; }

}  // namespace

Ui::Ui(GlyphSource& glyphs) : context_(glyphs), fonts_(glyphs), painter_(fonts_, context_.glyphs(), input_) {}

void Ui::pass(const Input& input, const BodyRef& views) {
    if (input.events.presses > 0 && input.pointer.hovers && input.pointer.position != input_.pointer.position) {
        // Only what is hovered can be pressed, so the mouse first arrives in a pass of its own.
        Input arrival = input;
        arrival.events = {};
        arrival.pointer.down = false;
        pass(arrival, views);
    }
    input_ = input;
    tree_.clear();
    parts_.clear();
    parent_ = {};
    part_ = nullptr;
    scroller_depth_ = 0;
    is_partial_ = painter_.muted = false;
    clicked_ = 0;
    const std::vector<NodeId> popups_before = std::exchange(popups_, {});

    context_.begin_frame(input_);
    context_.draw_into(0);
    atlas_texture_ = context_.glyphs().texture_id();
    painter_.push_clip(page(), false);
    page_id_ = id("page");
    node("page", {.box = page(), .clips = true}, [&] { column_at(page(), {}, views); });
    ImGui::PopClipRect();
    const ImGuiContext& imgui = *ImGui::GetCurrentContext();
    if (const auto kept = static_cast<int>(popups_.size()); imgui.OpenPopupStack.Size > kept)
        ImGui::ClosePopupToLevel(kept, true);
    context_.end_frame(2 * parts_.size() + 1);

    is_settled_ = popups_ == popups_before && imgui.HoveredId == imgui.HoveredIdPreviousFrame;
    hovered_.clear();
    for (NodeId at = imgui.HoveredId; at != 0; at = tree_[at].parent) hovered_.push_back(at);
    std::erase_if(locals_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [id, local] : locals_) local.used = false;
}

Requests Ui::take_requests() { return std::exchange(requests_, {}); }

NodeId Ui::id(std::string_view key) const {
    const ImGuiID keyed = key_id(key);
    // Hashing the count too keeps key "2" in node "1" apart from key "12".
    NodeId found = ImGui::GetIDWithSeed(parent_.key_uses.GetInt(keyed), keyed);
    // Ids have 32 bits, so now and then two nodes of a large page hash alike. One element cannot serve both.
    for (auto other = tree_.find(found); other != tree_.end() && other->second.parent != parent_.id;)
        other = tree_.find(++found);
    return found;
}

NodeId Ui::claim_id(std::string_view key) {
    const NodeId claimed = id(key);
    ++*parent_.key_uses.GetIntRef(key_id(key));
    return claimed;
}

// Children lie over their parent, so every item allows overlap and the last one under the mouse is hovered.
void Ui::add_item(NodeId id, const Node& node) {
    const ImRect box{node.box.x, node.box.y, node.box.right(), node.box.bottom()};
    if (!ImGui::ItemAdd(box, id, nullptr, ImGuiItemFlags_NoNav)) return;
    // Focus is the browser's.
    constexpr auto flags = ImGuiButtonFlags_AllowOverlap | ImGuiButtonFlags_NoFocus | ImGuiButtonFlags_NoNavFocus;
    const bool pressed = ImGui::ButtonBehavior(box, id, nullptr, nullptr, flags);
    // The browser's click activates the item, be it from a mouse, a finger, a key or a screen reader. ImGui also takes
    // the mouse's release for a press, which would be the same click twice.
    if (!pressed || ImGui::GetCurrentContext()->NavActivateId != id) return;
    ImGui::ClearActiveID();
    if (!node.disabled) clicked_ = id;
}

void Ui::add(NodeId id, const Parent& parent, Node node, const BodyRef& children) {
    const Rect box = node.box;
    const Point offset = node.scroll ? node.scroll->offset : Point{};
    const bool clips = node.clips || node.scroll;
    const int scrolls = node.scroll ? 1 : 0;
    // A note lies over the control that it describes.
    const bool ignores_pointer = parent.ignores_pointer || node.role == "note";
    if (mirrors() && !ignores_pointer) add_item(id, node);
    node.box = {quantize(box.x - parent.origin.x), quantize(box.y - parent.origin.y), box.width, box.height};
    if (part_ != nullptr && !measuring()) track_in_part(id, node);
    if (mirrors()) {
        tree_[parent.id].children.push_back(id);
        tree_[id] = {.node = std::move(node), .parent = parent.id};
    }
    if (!children) return;

    Parent outer = std::exchange(parent_, {id, {box.x - offset.x, box.y - offset.y}, ignores_pointer});
    ImGui::PushOverrideID(id);
    if (clips) painter_.push_clip(box, true);
    scroller_depth_ += scrolls;
    children();
    scroller_depth_ -= scrolls;
    if (clips) ImGui::PopClipRect();
    ImGui::PopID();
    parent_ = std::move(outer);
}

NodeId Ui::node(std::string_view key, Node node, const BodyRef& children) {
    const NodeId claimed = claim_id(key);
    add(claimed, parent_, std::move(node), children);
    return claimed;
}

NodeId Ui::popup(std::string_view key, Node node, const BodyRef& children) {
    const NodeId claimed = claim_id(key);
    if (!mirrors()) return claimed;
    // ImGui closes a popup when another opens beside it. So this one opens inside all the earlier ones.
    popups_.push_back(claimed);
    const auto& begun = ImGui::GetCurrentContext()->BeginPopupStack;
    const int outer = begun.Size;
    while (std::cmp_less(begun.Size, popups_.size()) && Context::begin_modal(popups_[begun.Size])) continue;
    node.box = page();
    painter_.push_clip(page(), false);
    add(claimed, Parent{}, std::move(node), children);
    ImGui::PopClipRect();
    while (begun.Size > outer) ImGui::EndPopup();
    return claimed;
}

bool Ui::is_open(NodeId popup) const { return mirrors() && ImGui::IsPopupOpen(popup, ImGuiPopupFlags_AnyPopupLevel); }

bool Ui::covered() const { return !is_partial_ && ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopupId); }

const Events& Ui::events() const {
    static const Events none;
    return measuring() ? none : input_.events;
}

std::optional<Point> Ui::held(NodeId id) const {
    if (measuring() || ImGui::GetActiveID() != id) return std::nullopt;
    const ImVec2 offset = ImGui::GetCurrentContext()->ActiveIdClickOffset;
    return Point{offset.x, offset.y};
}

bool Ui::key_pressed(NodeId id, std::string_view key) const { return events().key_target == id && events().key == key; }

bool Ui::shortcut(std::string_view key) {
    if (!mirrors()) return false;
    tree_[page_id_].node.keys.emplace_back(key);
    return key_pressed(page_id_, key);
}

Point Ui::scrolled(NodeId id) const {
    const auto moved = events().scrolled.find(id);
    return moved == events().scrolled.end() ? Point{} : moved->second;
}

bool Ui::hovered(NodeId id) const { return std::ranges::contains(hovered_, id); }

bool Ui::focused(NodeId id) const { return std::ranges::contains(input_.focused, id); }

void Ui::focus(NodeId id, bool select_all) {
    if (measuring()) return;
    requests_.focus = id;
    requests_.select_all = select_all;
}

void Ui::copy(std::string text) {
    if (!measuring()) requests_.copy = std::move(text);
}

void Ui::download(Download file) {
    if (!measuring()) requests_.downloads.push_back(std::move(file));
}

void Ui::announce(std::string text) {
    if (!measuring()) requests_.announcements.push_back(std::move(text));
}

void Ui::request_frame(double in_ms) {
    if (!measuring()) requests_.frame_in_ms = std::min(in_ms, requests_.frame_in_ms.value_or(in_ms));
}

}  // namespace stemma::ui
