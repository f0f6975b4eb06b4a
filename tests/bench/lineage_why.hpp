#pragma once

// "Why is this here?" on a long history. docs/benchmarks.md explains the figure.
#include <string>
#include <vector>

#include <fmt/format.h>

#include "client/ui/block_glyphs.hpp"
#include "shell/app.hpp"
#include "support/dice.hpp"
#include "timing.hpp"

namespace stemma::bench {

/// Its versions are made by the real rules, and so are stored as the relay stores them.
inline app::OpenSession often_edited_document() {
    constexpr std::size_t versions = 1000;
    constexpr std::size_t bytes = 200'000;
    app::OpenSession open{.load = app::OpenSession::Load::ready};
    const Actor person{ActorKind::person, "ada"};
    const auto send = [&](CommandPayload request) {
        const Command command{derive_id("command", std::to_string(open.state.seq)), std::move(request)};
        auto payloads = decide(open.state, command, {person, {}, open.reader()});
        require(payloads.has_value(), "each command is carried out");
        for (EventPayload& payload : *payloads)
            open.confirm({"session", open.state.seq + 1, "", command.id, 0, person, std::move(payload)});
    };
    std::size_t written = 0;
    const auto sentence = [&] {
        return fmt::format("Boat {:05} leaves the harbour once the tide has turned.", ++written);
    };
    const std::size_t stride = sentence().size() + 2;
    std::string body;
    while (body.size() < bytes) body += sentence() + "\n\n";
    send(CreateSession{});
    send(AddDocument{{}, "Tides", body, DocType::design, "docs/plans/tides.md"});
    const Document& document = open.state.documents.front();
    Dice dice(1);
    while (document.graph.versions().size() < versions) {
        for (std::size_t edits = dice.one_in(10) ? 3 : 1; edits > 0; --edits)
            body.replace(dice.below(body.size() / stride) * stride, stride - 2, sentence());
        send(Edit{.artifact_id = document.id, .base = document.graph.head().id, .body = body});
    }
    return open;
}

/// From the press to the drawn answer, with nothing kept from an earlier question: the slowest of five sentences.
inline double why_ms() {
    app::SyncState sync{.access = app::Access::signed_in};
    const Document& document = sync.open.emplace(often_edited_document()).state.documents.front();
    const std::size_t size = sync.open->content_of(document, document.graph.head()).body.size();
    ui::BlockGlyphs glyphs;
    ui::Ui ui{glyphs};
    const app::Navigation nav;
    app::FormDrafts drafts;
    app::Actions actions;
    double slowest = 0;
    bool reaches_first = false;
    for (std::size_t sixth = 1; sixth < 6; ++sixth) {
        const app::ExplainSentence asked{document.id, document.graph.head().id, size * sixth / 6};
        slowest = std::max(slowest, median_ms([&] {
                               app::WhyState state{.sentence = app::SentenceQuestion{asked}};
                               while (!state.sentence->answer)
                                   ui.pass({.page = {1920, 1080}},
                                           [&] { app::why_dialog({ui, sync, nav, drafts, actions}, state); });
                               reaches_first |= state.sentence->answer->steps.front().version.number == 1;
                           }));
    }
    require(reaches_first, "one sentence is traced through every version");
    return slowest;
}

}  // namespace stemma::bench
