// The columns and rows of `Ui`.
#include <algorithm>
#include <utility>

#include "ui/ui.hpp"

namespace stemma::ui {

Ui::Flow Ui::run(Flow flow, const BodyRef& body) {
    std::swap(flow_, flow);
    body();
    std::swap(flow_, flow);
    return flow;
}

Ui::Flow Ui::dry_run(Flow flow, const BodyRef& body) {
    const bool was_muted = std::exchange(painter_.muted, true);
    Parent outer = std::exchange(parent_, {.id = parent_.id, .origin = parent_.origin});
    flow = run(flow, body);
    parent_ = std::move(outer);
    painter_.muted = was_muted;
    return flow;
}

float Ui::available_width() const {
    return flow_.horizontal && !flow_.wraps ? std::max(0.F, flow_.box.width - flow_.next.x) : flow_.box.width;
}

Rect Ui::place(Size size) {
    Flow& flow = flow_;
    if (flow.wraps && flow.next.x > 0 && flow.next.x + size.width > flow.box.width) {
        flow.next = {0, flow.used.height + flow.gap};
    }
    Point at = flow.next;
    if (flow.horizontal) {
        at.y += std::max(0.F, flow.line_height - size.height) / 2;
        flow.next.x += size.width + flow.gap;
    } else {
        if (flow.centered) at.x = (flow.box.width - size.width) / 2;
        flow.next.y += size.height + flow.gap;
    }
    flow.tallest = std::max(flow.tallest, size.height);
    flow.used.width = std::max(flow.used.width, at.x + size.width);
    flow.used.height = std::max(flow.used.height, at.y + size.height);
    return {flow.box.x + at.x, flow.box.y + at.y, size.width, size.height};
}

float Ui::column_at(Rect box, ColumnOptions options, const BodyRef& body) {
    return run({.box = box, .gap = options.gap, .centered = options.centered}, body).used.height;
}

float Ui::measure(float width, ColumnOptions options, const BodyRef& body) {
    return dry_run({.box = {.width = width}, .gap = options.gap, .centered = options.centered}, body).used.height;
}

void Ui::column(ColumnOptions options, const BodyRef& body) {
    const Flow flow{.box = {.width = available_width()}, .gap = options.gap, .centered = options.centered};
    Size size = dry_run(flow, body).used;
    if (size.height == 0) return;
    if (!flow_.horizontal || options.centered) size.width = flow.box.width;
    Rect box = place(size);
    box.width = flow.box.width;
    if (!measuring()) column_at(box, options, body);
}

void Ui::row(RowOptions options, const BodyRef& body) {
    Flow flow{.box = {.width = available_width()}, .gap = options.gap, .horizontal = true, .wraps = options.wraps};
    Flow measured = dry_run(flow, body);
    if (measured.stretches) {
        flow.spare_width = std::max(0.F, flow.box.width - measured.used.width);
        measured = dry_run(flow, body);
    }
    if (!options.top) flow.line_height = std::max(options.min_height, measured.tallest);
    if (options.wraps) measured = dry_run(flow, body);

    const Rect box = place({measured.used.width, std::max(options.min_height, measured.used.height)});
    flow.box.x = box.x;
    flow.box.y = box.y;
    if (!measuring()) run(flow, body);
}

void Ui::stretch(const BodyRef& body, ColumnOptions options) {
    flow_.stretches = true;
    const float width = flow_.spare_width;
    const Rect box = width < 0 ? place({}) : place({width, measure(width, options, body)});
    if (!measuring()) column_at(box, options, body);
}

}  // namespace stemma::ui
