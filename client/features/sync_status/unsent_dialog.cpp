#include <algorithm>

#include <fmt/format.h>

#include "base/is_any_of.hpp"
#include "features/sync_status/sync_status.hpp"
#include "features/sync_status/words.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t shown_bytes = 600;

Phrase kind_of(const CommandPayload& request) {
    const auto& words = ui::words<UnsentWords>();
    if (std::holds_alternative<SendMessage>(request)) return words.message;
    if (std::holds_alternative<Edit>(request) || std::holds_alternative<Merge>(request)) return words.edit;
    if (std::holds_alternative<AddPicture>(request)) return words.picture;
    if (std::holds_alternative<AddIdeas>(request)) return words.ideas;
    if (is_any_of<AddComment, ReplyComment>(request)) return words.comment;
    if (std::holds_alternative<SignOff>(request)) return words.sign_off;
    if (std::holds_alternative<CreateSession>(request)) return words.new_session;
    return is(Offline::needs_model, request) ? words.for_model : words.other_change;
}

std::string heading_of(const SyncState& sync, const Outgoing& outgoing) {
    const auto& words = ui::words<UnsentWords>();
    const auto listed = std::ranges::find(sync.sessions, outgoing.session_id, &SessionSummary::id);
    std::string_view session = words.unknown_session;
    if (listed != sync.sessions.end()) session = ui::title_or_untitled(listed->topic);
    return ui::format(words.in_session, {kind_of(outgoing.command.request), session});
}

std::string heading_of(const DivergedNotes& notes) {
    const auto& words = ui::words<UnsentWords>();
    return ui::format(words.in_session, {words.notes, notes.project_name});
}

FormDrafts readable(FormDrafts drafts) {
    // A NUL parts notes from their base, and a merge's title from its text.
    for (auto& [place, text] : drafts) {
        if (place.ends_with("/notes")) text.resize(std::min(text.size(), text.find('\0')));
        std::ranges::replace(text, '\0', '\n');
    }
    std::erase_if(drafts, [](const auto& draft) { return is_blank(draft.second); });
    return drafts;
}

std::string all_unsent_text(const SyncState& sync, const FormDrafts& drafts) {
    std::string file;
    const auto add = [&](std::string_view heading, std::string_view text) {
        if (!is_blank(text)) file += fmt::format("# {}\n\n{}\n\n", heading, text);
    };
    for (const Outgoing& outgoing : sync.outbox) {
        if (outgoing.is_unsent()) add(heading_of(sync, outgoing), typed_text(outgoing.command.request));
    }
    for (const auto& [name, notes] : sync.recovery.notes) {
        if (!notes.unconfirmed) add(heading_of(notes), notes.text);
    }
    for (const auto& [place, text] : drafts) add(ui::words<UnsentWords>().draft, text);
    return file;
}

void text_card(ui::Ui& ui, std::string_view heading, std::string_view text, const ui::BodyRef& badge,
               const ui::BodyRef& rest) {
    ui::card(ui, {.name = heading, .padding = ui::space::md}, [&] {
        ui.row({}, [&] {
            ui.stretch([&] { ui::text(ui, heading, {.style = ui::type::control, .single_line = true}); });
            if (badge) badge();
        });
        const std::string shown(whole_characters(text, shown_bytes));
        if (!text.empty()) ui::text(ui, shown.size() < text.size() ? shown + "…" : shown);
        if (rest) rest();
    });
}

void outgoing_card(ui::Ui& ui, const SyncState& sync, const Outgoing& outgoing, Actions& actions) {
    const auto& words = ui::words<UnsentWords>();
    const CommandId& id = outgoing.command.id;
    const std::string text = typed_text(outgoing.command.request);
    const bool refused = outgoing.is_refused();
    const auto pressed = [&](Phrase label, ui::Icon icon) { return ui::icon_button(ui, label, icon); };
    const auto badge = [&] {
        if (outgoing.is_refused_as(ErrorCode::audience_grew)) return ui::badge(ui, words.held, ui::Tone::warning);
        ui::badge(ui, refused ? words.refused : words.waiting, refused ? ui::Tone::danger : ui::Tone::neutral);
    };
    text_card(ui, heading_of(sync, outgoing), text, badge, [&] {
        if (refused) ui::text(ui, outgoing.refusal, {.color = ui::color::danger});
        ui.row({.gap = ui::space::xs}, [&] {
            if (refused && !text.empty() && ui::button(ui, words.keep)) actions.push_back(KeepAsIdea{id});
            ui.stretch();
            if (refused && pressed(words.retry, ui::Icon{"refresh-cw"})) actions.push_back(Resend{id});
            if (!text.empty() && pressed(words.copy, ui::Icon{"copy"})) ui.copy(text);
            if (pressed(words.discard, ui::Icon{"trash"})) actions.push_back(ask_to_discard(outgoing));
        });
    });
}

