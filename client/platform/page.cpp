#include "platform/page.hpp"

#include <utility>

#include "platform/bridge.hpp"
#include "platform/browser_folding.hpp"
#include "platform/page_json.hpp"

namespace stemma::platform {

Page::Page(std::function<bool(ui::Ui&)> views) : views_(std::move(views)) {
    call("start", {{"frame", listen([this](const Json& input) { frame(read_input(input)); })},
                   {"contextRestored", listen([this](const Json&) {
                        renderer_.reset();
                        diagrams_.reset();
                    })}});
}

void Page::request_frame() { call("requestFrame"); }

void Page::frame(ui::Input input) {
    input.highlighter = &highlighter_;
    input.diagrams = &diagrams_;
    input.folding = &folding();
    // A pass that meets a click or a key has drawn part of the page as it was before, so another follows unseen.
    constexpr int max_passes = 3;
    bool stale = true;
    for (int pass = 0; stale && pass < max_passes; ++pass) {
        stale = input.events.clicked != 0 || input.events.key_target != 0 || input.events.edited != 0 ||
                !input.events.files.empty();
        ui_.pass(input, [&] { stale = views_(ui_) || stale; });
        input.events = {};
    }
    if (stale) ui_.request_frame();
    renderer_.render(ui_.paint().draw_data());
    diagrams_.sweep();
    call("commit", commit_json(mirrored_, ui_.tree(), ui_.take_requests()));
    mirrored_ = ui_.tree();
}

}  // namespace stemma::platform
