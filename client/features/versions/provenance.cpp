#include "features/versions/context.hpp"
#include "features/versions/version_labels.hpp"
#include "features/versions/words.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

void instruction_text(ui::Ui& ui, std::string_view text, ui::Color color) {
    constexpr std::size_t max_bytes = 2000;
    if (is_blank(text)) return;
    ui::text(ui, with_ellipsis(trim(text), max_bytes), {.color = color});
}

void instruction(const VersionContext& ctx, const Transform& transform) {
    const auto& words = ui::words<VersionWords>();
    ui::Ui& ui = ctx.ui;
    const auto message_link = [&](ui::ButtonOptions options) {
        options.icon = ui::Icon{"message-square"};
        if (!transform.message_id.empty() && ui::button(ui, words.show_message, options))
            ctx.actions.push_back(ShowMessage{transform.message_id});
    };
    const auto& context = transform.context;
    if (!context || is_blank(context->edit_requirements)) return message_link({});
    const ui::CardOptions card{.name = words.instruction,
                               .fill = ui::color::muted.faded(0.08F),
                               .border = std::nullopt,
                               .padding = ui::space::sm};
    const auto texts = [&] {
        instruction_text(ui, context->edit_requirements, ui::color::text);
        instruction_text(ui, context->agent_instructions, ui::color::muted);
    };
    ui::card(ui, card, [&] {
        ui.row({}, [&] {
            ui::icon(ui, ui::Icon{"quote"}, ui::color::muted, ui::type::small.size);
            ui.stretch(texts, {.gap = 0});
            message_link({.kind = ui::ButtonKind::ghost, .icon_only = true});
        });
    });
}

void source_link(const VersionContext& ctx, const VersionRef& source) {
    constexpr std::size_t max_title_bytes = 45;
    const auto& words = ui::words<VersionWords>();
    const VersionGraph& graph = ctx.open.state.find_artifact(source.artifact_id)->graph;
    const std::string title = excerpt(graph.at(source.version_id).title, max_title_bytes);
    const std::string label =
        ui::format(words.source, {ui::title_or_untitled(title), version_number(graph, source.version_id)});
    if (!ui::button(ctx.ui, label, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"corner-left-up"}})) return;
    ctx.selection = {source.artifact_id, source.version_id};
}

}  // namespace

void byline(const VersionContext& ctx, const Version& version, std::string_view lead) {
    ui::Ui& ui = ctx.ui;
    const std::string told = describe_version(version, ctx.sync.account.name) + " · " + time_of(ui, version);
    ui.row({.gap = 6, .top = true}, [&] {
        ui::icon(ui, icon_of(version), ui::color::muted, ui::type::small.size);
        ui.stretch([&] { ui::text(ui, lead.empty() ? told : std::string(lead) + " · " + told, ui::muted_text); });
    });
}

void provenance(const VersionContext& ctx, const Version& version) {
    instruction(ctx, version.transform);
    if (!version.parents.empty()) return;
    for (const VersionRef& source : ctx.artifact.sources) source_link(ctx, source);
}

}  // namespace stemma::app
