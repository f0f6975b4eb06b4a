#include "platform/page.hpp"

#include <array>
#include <utility>

#include <emscripten.h>

#include "platform/bridge.hpp"
#include "platform/browser_normalizer.hpp"
#include "platform/page_json.hpp"
#include "platform/renderer.hpp"
#include "ui/slice.hpp"

namespace stemma::platform {
namespace {

void hand_over(const ui::Download& file) {
    constexpr std::array kinds{"file", "page", "printout", "unfinished"};
    call_with_bytes("takeDownloadBytes", file.bytes);
    call("download", {{"name", file.name},
                      {"kind", kinds.at(std::to_underlying(file.kind))},
                      {"continues", file.continues},
                      {"failure", file.failure}});
}

}  // namespace

Page::Page(std::function<bool(ui::Ui&)> views) : views_(std::move(views)) {
    ui::Slice::set_clock(emscripten_get_now);
    renderer::start();
    const int frame = listen([this](const Json& input) {
        input_ = read_input(input);
        draw_whole();
    });
    const int motion = listen([this](const Json& input) {
        read_motion(input, input_);
        draw_motion();
    });
    const int context_restored = listen([this](const Json&) {
        renderer::reset();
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
    if (!ui_.allows_partial_pass(input_.events)) return draw_whole();
    const bool suffices = ui_.partial_pass(input_);
    input_.events = {};
    suffices ? renderer::render(ui_.paint().resolve(ui::color::page)) : draw_whole();
}

void Page::draw_whole() {
    input_.highlighter = &highlighter_;
    input_.diagrams = &diagrams_;
    input_.normalizer = &normalizer();
    // A pass that meets a click or a key has drawn part of the page as it was before, so another follows unseen.
    constexpr int max_passes = 3;
    bool stale = true;
    for (int pass = 0; stale && pass < max_passes; ++pass) {
        const ui::Events& events = input_.events;
        stale = events.clicked != 0 || events.key_target != 0 || events.edited != 0 || !events.files.empty();
        ui_.pass(input_, [&] { stale = views_(ui_) || stale; });
        stale |= !ui_.is_settled();
        input_.events = {};
    }
    if (stale) ui_.request_frame();
    renderer::render(ui_.paint().resolve(ui::color::page));
    diagrams_.sweep();
    const ui::Requests requests = ui_.take_requests();
    if (requests.source.open && requests.source.text) call_with_bytes("takeSourceText", *requests.source.text);
    if (requests.copy) call_with_bytes("takeCopy", *requests.copy);
    call("commit", commit_json(mirrored_, ui_.tree(), requests));
    for (const ui::Download& file : requests.downloads) hand_over(file);
}

}  // namespace stemma::platform
