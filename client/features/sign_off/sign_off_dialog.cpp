#include <algorithm>
#include <utility>

#include "comments/sign_offs.hpp"
#include "features/editing/requests.hpp"
#include "features/sign_off/sign_off.hpp"
#include "features/sign_off/standing.hpp"
#include "features/sign_off/words.hpp"
#include "rules/availability.hpp"

namespace stemma::app {
namespace {

class SignOffDialog {
public:
    SignOffDialog(const ReviewContext& ctx, SignOffState& state) : ctx_(ctx), state_(state) {}

    void show() {
        if (state_.override_sent.follow(sync_, ctx_.actions)) {
            reason().clear();
            state_.overriding = 0;
        }
        const bool dismissed = ui::dialog(ui_, words_.sign_offs, {.width = 520}, [&] {
            ui::problem_banner(ui_, sync_.notice);
            sign_offs();
            if (const std::size_t wanted = required_approvals(sync_); wanted > 0) {
                ui::text(ui_, ui::format(words_.approvals, {count_approvals(ctx_.session(), document_), wanted}),
                         ui::muted_text);
            }
            reviewers();
        });
        if (dismissed) state_ = {};
    }

private:
    std::string& reason() { return form_draft(ctx_.drafts, document_.id, "override"); }

    void sign_offs() {
        bool has_any = false;
        const auto add = [&](const SignOffRef& each) {
            has_any = true;
            ui::region(ui_, std::to_string(each.seq), {.role = "group", .name = headline(each)}, [&] { row(each); });
        };
        for (const SignOffRef* request : ctx_.session().change_requests(document_)) add(*request);
        for (const SignOffRef& each : document_.sign_offs) {
            if (!each.is_replaced && !each.blocks() && each.verdict != SignOffVerdict::withdraw) add(each);
        }
        if (!has_any) ui::text(ui_, words_.nobody, ui::muted_text);
    }

    [[nodiscard]] std::string headline(const SignOffRef& sign_off) const {
        const Document* subject = ctx_.session().find_document(event_of(sync_, sign_off).artifact_id);
        if (subject != &document_) return ui::format(words_.requested_elsewhere, {sign_off.author, subject->title()});
        return ui::format(sign_off.verdict == SignOffVerdict::approve ? words_.approved_version : words_.requested_on,
                          {sign_off.author, document_.graph.index_of(sign_off.version_id) + 1});
    }

    void row(const SignOffRef& sign_off) {
        const bool approves = sign_off.verdict == SignOffVerdict::approve;
        const bool stands = approves ? is_current_text(document_, sign_off.version_id) : sign_off.blocks();
        const ui::Color color = !stands ? ui::color::muted : approves ? ui::color::success : ui::color::danger;
        ui_.row({.top = true}, [&] {
            ui::icon(ui_, approves ? ui::Icon{"circle-check"} : ui::Icon{"circle-x"}, color);
            ui_.stretch([&] { details(sign_off, approves, stands); }, {.gap = ui::space::xs});
        });
    }

    void details(const SignOffRef& sign_off, bool approves, bool stands) {
        ui::text(ui_, headline(sign_off), {.style = ui::type::control});
        if (const std::string& text = event_of(sync_, sign_off).text; !text.empty()) ui::text(ui_, text);
        const bool counts = !sign_off.is_imported && is_independent(ctx_.session(), document_, sign_off.author);
        if (approves && !stands) ui::text(ui_, words_.is_outdated, ui::muted_text);
        if (approves && stands && !counts && required_approvals(sync_) > 0)
            ui::text(ui_, words_.does_not_count, ui::muted_text);
        if (sign_off.override_seq != 0) {
            const Event& event = sync_.open->event(sign_off.override_seq);
            const std::string& why = std::get<RequestOverridden>(event.payload).reason;
            ui::text(ui_, ui::format(words_.overridden, {event.actor.name, why}), ui::muted_text);
        }
        if (account_in(sign_off.author) != sync_.account.name && may_override(ctx_.session(), sign_off, sync_.role()))
            override_form(sign_off);
    }

    void override_form(const SignOffRef& request) {
        if (state_.overriding != request.seq) {
            if (ui::button(ui_, words_.override_request)) state_.overriding = request.seq;
            return;
        }
        const FormResult result = request_form(ui_,
                                               {.field = words_.override_reason,
                                                .submit = words_.override_for_good,
                                                .scope = words_.override_means,
                                                .problem = state_.override_sent.problem()},
                                               reason());
        if (result == FormResult::cancelled) state_.overriding = 0;
        if (result != FormResult::submitted) return;
        state_.override_sent.send(
            OverrideRequest{
                .artifact_id = event_of(sync_, request).artifact_id, .requester = request.author, .reason = reason()},
            ctx_.actions);
    }

    /// As it will be once the relay has had what is waiting.
    [[nodiscard]] bool is_asked(const std::string& name) const {
        bool asked = std::ranges::contains(document_.review_requests, name, &ReviewRequest::reviewer);
        for (const Outgoing& outgoing : sync_.outbox) {
            const auto* request = std::get_if<RequestReview>(&outgoing.command.request);
            if (request != nullptr && !outgoing.is_refused() && request->artifact_id == document_.id &&
                std::ranges::contains(request->reviewers, name))
                asked = !request->cancel;
        }
        return asked;
    }

    void reviewers() {
        if (sync_.is_closed()) return;
        std::vector<std::string> names = sync_.audience_of(sync_.open->id);
        if (const auto viewers = sync_.relay.viewers.find(sync_.project.id); viewers != sync_.relay.viewers.end())
            std::erase_if(names, [&](const std::string& name) { return std::ranges::contains(viewers->second, name); });
        // A request to someone who has left can still be taken back.
        for (const ReviewRequest& request : document_.review_requests) {
            if (!std::ranges::contains(names, request.reviewer)) names.push_back(request.reviewer);
        }
        std::erase(names, sync_.account.name);
        if (names.empty()) return;
        ui::group(ui_, words_.reviewers, [&] {
            ui::heading(ui_, words_.reviewers, 3);
            for (const std::string& name : names) {
                if (const bool asked = is_asked(name); ui::checkbox(ui_, name, asked))
                    ctx_.submit(RequestReview{.artifact_id = document_.id, .reviewers = {name}, .cancel = asked});
            }
        });
    }

    const ReviewContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SyncState& sync_ = ctx_.sync;
    const Document& document_ = ctx_.document;
    SignOffState& state_;
    const SignOffWords& words_ = ui::words<SignOffWords>();
};

}  // namespace

void sign_off_dialog(const ReviewContext& ctx, SignOffState& state) {
    if (state.shows_details) SignOffDialog(ctx, state).show();
}

}  // namespace stemma::app
