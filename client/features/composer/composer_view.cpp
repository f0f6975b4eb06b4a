#include <algorithm>
#include <utility>

#include "features/composer/composer.hpp"
#include "features/composer/words.hpp"
#include "features/playbooks/playbook_picker.hpp"
#include "features/team/team.hpp"
#include "rules/availability.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

/// The field may fill a third of the page.
std::size_t max_lines(const ui::Ui& ui) {
    return static_cast<std::size_t>(std::max(2.F, ui.page().height / 3 / ui::type::body.line_height));
}

/// A message that was begun with no session open moves into the one that a choice of focus, say, has just made.
void carry_into_new_session(const SyncState& sync, ComposerState& state) {
    if (!sync.is_being_created()) return;
    const SessionId& id = sync.open->id;
    if (state.drafts[id].empty()) std::swap(state.drafts[id], state.drafts[""]);
    if (state.attachments[id].empty()) std::swap(state.attachments[id], state.attachments[""]);
}

class Composer {
public:
    Composer(const PaneContext& ctx, ComposerState& state)
        : ctx_(ctx),
          state_(state),
          session_id_(sync_.open ? sync_.open->id : SessionId()),
          draft_(state.drafts[session_id_]),
          pending_(state.attachments[session_id_]),
          mention_(state.mention.get(ui_, session_id_)) {}

    void show() {
        // Each session has a field of its own, so that Undo never brings another's text back.
        const std::string key = "composer " + session_id_;
        if (!sync_.is_closed()) take_files(ui_.events().files, sync_.relay.limits, pending_);
        if (!ui_.measuring() && !mention_.is_active()) attach_typed_files();
        const auto contents = [&, id = ui_.id(key)] { show_contents(id); };
        const float width = ui_.available_width();
        const ui::Rect box =
            ui_.place({width, ui_.measure(width - 2 * ui::space::md, {}, contents) + 2 * ui::space::md});
        ui_.paint().fill(box, ui::color::raised, ui::radius::dialog);
        const ui::Node node{.box = box,
                            .cursor = "text",
                            .keys = mention_.keys(state_.paths),
                            .file_bytes = sync_.relay.limits.message_bytes,
                            .picture_bytes = max_pasted_bytes};
        const ui::NodeId id = ui_.node(key, node, [&] { ui_.column_at(box.inset(ui::space::md), {}, contents); });
        ui_.paint().stroke(box, ui_.focused(field_.id) ? ui::color::accent : ui::color::outline, ui::radius::dialog);
        if (!ui_.measuring() && has_pictures_to_store(state_, session_id_))
            ctx_.actions.push_back(StoreDraftPictures{});
        if (ui_.clicked(id) || ctx_.take(UiRequest::focus_message)) ui_.focus(field_.id);
    }

private:
    [[nodiscard]] bool has_begun() const { return sync_.open && !sync_.open->state.messages.empty(); }
    [[nodiscard]] bool is_running() const { return sync_.open && is_model_working(sync_.open->state); }
    [[nodiscard]] bool can_send() const { return !sync_.is_closed() && (!is_blank(draft_) || !pending_.empty()); }

    void attach_typed_files() {
        if (draft_.empty()) pending_.looked_up.clear();
        if (sync_.is_offline() || state_.focus_picker) return;
        const std::size_t before = pending_.project_files.size();
        look_up_typed_paths(draft_, state_.paths, pending_, ctx_.actions);
        if (pending_.project_files.size() != before) ui_.request_frame();  // Its room is measured already.
    }

