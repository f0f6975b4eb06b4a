#include "features/sign_off/standing.hpp"

#include <algorithm>

#include "comments/sign_offs.hpp"
#include "features/sign_off/sign_off.hpp"
#include "features/sign_off/words.hpp"
#include "rules/availability.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

void add_name(std::string& names, std::string_view name) {
    if (!names.empty()) names += ui::words<SignOffWords>().comma;
    names += name;
}

std::string approvers(const Document& document, bool of_this_text) {
    std::string names;
    for (const SignOffRef& each : document.sign_offs) {
        if (each.verdict == SignOffVerdict::approve && !each.is_replaced &&
            is_current_text(document, each.version_id) == of_this_text)
            add_name(names, each.author);
    }
    return names;
}

std::string awaited_reviewers(const Document& document) {
    std::string names;
    for (const ReviewRequest& request : document.review_requests) add_name(names, request.reviewer);
    return names;
}

}  // namespace

std::size_t required_approvals(const SyncState& sync) {
    return sync.ends_in_feature() ? sync.project.settings.required_approvals : 0;
}

const SignedOff& event_of(const SyncState& sync, const SignOffRef& sign_off) {
    return std::get<SignedOff>(sync.open->event(sign_off.seq).payload);
}

std::optional<Standing> standing_of(const SyncState& sync, const Document& document) {
    const auto& words = ui::words<SignOffWords>();
    const SessionState& session = sync.open->state;
    std::string requesters;
    for (const SignOffRef* request : session.change_requests(document)) add_name(requesters, request->author);
    if (!requesters.empty())
        return Standing{ui::format(words.requested_by, {requesters}), ui::Icon{"circle-x"}, ui::color::danger};

    const auto& requests = document.review_requests;
    if (const auto own = std::ranges::find(requests, sync.account.name, &ReviewRequest::reviewer);
        own != requests.end())
        return Standing{ui::format(words.asks_you, {own->asked_by}), ui::Icon{"eye"}, ui::color::accent};
    const std::size_t given = count_approvals(session, document);
    const std::size_t wanted = required_approvals(sync);
    if (const std::string names = approvers(document, true); !names.empty() && given >= wanted)
        return Standing{ui::format(words.approved_by, {names}), ui::Icon{"circle-check"}, ui::color::success};
    if (!requests.empty())
        return Standing{ui::format(words.waiting_for, {awaited_reviewers(document)}), ui::Icon{"clock"}};
    if (given < wanted) return Standing{ui::format(words.approvals, {given, wanted}), ui::Icon{"circle-dashed"}};
    if (const std::string names = approvers(document, false); !names.empty())
        return Standing{ui::format(words.approved_earlier, {names}), ui::Icon{"history"}};
    return std::nullopt;
}

bool may_finish(const SyncState& sync, const Document& document) {
    return require_no_change_request(sync.open->state, document).has_value();
}

bool may_hand_off(const SyncState& sync, const Document& document) {
    return may_finish(sync, document) && require_approvals(sync.open->state, document, required_approvals(sync));
}

void sign_off_warnings(ui::Ui& ui, const SyncState& sync, const Document& document) {
    constexpr std::size_t reason_bytes = 300;
    const auto& words = ui::words<SignOffWords>();
    const SessionState& session = sync.open->state;
    for (const SignOffRef* request : session.change_requests(document)) {
        const std::string reason = excerpt(one_line(event_of(sync, *request).text), reason_bytes);
        ui::banner(ui, ui::Tone::warning,
                   ui::format(reason.empty() ? words.blocked_by : words.blocked_saying, {request->author, reason}));
    }
    const std::size_t given = count_approvals(session, document);
    if (const std::size_t wanted = required_approvals(sync); given < wanted)
        ui::banner(ui, ui::Tone::warning, ui::format(words.needs_approvals, {given, wanted}));

    std::string open;
    const auto add = [&](const std::string& sentence) { ui::append_item(open, " ", sentence); };
    if (const auto count = std::ranges::count(document.comments, false, &Comment::is_resolved); count > 0)
        add(ui::format(count == 1 ? words.one_open : words.several_open, {count}));
    if (!document.review_requests.empty()) add(ui::format(words.not_heard, {awaited_reviewers(document)}));
    if (!open.empty()) ui::banner(ui, ui::Tone::neutral, open);
}

}  // namespace stemma::app
