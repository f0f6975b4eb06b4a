#include "features/why/why.hpp"

#include "export/escape.hpp"
#include "features/references/references.hpp"
#include "features/why/words.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

void look_up_code(WhyState& state, UpdateContext& ctx, const std::string& name) {
    state.code = {name, std::string(trim(name))};
    if (state.code->asked.empty()) return;
    ctx.fetch({"GET", project_route(ctx.sync.project.id, "/why?name=" + percent_encode(state.code->asked, ""))},
              [asked = state.code->asked](WhyState& state, UpdateContext&, const HttpResponse& answer) {
                  if (!state.code || state.code->asked != asked) return;
                  state.code->found =
                      succeeded(answer) ? read_fields<CodeMentions>(body_of(answer)) : refusal_in(answer);
              });
}

}  // namespace

void update(WhyState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const SessionChanged&) { state = {}; });
    action.on([&](const ExplainSentence& asked) {
        ctx.dispatch(EndEditSession{});  // So that the text on screen is a version.
        state.sentence = {asked};
    });
    action.on([&](const ExplainCode& asked) { look_up_code(state, ctx, asked.name); });
}

void why_button(const PaneContext& ctx, const Artifact& artifact, const EditorState& editor) {
    if (!editor.selection.text.empty() && ui::icon_button(ctx.ui, ui::words<WhyWords>().why, why_icon))
        ctx.actions.push_back(ExplainSentence{artifact.id, editor.version_id, editor.selection.start});
}

}  // namespace stemma::app