    void show_contents(ui::NodeId id) {
        std::optional<std::string> picked = mention_.show(ui_, id, state_.paths);
        show_attachments(ui_, pending_, state_.stored_pictures[session_id_]);
        const Phrase placeholder = sync_.is_closed() ? words_.completed_placeholder
                                   : has_begun()     ? words_.placeholder
                                                     : words_for_playbook(sync_.playbook()).placeholder;
        // A phone has no Shift+Enter, so its Enter breaks the line.
        const bool submits = !ui_.input().touch || mention_.marked_path(state_.paths).has_value();
        field_ =
            ui::text_field(ui_, words_.message, draft_,
                           {.placeholder = placeholder,
                            .max_lines = max_lines(ui_),
                            .min_lines = ui_.fonts().wrap(ui::type::body, placeholder, ui_.available_width(), 2).size(),
                            .submits = submits,
                            .labelled = false,
                            .framed = false,
                            .autofocus = true});
        if (field_.changed) mention_.follow(draft_, field_.selection, pending_, sync_, ctx_.actions);
        const bool submitted = !ui_.measuring() && mention_.take_enter(field_.submitted, state_.paths);
        if (submitted && !picked) picked = mention_.marked_path(state_.paths);
        if (picked) include(*picked);
        const bool entered = submitted && !picked;
        ui_.row({.gap = ui::space::xs}, [&] { show_buttons(entered); });
    }

    void include(const std::string& path) {
        mention_.complete(draft_, path);
        pending_.add_project_file(path);
        pending_.looked_up.insert(path);
        ui_.focus(field_.id);
        ui_.request_frame();  // The field is drawn already, and an Enter that has waited brings no second pass.
    }

    void show_buttons(bool entered) {
        constexpr float room_for_all_labels = 300;
        const bool is_narrow = ui_.available_width() < room_for_all_labels;
        if (!sync_.is_closed() && ui::icon_button(ui_, words_.attach, ui::Icon{"paperclip"})) ui_.pick_files();
        // Stop takes its place, since a phone has no room for both.
        if (has_begun() && !sync_.read_only && !is_running() && may_write_document(sync_.open->state) &&
            ui::button(ui_, words_.write_document,
                       {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"file-pen-line"}, .icon_only = is_narrow})) {
            submit(WriteDocument{});
        }
        ui_.stretch();
        if (is_running() && ui::button(ui_, words_.stop, {.icon = ui::Icon{"square"}})) submit(StopTurn{});
        const bool clicked = ui::button(
            ui_, words_.send, {.kind = ui::ButtonKind::primary, .icon = ui::Icon{"arrow-up"}, .disabled = !can_send()});
        if ((clicked || entered) && can_send()) send();
    }

    void send() {
        attach_typed_paths(draft_, state_.paths.paths, pending_);
        PendingAttachments sent = std::exchange(pending_, {});
        mention_ = {};
        submit(SendMessage{.content = std::exchange(draft_, {}),
                           .attachments = std::move(sent.attachments),
                           .files = std::move(sent.project_files),
                           .pictures = std::move(sent.pictures)});
    }

    void submit(CommandPayload request) {
        ctx_.submit(std::move(request));
        if (!ui_.input().touch) ui_.focus(field_.id);
    }

    const ComposerWords& words_ = ui::words<ComposerWords>();
    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    ComposerState& state_;
    SessionId session_id_;
    std::string& draft_;
    PendingAttachments& pending_;
    Mention& mention_;
    ui::FieldResult field_;
};

}  // namespace

void composer(const PaneContext& ctx, ComposerState& state) {
    carry_into_new_session(ctx.sync, state);
    Composer(ctx, state).show();
}

void closed_composer(ui::Ui& ui, const SyncState& sync, const ComposerState& state) {
    const auto& words = ui::words<ComposerWords>();
    if (sync.is_export()) return;
    if (sync.read_only && !sync.relay.projects.empty())
        ui::banner(ui, ui::Tone::neutral, sync.may_comment() ? words.commenting : words.viewing);
    const auto draft = state.drafts.find(sync.open ? sync.open->id : "");
    if (draft != state.drafts.end() && !is_blank(draft->second))
        text_to_copy(ui, words.draft_kept, draft->second, words.copy_draft);
}

}  // namespace stemma::app
