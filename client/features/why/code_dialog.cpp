#include "features/decisions/decisions.hpp"
#include "features/decisions/words.hpp"
#include "features/references/references.hpp"
#include "features/references/words.hpp"
#include "features/why/links.hpp"
#include "features/why/why.hpp"
#include "features/why/words.hpp"
#include "gate/location.hpp"

namespace stemma::app {
namespace {

/// Returns whether it was followed.
bool mentioning_design(const PaneContext& ctx, const MentioningDesign& design) {
    const std::string sentence = design.mentions.empty() ? "" : design.mentions.front().sentence;
    if (!link_row(ctx.ui, {ui::Icon{"file-text"}, ui::title_or_untitled(design.title), dotted({design.path, sentence}),
                           ui::color::muted, !design.session_id.empty()}))
        return false;
    ctx.actions.push_back(OpenSessionById{design.session_id});
    ctx.actions.push_back(ShowDocument{design.artifact_id});
    ctx.actions.push_back(ShowLocation{location_of(Evidence{.quote = sentence})});
    return true;
}

bool mentioning_decision(const PaneContext& ctx, const StandingDecision& decision) {
    const std::string caption = dotted({ui::words<DecisionWords>().kinds.at(std::to_underlying(decision.kind)),
                                        decision.superseded_by ? ui::words<WhyWords>().superseded : std::string_view(),
                                        decision.session_id.empty() ? decision.path : decision.topic, decision.date});
    if (!link_row(ctx.ui, {ui::Icon{"list-checks"}, decision.text, caption})) return false;
    if (!decision.session_id.empty()) ctx.actions.push_back(OpenSessionById{decision.session_id});
    ctx.actions.push_back(ShowDecisions{.of_project = decision.session_id.empty()});
    return true;
}

bool code_mentions(const PaneContext& ctx, const CodeMentions& found) {
    const auto& words = ui::words<WhyWords>();
    bool has_left = false;
    if (!found.designs.empty()) {
        titled_group(ctx.ui, words.designs, [&] {
            for (const MentioningDesign& design : found.designs) has_left |= mentioning_design(ctx, design);
        });
    }
    if (!found.decisions.empty()) {
        titled_group(ctx.ui, words.decisions, [&] {
            for (const StandingDecision& decision : found.decisions) has_left |= mentioning_decision(ctx, decision);
        });
    }
    if (found.designs.empty() && found.decisions.empty())
        ui::text(ctx.ui, ui::format(words.nothing_names, {found.name}), ui::muted_text);
    if (found.is_cut) ui::text(ctx.ui, words.is_cut, ui::muted_text);
    return has_left;
}

}  // namespace

void why_code_dialog(const PaneContext& ctx, WhyState& state) {
    if (!state.code) return;
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<WhyWords>();
    CodeQuestion& question = *state.code;
    bool has_left = false;
    const bool dismissed = ui::dialog(ui, ui::words<ReferenceWords>().why_code, {.width = 600}, [&] {
        bool is_asked = false;
        ui.row({}, [&] {
            ui.stretch([&] {
                is_asked |=
                    ui::text_field(
                        ui, words.code_name, question.typed,
                        {.placeholder = words.code_name, .labelled = false, .autofocus = question.asked.empty()})
                        .submitted;
            });
            is_asked |= ui::button(ui, words.look_up);
        });
        if (is_asked) ctx.actions.push_back(ExplainCode{question.typed});
        if (question.asked.empty()) return ui::text(ui, words.code_hint, ui::muted_text);
        if (!question.found) return ui::spinner(ui, words.looking);
        if (!*question.found) return ui::banner(ui, ui::Tone::danger, question.found->error().message);
        has_left |= code_mentions(ctx, **question.found);
    });
    if (dismissed || has_left) state.code.reset();
}

}  // namespace stemma::app
