#include <algorithm>

#include "compare/merge.hpp"
#include "features/review/review.hpp"
#include "features/review/words.hpp"
#include "rules/availability.hpp"
#include "rules/document_file.hpp"

namespace stemma::app {
namespace {

const FileWords& file_words() { return ui::words<FileWords>(); }

/// A warning whose choices need a row of their own.
void warning_card(ui::Ui& ui, Phrase title, Phrase meaning, const ui::BodyRef& choices) {
    const ui::Color ink = ui::color::warning;
    ui::card(ui, {.name = title, .fill = ink.faded(0.08F), .border = ink.faded(0.25F), .padding = ui::space::md}, [&] {
        ui.row({.top = true}, [&] {
            ui::icon(ui, ui::Icon{"triangle-alert"}, ink);
            ui.stretch(
                [&] {
                    ui::text(ui, title, {.style = ui::type::control});
                    ui::text(ui, meaning, ui::muted_text);
                },
                {.gap = 2});
        });
        ui.row({.wraps = true}, choices);
    });
}

// The version panel has the dialog for a merge with conflicts.
void merge_both(const ReviewContext& ctx) {
    const Document& document = ctx.document;
    const VersionId& head = document.graph.head().id;
    const VersionId& held = document.file.held;
    if (merge_text(ctx.body_of(document.graph.common_ancestor(head, held).id), ctx.body_of(head), ctx.body_of(held))) {
        ctx.submit(Merge{.artifact_id = document.id, .versions = {head, held}});
    } else {
        ctx.actions.push_back(ShowLineage{document.id});
    }
}

/// Why the project's folder lacks the text that is on screen, if it does.
std::string_view why_not_in_folder(const ReviewContext& ctx) {
    const auto& words = ui::words<FilePlaceWords>();
    const Document& document = ctx.document;
    const Withheld withheld = why_withheld(ctx.session(), document);
    if (withheld == Withheld::handed_off_feature)
        return !is_current_text(document, document.file.version_id) ? words.feature_waits : std::string_view();
    const HandoffAttempt* last = ctx.session().delivered_handoff(document);
    if (last != nullptr && !is_current_text(document, last->handoff.version_id)) return words.edited_since_handoff;
    if (withheld == Withheld::example) return words.example_has_no_file;
    if (withheld == Withheld::no || withheld == Withheld::plan || is_current_text(document, document.file.version_id))
        return {};
    return document.file.deferred ? words.has_no_file : words.file_is_behind;
}

void choose_a_text(const ReviewContext& ctx, Comparison* comparison) {
    const Document& document = ctx.document;
    if (document.file.pause == FilePause::write_undone &&
        ctx.press(ui::words<FilePlaceWords>().merge_both, {.icon = ui::Icon{"git-merge"}}))
        merge_both(ctx);
    if (ctx.press(file_words().keep_own)) ctx.submit(RestoreFile{.artifact_id = document.id});
    if (ctx.press(file_words().take_file))
        ctx.submit(SetHead{.artifact_id = document.id, .version_id = document.file.held});
    if (comparison != nullptr &&
        ui::button(ctx.ui, ui::words<ReviewWords>().compare, {.kind = ui::ButtonKind::ghost})) {
        comparison->open({file_words().differences, file_words().only_here, file_words().only_in_file},
                         shown_text(ctx.sync, document).body, ctx.body_of(document.file.held));
    }
}

}  // namespace

const Version* edit_on_disk(const Document& document) {
    const Version& head = document.graph.head();
    const auto is_from_disk = [](const Version& version) { return version.transform.name == "changed_on_disk"; };
    if (is_from_disk(head)) return &head;
    if (!head.transform.automatic) return nullptr;
    // Merged with a change that was made here meanwhile.
    const auto& versions = document.graph.versions();
    const auto parent =
        std::ranges::find_if(head.parents, [&](std::size_t index) { return is_from_disk(versions[index]); });
    return parent == head.parents.end() ? nullptr : &versions[*parent];
}

const Version* unreviewed_edit_on_disk(const ReviewContext& ctx) {
    const Version* edit = edit_on_disk(ctx.document);
    return edit != nullptr && ctx.gate().state == GateState::unreviewed ? edit : nullptr;
}

void file_sync_warnings(const ReviewContext& ctx, Comparison* comparison) {
    if (ctx.sync.read_only) return;
    const FileState& file = ctx.document.file;
    if (!file.problem.empty()) ui::banner(ctx.ui, ui::Tone::warning, file.problem);
    if (const std::string_view why = why_not_in_folder(ctx); !why.empty()) ui::text(ctx.ui, why, ui::caption_text);
    if (file.pause == FilePause::missing) {
        if (why_withheld(ctx.session(), ctx.document) != Withheld::no) return;
        warning_card(ctx.ui, file_words().missing, file_words().missing_means, [&] {
            if (ctx.press(file_words().restore)) ctx.submit(RestoreFile{.artifact_id = ctx.document.id});
        });
    } else if (file.pause != FilePause::none) {
        warning_card(ctx.ui,
                     file.pause == FilePause::branch_changed ? file_words().branch_changed : file_words().write_undone,
                     file_words().paused_means, [&] { choose_a_text(ctx, comparison); });
    }
}

}  // namespace stemma::app