/// `save` is the button that takes it out of the browser.
void put_back_controls(ui::Ui& ui, const SyncState& sync, const std::string& name, std::string_view text,
                       const Action& discard, const ui::BodyRef& save, Actions& actions) {
    if (const auto problem = sync.recovery.problems.find(name); problem != sync.recovery.problems.end())
        ui::text(ui, problem->second, {.color = ui::color::danger});
    ui.row({.gap = ui::space::xs}, [&] {
        put_back_button(ui, sync, name, actions);
        ui.stretch();
        save();
        if (ui::icon_button(ui, ui::words<UnsentWords>().discard, ui::Icon{"trash"}))
            actions.push_back(AskToDiscard{std::string(text), discard});
    });
}

void diverged_log_card(ui::Ui& ui, const SyncState& sync, const SessionCopy& copy, Actions& actions) {
    const auto& words = ui::words<UnsentWords>();
    const std::string_view topic = ui::title_or_untitled(copy.summary.topic);
    const auto download = [&] {
        if (ui::icon_button(ui, words.download, ui::Icon{"download"}))
            actions.push_back(ExportDivergedLog{copy.log_name});
    };
    text_card(ui, topic, copy.summary.is_private ? words.diverged_private : words.diverged, {}, [&] {
        put_back_controls(ui, sync, copy.log_name, topic, DiscardDivergedLog{copy.log_name}, download, actions);
    });
}

void notes_card(ui::Ui& ui, const SyncState& sync, const std::string& name, Actions& actions) {
    const DivergedNotes& notes = sync.recovery.notes.at(name);
    const auto copy = [&] {
        if (ui::icon_button(ui, ui::words<UnsentWords>().copy, ui::Icon{"copy"})) ui.copy(notes.text);
    };
    text_card(ui, heading_of(notes), notes.text, {},
              [&] { put_back_controls(ui, sync, name, notes.text, DiscardDivergedNotes{name}, copy, actions); });
}

/// Each under its own key, so that focus follows a card when those above it are sent.
void cards(ui::Ui& ui, const SyncState& sync, const FormDrafts& drafts, Actions& actions) {
    for (const auto& [name, copy] : sync.diverged) {
        if (!copy.unconfirmed) ui::region(ui, name, {}, [&] { diverged_log_card(ui, sync, copy, actions); });
    }
    for (const auto& [name, notes] : sync.recovery.notes) {
        if (!notes.unconfirmed) ui::region(ui, name, {}, [&] { notes_card(ui, sync, name, actions); });
    }
    for (const Outgoing& outgoing : sync.outbox) {
        if (outgoing.is_unsent())
            ui::region(ui, outgoing.command.id, {}, [&] { outgoing_card(ui, sync, outgoing, actions); });
    }
    for (const auto& [place, text] : drafts)
        ui::region(ui, place, {}, [&] { text_card(ui, ui::words<UnsentWords>().draft, text, {}, {}); });
}

}  // namespace

void unsent_dialog(ui::Ui& ui, const SyncState& sync, SyncStatusState& state, FormDrafts drafts, Actions& actions) {
    const auto& words = ui::words<UnsentWords>();
    const bool signing_out = state.unsent == UnsentDialog::signing_out;
    drafts = readable(std::move(drafts));
    const std::string unsent_text = all_unsent_text(sync, drafts);
    const bool has_any = sync.has_work_to_put_back() || std::ranges::any_of(sync.outbox, &Outgoing::is_unsent) ||
                         (signing_out && !unsent_text.empty());
    const Phrase help = signing_out ? (has_any ? words.sign_out_loses : words.sign_out_help) : words.nothing;

    const bool dismissed = ui::dialog(ui, signing_out ? words.sign_out_title : words.title, {.width = 560}, [&] {
        if (signing_out || !has_any) ui::text(ui, help, ui::muted_text);
        cards(ui, sync, signing_out ? drafts : FormDrafts(), actions);
        if (signing_out && sync.is_offline()) ui::banner(ui, ui::Tone::neutral, words.sign_out_offline);
        ui::dialog_buttons(ui, [&] {
            if (has_any && !unsent_text.empty() && ui::button(ui, words.download_all))
                ui.download({std::string(words.file_name), unsent_text});
            if (signing_out &&
                ui::button(ui, words.sign_out, {.kind = ui::ButtonKind::danger, .disabled = sync.is_offline()}))
                actions.push_back(SignOut{});
        });
    });
    if (dismissed) state.unsent = UnsentDialog::hidden;
}

}  // namespace stemma::app
