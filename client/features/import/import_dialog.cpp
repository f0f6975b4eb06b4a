#include <algorithm>
#include <span>
#include <utility>

#include "features/import/import.hpp"
#include "features/import/words.hpp"
#include "sync/sync_actions.hpp"
#include "ui/slice.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

void sources(ui::Ui& ui, const SyncState& sync) {
    const auto& words = ui::words<ImportWords>();
    const auto source = [&](ui::Icon icon, const ImportWords::Source& described) {
        ui.row({.gap = ui::space::md}, [&] {
            ui::icon(ui, icon, ui::color::accent);
            ui.stretch(
                [&] {
                    ui::text(ui, described.name, {.style = ui::type::small.with_weight(600)});
                    ui::text(ui, described.detail, ui::muted_text);
                },
                {.gap = 0});
        });
    };
    ui::text(ui, ui::format(words.help, {sync.project.name}), ui::muted_text);
    ui::card(ui, {.gap = ui::space::md}, [&] {
        source(ui::Icon{"messages-square"}, words.chats);
        source(ui::Icon{"file-braces"}, words.session);
        source(ui::Icon{"file-text"}, words.markdown);
        source(ui::Icon{"book-open"}, words.word);
        source(ui::Icon{"git-fork"}, words.graph);
    });
}

void progress(ui::Ui& ui, const ImportState& import, bool is_long) {
    const auto& words = ui::words<ImportWords>();
    const PickedFile& file = import.files[import.current];
    const ImportProgress& read = import.answer.progress();
    const bool is_sent = read.total_bytes > 0;
    const std::uint64_t percent = is_sent ? read.percent() : ImportProgress{import.sent_bytes, file.bytes}.percent();
    const std::string label = import.files.size() == 1
                                  ? file.name
                                  : ui::format(words.file_of, {file.name, import.current + 1, import.files.size()});
    ui.column({}, [&] {
        ui::text(ui, label, {.style = ui::type::small.with_weight(600), .single_line = true});
        if (!is_long) return;
        ui::progress_bar(ui, label, static_cast<float>(percent) / 100);
        ui::text(ui, ui::format(is_sent ? words.reading : words.sending, {percent, read.sessions}), ui::muted_text);
    });
}

constexpr std::size_t first_entries = 4;
constexpr std::size_t entries_a_step = 50;
constexpr std::size_t most_warnings = 10;

std::string counted(const ImportWords::Counted& phrases, std::size_t count) {
    return ui::format(phrases.at(count == 1 ? 0 : 1), {count});
}

std::string contents(std::size_t messages, std::size_t ideas, std::size_t documents) {
    const auto& words = ui::words<ImportWords>();
    std::string list;
    const auto add = [&](const ImportWords::Counted& phrases, std::size_t count) {
        if (count > 0) ui::append_item(list, words.separator, counted(phrases, count));
    };
    add(words.messages, messages);
    add(words.ideas, ideas);
    add(words.documents, documents);
    return list;
}

void summary(ui::Ui& ui, const ImportReport& report, bool makes_sessions) {
    const auto& words = ui::words<ImportWords>();
    const std::string held = contents(report.total(&ImportEntry::messages), report.total(&ImportEntry::ideas),
                                      report.total(&ImportEntry::documents));
    const std::size_t unchanged = report.count(Arrival::unchanged);
    const std::size_t failures = report.count(Arrival::skipped) + report.count(Arrival::unreadable);
    const Phrase sentence = held.empty() || !makes_sessions ? words.summary : words.summary_with;
    std::string text = ui::format(report.arrivals() == 0 ? words.nothing_new : sentence,
                                  {makes_sessions ? counted(words.sessions, report.arrivals()) : held, held});
    if (unchanged > 0) text += ui::format(words.already_here, {unchanged});
    if (failures > 0) text += ui::format(words.left_out, {failures});
    ui::banner(ui, failures > 0 ? ui::Tone::warning : ui::Tone::success, text);
}

