#include "platform/page.hpp"

#include <utility>

#include "platform/bridge.hpp"
#include "platform/browser_folding.hpp"
#include "platform/page_json.hpp"
#include "ui/mirror_lag.hpp"

namespace stemma::platform {
namespace {

bool asks_nothing(const ui::Requests& requests) {
    const auto& [focus, select_all, copy, download, print, pick_files, announcements, frame_in_ms] = requests;
    return focus == 0 && !copy && !download && !print && !pick_files && announcements.empty();
}

}  // namespace

Page::Page(std::function<bool(ui::Ui&)> views) : views_(std::move(views)) {
    call("start",
         {{"frame", listen([this](const Json& input) { frame(read_input(input), input.at("mayLag").get<bool>()); })},
          {"contextRestored", listen([this](const Json&) {
               renderer_.reset();
               diagrams_.reset();
           })}});
}

void Page::request_frame() { call("requestFrame"); }

void Page::frame(ui::Input input, bool may_lag) {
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
    const ui::Requests requests = ui_.take_requests();
    if (may_lag && asks_nothing(requests) && ui::mirror_can_lag(mirrored_, ui_.tree(), input.focused)) {
        call("lag", requests.frame_in_ms ? Json(*requests.frame_in_ms) : Json());
        return;
    }
    call("commit", commit_json(mirrored_, ui_.tree(), requests));
    mirrored_ = ui_.tree();
}

}  // namespace stemma::platform
