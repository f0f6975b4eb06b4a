// The two answers to a change in what a document rests on.

#include <algorithm>

#include <fmt/format.h>

#include "foundations/foundations.hpp"
#include "lineage/context.hpp"
#include "rules/rules.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

constexpr std::size_t max_seen_at_once = 5000;
constexpr std::size_t max_told_change_bytes = 6000;
constexpr std::size_t max_told_changes_bytes = 24'000;

std::string tell_change(const DecideContext& ctx, const Foundation& changed) {
    const auto [before, now] = texts_of(changed, ctx.state, ctx.context.log);
    const auto part = [](std::string_view tag, std::string_view text) {
        return tagged(tag, whole_characters(text, max_told_change_bytes));
    };
    switch (changed.change) {
        case Foundation::Change::hidden:
            return "The author has set this card aside, so it no longer holds:\n" + part("card", before);
        case Foundation::Change::removed: return "This decision was taken back:\n" + part("decision", before);
        case Foundation::Change::superseded:
            return "This decision was superseded:\n" + part("decision", before) + part("reason", changed.reason) +
                   part("in_its_place", now);
        case Foundation::Change::edited:
        case Foundation::Change::none: break;
    }
    if (changed.kind != Foundation::Kind::card)
        return "A decision was changed:\n" + part("before", before) + part("now", now);
    return fmt::format("The card \"{}\" was changed:\n", one_line(changed.label)) +
           part("difference", describe_difference(before, now));
}

Result<> check_seen(const DecideContext& ctx, const std::vector<FoundationState>& seen) {
    constexpr std::size_t room_for_a_kind_or_an_id = 600;
    const auto is_valid = [&](const FoundationState& each) {
        if (const Idea* card = ctx.state.find_idea(ArtifactId(each.id)))
            return card->graph.find(each.version_id) != nullptr && each.text.empty();
        return each.version_id.empty() &&
               each.id.size() + each.text.size() <= ctx.context.limits.decision_bytes + room_for_a_kind_or_an_id;
    };
    if (seen.size() <= max_seen_at_once && std::ranges::all_of(seen, is_valid)) return {};
    return refuse(ErrorCode::invalid_field,
                  "`seen` must hold the `now` of some of the document's `changed_foundations`.");
}

}  // namespace

// Also in a session that has ended, since its cards can still be edited by hand.
Result<EventPayloads> decide(const DecideContext& ctx, const ConfirmDocument& confirm) {
    const Document* document = ctx.state.find_document(confirm.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    DocumentConfirmed confirmed{document->id};
    if (confirm.seen) {
        if (const auto valid = check_seen(ctx, *confirm.seen); !valid) return propagate(valid);
        confirmed.seen = *confirm.seen;
    } else {
        for (Foundation& each : FoundationFinder().changed(ctx.state, *document, ctx.context.log, confirm.lapsed))
            confirmed.seen.push_back(std::move(each.now));
    }
    return confirmed.seen.empty() ? EventPayloads{} : EventPayloads{std::move(confirmed)};
}

// What does not fit in one request stays due, for the next.
Result<EventPayloads> decide(const DecideContext& ctx, const UpdateDocument& update) {
    const Document* document = ctx.state.find_document(update.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    std::vector<Foundation> changes = FoundationFinder().changed(ctx.state, *document, ctx.context.log, update.lapsed);
    if (std::ranges::any_of(changes, &Foundation::is_firm))
        std::erase_if(changes, [](const Foundation& each) { return !each.is_firm; });
    if (changes.empty()) return refuse(ErrorCode::up_to_date);

    std::string told =
        "The text was written before the changes below. Change only the words that they make untrue, wherever those "
        "stand, and leave everything else exactly as it is.\n";
    DocumentConfirmed confirmed{document->id};
    for (const Foundation& each : changes) {
        if (told.size() > max_told_changes_bytes) break;
        told.append("\n").append(tell_change(ctx, each));
        confirmed.seen.push_back(each.now);
    }
    const AiEdit edit{.artifact_ids = {document->id},
                      .requirements = is_blank(update.requirements) ? "Bring the text in line with what has changed."
                                                                    : update.requirements};
    return start_edits(ctx, edit, told).transform([&](EventPayloads payloads) {
        confirmed.update_id = VersionId(std::get<TaskStarted>(payloads.front()).task.id);
        payloads.emplace_back(std::move(confirmed));
        return payloads;
    });
}

}  // namespace stemma::rules
