#include "features/commands/command_list.hpp"

#include <array>
#include <cctype>
#include <ranges>
#include <utility>

#include "features/commands/commands.hpp"
#include "features/commands/words.hpp"
#include "features/composer/composer.hpp"
#include "features/composer/words.hpp"
#include "features/conversation/words.hpp"
#include "features/decisions/decisions.hpp"
#include "features/decisions/words.hpp"
#include "features/export/export.hpp"
#include "features/export/words.hpp"
#include "features/given/given.hpp"
#include "features/given/words.hpp"
#include "features/handoff/handoff.hpp"
#include "features/handoff/words.hpp"
#include "features/ideas/words.hpp"
#include "features/import/import.hpp"
#include "features/import/words.hpp"
#include "features/inbox/inbox.hpp"
#include "features/inbox/words.hpp"
#include "features/navigation/words.hpp"
#include "features/notes/notes.hpp"
#include "features/notes/words.hpp"
#include "features/open_file/open_file.hpp"
#include "features/open_file/words.hpp"
#include "features/projects/projects.hpp"
#include "features/references/references.hpp"
#include "features/references/words.hpp"
#include "features/sessions/words.hpp"
#include "features/settings/settings.hpp"
#include "features/settings/words.hpp"
#include "features/team/team.hpp"
#include "features/team/words.hpp"
#include "features/trash/trash.hpp"
#include "features/trash/words.hpp"
#include "rules/availability.hpp"

namespace stemma::app {
namespace {

class CommandList {
public:
    explicit CommandList(const SyncState& sync) : sync_(sync) {}

    std::vector<AppCommand> gather() && {
        for (const Shortcut& shortcut : shortcuts()) {
            if (shortcut.key == palette_key || (shortcut.writes && sync_.read_only)) continue;
            add(shortcut.label, shortcut.icon, shortcut.actions).key = shortcut.key;
        }
        if (sync_.has_ready_session()) add_session_commands();
        add_project_commands();
        if (sync_.has_ready_session()) add_artifacts();
        for (const SessionSummary& session : sync_.sessions) {
            if (session.topic.empty()) continue;
            add(session.topic, ui::Icon{"message-square"}, {OpenSessionById{session.id}}).detail = words_.session;
        }
        return std::move(commands_);
    }

private:
    AppCommand& add(std::string_view label, ui::Icon icon, Actions actions) {
        return commands_.emplace_back(std::string(label), icon, std::move(actions));
    }

    void add_session_commands() {
        const SessionState& session = sync_.open->state;
        const auto& tabs = ui::words<NavigationWords>().tabs;
        add(tabs[0], ui::Icon{"lightbulb"}, {ShowTab{Tab::ideas}});
        add(tabs[1], ui::Icon{"file-text"}, {ShowTab{Tab::document}});
        add(tabs[2], ui::Icon{"network"}, {ShowTab{Tab::lineage}});
        add(tabs[3], ui::Icon{"map"}, {ShowTab{Tab::map}});
        add(ui::words<DecisionWords>().decisions, ui::Icon{"list-checks"}, {ShowDecisions{}});
        add(ui::words<ExportWords>().title, ui::Icon{"download"}, {ShowExport{}});
        if (!session.contexts.empty() && !sync_.is_export())
            add(ui::words<GivenWords>().title, ui::Icon{"info"}, {ShowGiven{recorded_calls(session).back()}});
        if (sync_.is_closed()) return;

        const auto& composer = ui::words<ComposerWords>();
        if (is_model_working(session)) {
            add(composer.stop, ui::Icon{"square"}, {Submit{StopTurn{}}});
        }
        if (may_write_document(session)) {
            add(composer.write_document, ui::Icon{"file-pen-line"}, {Submit{WriteDocument{}}});
        }
        if (offers_review(session)) {
            add(sync_.ends_in_feature() ? ui::words<ClosingWords>().hand_off : ui::words<FinishingWords>().review,
                ui::Icon{"arrow-right"}, {ShowPane{Pane::conversation}, UiRequest::begin_closing});
        }
        const auto& ideas = ui::words<NewIdeasWords>();
        add(ideas.generate_ideas, ui::Icon{"sparkles"}, {ShowTab{Tab::ideas}, UiRequest::generate_ideas});
        add(ideas.add_idea, ui::Icon{"plus"}, {ShowTab{Tab::ideas}, UiRequest::add_idea});
        add(ui::words<OpenFileWords>().open_file, ui::Icon{"folder-open"}, {ShowOpenFile{}});
        add(composer.focus_title, ui::Icon{"folder"}, {ShowFocusPicker{}});
    }