void entry_row(ui::Ui& ui, const ImportEntry& entry, Actions& actions) {
    constexpr std::array tones{ui::Tone::success, ui::Tone::success, ui::Tone::accent,
                               ui::Tone::neutral, ui::Tone::warning, ui::Tone::danger};
    const auto& words = ui::words<ImportWords>();
    const auto outcome = static_cast<std::size_t>(entry.outcome);
    const std::string& title = entry.title.empty() ? entry.file : entry.title;
    const auto detail = [&](std::string_view text) {
        if (!text.empty()) ui::text(ui, text, ui::muted_text);
    };
    ui.column({.gap = 0}, [&] {
        ui.row({.min_height = ui.control_height()}, [&] {
            ui.stretch([&] { ui::text(ui, title, {.style = ui::type::small.with_weight(600), .single_line = true}); });
            ui::badge(ui, words.outcomes.at(outcome), tones.at(outcome));
            if (entry.failed()) ui.place({ui.control_height(), 0});  // Keeps the badges in line.
            if (entry.failed() || !ui::icon_button(ui, ui::format(words.open, {title}), ui::Icon{"arrow-right"}))
                return;
            actions.push_back(ShowImport{false});
            actions.push_back(OpenSessionById{entry.session_id});
        });
        detail(entry.failed() ? entry.reason : contents(entry.messages, entry.ideas, entry.documents));
        if (entry.outcome == Arrival::copied) detail(words.copied);
        for (const std::string& warning :
             std::span(entry.warnings).last(std::min(most_warnings, entry.warnings.size())))
            detail(warning);
    });
}

/// The first entries. `further` counts those that the person has asked for beyond them.
void import_report(ui::Ui& ui, const ImportReport& report, std::size_t& further, Actions& actions) {
    const std::size_t shown = std::min(report.entries.size(), first_entries + further);
    ui.column({}, [&] {
        for (const ImportEntry& entry : std::span(report.entries).first(shown)) {
            entry_row(ui, entry, actions);
            ui::divider(ui);
        }
        if (shown == report.entries.size()) return;
        const std::string label = ui::format(ui::words<ImportWords>().show_more, {report.entries.size() - shown});
        if (ui::button(ui, label, {.kind = ui::ButtonKind::ghost, .key = "more"})) further += entries_a_step;
    });
    for (const std::string& warning : report.warnings) ui::text(ui, warning, ui::caption_text);
}

}  // namespace

void import_dialog(ui::Ui& ui, const SyncState& sync, ImportState& import, Actions& actions) {
    const auto& words = ui::words<ImportWords>();
    const bool has_report = !import.running() && !import.report.entries.empty();
    const bool is_long = import.running() && ui::has_taken_a_moment(ui, "importing");
    const auto step_button = [&](Phrase label, ui::ButtonKind kind, Action action) {
        // One key, so that focus stays on it from step to step.
        if (ui::button(ui, label, {.kind = kind, .autofocus = true, .key = "step"}))
            actions.push_back(std::move(action));
    };
    const bool dismissed = ui::dialog(ui, words.title, {.width = 520}, [&] {
        if (import.running()) {
            progress(ui, import, is_long);
        } else if (has_report) {
            summary(ui, import.report, import.into.empty());
            import_report(ui, import.report, import.further_entries, actions);
        } else {
            sources(ui, sync);
        }
        ui::dialog_buttons(ui, [&] {
            if (import.running()) return step_button(words.stop, ui::ButtonKind::secondary, StopImport{});
            if (!has_report) return step_button(words.choose, ui::ButtonKind::primary, ChooseImportFiles{});
            if (ui::button(ui, words.choose_more)) actions.push_back(ChooseImportFiles{import.into});
            step_button(words.done, ui::ButtonKind::primary, ShowImport{false});
        });
    });
    if (dismissed) actions.push_back(ShowImport{false});
}

}  // namespace stemma::app
