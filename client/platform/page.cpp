#include "platform/page.hpp"

#include <utility>

#include "platform/bridge.hpp"
#include "platform/browser_folding.hpp"
#include "platform/page_json.hpp"

namespace stemma::platform {

Page::Page(std::function<bool(ui::Ui&)> views) : views_(std::move(views)) {
    const int frame = listen([this](const Json& input) {
        input_ = read_input(input);
        draw_whole();
    });
    const int motion = listen([this](const Json& input) {
        read_motion(input, input_);
        draw_motion();
    });
    const int context_restored = listen([this](const Json&) {
        renderer_.reset();
        diagrams_.reset();
    });
    call("start", {{"frame", frame}, {"motion", motion}, {"contextRestored", context_restored}});
}

void Page::request_frame() { call("requestFrame"); }

void Page::request_part(std::string_view name) {
    ui_.mark_changed(name);
    call("requestMotion");
}

void Page::draw_motion() {
    if (!ui_.can_pass_over_parts(input_.events)) return draw_whole();
    const bool suffices = ui_.pass_over_parts(input_);
    input_.events = {};
    suffices ? render() : draw_whole();
}

void Page::draw_whole() {
    input_.highlighter = &highlighter_;
    input_.diagrams = &diagrams_;
    input_.folding = &folding();
    // A pass that meets a click or a key has drawn part of the page as it was before, so another follows unseen.
    constexpr int max_passes = 3;
    bool stale = true;
    for (int pass = 0; stale && pass < max_passes; ++pass) {
        const ui::Events& events = input_.events;
        stale = events.clicked != 0 || events.key_target != 0 || events.edited != 0 || !events.files.empty();
        ui_.pass(input_, [&] { stale = views_(ui_) || stale; });
        input_.events = {};
    }
    if (stale) ui_.request_frame();
    render();
    diagrams_.sweep();
    call("commit", commit_json(mirrored_, ui_.tree(), ui_.take_requests()));
    mirrored_ = ui_.tree();
}

void Page::render() { renderer_.render(ui_.paint().draw_data(), ui_.paint().page_list(), ui_.paint().background()); }

}  // namespace stemma::platform