    void add_project_commands() {
        if (!sync_.model.driver.empty() && sync_.owns_relay())
            add(ui::words<ModelWords>().pick_title, ui::Icon{"cpu"}, {ShowModelPicker{}});
        if (has_inbox(sync_)) add(ui::words<InboxWords>().title, ui::Icon{"inbox"}, {ShowInbox{}});
        add(words_.switch_project, ui::Icon{"folder-git-2"}, {ShowProjects{}});
        if (sync_.ends_in_feature())
            add(ui::words<HandoffListWords>().handoffs, ui::Icon{"workflow"}, {ShowHandoffList{}});
        if (!sync_.is_export())
            add(ui::words<DecisionWords>().project_decisions, ui::Icon{"list-checks"},
                {ShowDecisions{.of_project = true}});
        if (sync_.ends_in_feature() && !sync_.is_export())
            add(ui::words<ReferenceWords>().why_code, ui::Icon{"route"}, {ExplainCode{}});
        if (sync_.project.is_shared) {
            add(ui::words<MemberWords>().members, ui::Icon{"users"}, {ShowTeam{TeamScreen::members}});
        }
        if (!sync_.read_only) {
            add(ui::words<NotesWords>().title, ui::Icon{"pin"}, {ShowNotes{}});
            add(ui::words<ImportWords>().title, ui::Icon{"import"}, {ShowImport{}});
            add(ui::words<TrashWords>().title, ui::Icon{"trash"}, {ShowTrash{}});
        }
        const auto& setup = ui::words<SettingsWords>();
        add(ui::format(words_.theme, {setup.light_theme}), ui::Icon{"sun"}, {ChooseTheme{"light"}});
        add(ui::format(words_.theme, {setup.dark_theme}), ui::Icon{"moon"}, {ChooseTheme{"dark"}});
        add(ui::format(words_.theme, {setup.system_theme}), ui::Icon{"sun-moon"}, {ChooseTheme{"system"}});
    }

    void add_artifacts() {
        const SessionState& session = sync_.open->state;
        for (const Document& document : session.documents) {
            add(document.title(), ui::Icon{"file-text"}, {ShowDocument{document.id}}).detail =
                ui::words<NavigationWords>().tabs[1];
        }
        for (const auto& [idea, number] : std::views::zip(session.ideas, session.idea_numbers())) {
            if (idea.hidden) continue;
            const std::string name = ui::format(ui::words<CardWords>().idea, {number});
            add(idea.title().empty() ? name : idea.title(), ui::Icon{"lightbulb"}, {ShowIdea{idea.id}}).detail = name;
        }
    }

    const SyncState& sync_;
    const CommandWords& words_ = ui::words<CommandWords>();
    std::vector<AppCommand> commands_;
};

}  // namespace

std::vector<Shortcut> shortcuts() {
    const auto& words = ui::words<CommandWords>();
    return {
        {palette_key, words.palette, {}, {ShowCommandDialog{CommandDialog::palette}}},
        {"Mod+Shift+O",
         ui::words<SessionWords>().new_session,
         ui::Icon{"plus"},
         {NewSession{}, UiRequest::focus_message},
         true},
        {"Mod+Shift+F", words.search, ui::Icon{"search"}, {ShowPane{Pane::sessions}, UiRequest::focus_search}},
        {"Shift+Escape",
         words.go_to_message,
         ui::Icon{"text-cursor-input"},
         {ShowPane{Pane::conversation}, UiRequest::focus_message},
         true},
        {"Mod+\\", words.toggle_side_pane, ui::Icon{"panel-right"}, {ToggleSidePane{}}},
        {whole_window_key, words.toggle_whole_window, ui::Icon{"maximize-2"}, {ToggleWholeWindow{}}},
        {"Mod+,", ui::words<SettingsWords>().settings, ui::Icon{"settings"}, {ShowSettings{}}},
        {"Mod+/",
         ui::words<ShortcutWords>().title,
         ui::Icon{"keyboard"},
         {ShowCommandDialog{CommandDialog::shortcuts}}},
    };
}

std::string format_key(std::string_view key, const SyncState& sync) {
    const bool is_mac = sync.browser.has_command_key;
    std::string spelt(key);
    const std::array<std::pair<std::string_view, std::string_view>, 3> names{
        {{"Mod+", is_mac ? "⌘" : "Ctrl+"}, {"Shift+", is_mac ? "⇧" : "Shift+"}, {"Escape", "Esc"}}};
    for (const auto& [name, shown] : names) {
        if (const std::size_t at = spelt.find(name); at != spelt.npos) spelt.replace(at, name.size(), shown);
    }
    if (key.starts_with("Mod+")) spelt.back() = static_cast<char>(std::toupper(static_cast<unsigned char>(key.back())));
    return spelt;
}

std::vector<AppCommand> palette_commands(const SyncState& sync) { return CommandList(sync).gather(); }

}  // namespace stemma::app
