#include "features/references/references.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "export/escape.hpp"
#include "references/finder.hpp"
#include "references/mending.hpp"
#include "references/status.hpp"
#include "sync/shown_text.hpp"

namespace stemma::app {
namespace {

struct ReferencesAnswer {
    std::vector<ResolvedReference> references;
    std::optional<std::string> base;
    bool is_about_code = false;

    void fields(this auto& self, auto& field) {
        field("references", self.references, required);
        field("base", self.base);
        field("is_about_code", self.is_about_code);
    }
};

void take_answer(ReferencesState& state, const ArtifactId& artifact_id, ReferencesAnswer answer) {
    KnownReferences& known = state.documents[artifact_id];
    known.by_claim.clear();
    if (!answer.is_about_code) answer.references.clear();
    for (ResolvedReference& each : answer.references) known.by_claim.emplace(claim_key(each), std::move(each));
    known.base = std::move(answer.base);
    auto& opened = state.opened;
    if (!opened || opened->artifact_id != artifact_id) return;
    const auto fresh = known.by_claim.find(claim_key(opened->reference));
    if (fresh == known.by_claim.end()) return;
    const Reference written = opened->reference;
    opened->reference = fresh->second;
    static_cast<Reference&>(opened->reference) = written;
    opened->base = known.base.value_or("");
}

// After a failure the last answer stands, until there is a new claim or a new epoch.
void ask(ReferencesState& state, UpdateContext& ctx, const AskReferences& wanted) {
    KnownReferences& known = state.documents[wanted.artifact_id];
    if (!ctx.sync.open || !known.request_id.empty()) return;
    known.request_id = ctx.new_id();
    known.asked = wanted.claims;
    known.asked_in = state.epoch;
    const std::string path = session_route(ctx.sync.open->id, "/references/" + wanted.artifact_id);
    ctx.fetch(wanted.body ? HttpRequest{"POST", path, {{"body", *wanted.body}}} : HttpRequest{"GET", path},
              [artifact_id = wanted.artifact_id, id = known.request_id](ReferencesState& state, UpdateContext&,
                                                                        const HttpResponse& response) {
                  KnownReferences& known = state.documents[artifact_id];
                  if (known.request_id != id) return;
                  known.request_id.clear();
                  ++known.revision;
                  if (auto answer = read_fields<ReferencesAnswer>(body_of(response)))
                      take_answer(state, artifact_id, std::move(*answer));
              });
}

void load_code(OpenedReference& opened, UpdateContext& ctx, std::uint64_t epoch) {
    const auto query = opened.query();
    if (!query) return;
    const auto& asked = opened.asked;
    if (!asked || asked->target.path != query->target.path || asked->commit != query->commit) opened.page.reset();
    const bool keeps_place = asked == query;
    opened.asked = query;
    opened.asked_in = epoch;
    const std::string rest =
        fmt::format("/code?path={}&line={}&commit={}&since={}", percent_encode(query->target.path, "/._-"),
                    query->target.line, percent_encode(query->commit, ""), percent_encode(query->since, ""));
    ctx.fetch({"GET", session_route(opened.session_id, rest)},
              [query = *query, keeps_place](ReferencesState& state, UpdateContext&, const HttpResponse& response) {
                  auto& opened = state.opened;
                  if (!opened || opened->asked != query) return;
                  const bool has_page = opened->page && opened->page->has_value();
                  if (is_transient_failure(response) && has_page && keeps_place) return;
                  const Result<CodePage> page =
                      succeeded(response) ? read_fields<CodePage>(body_of(response)) : refusal_in(response);
                  opened->page = page;
                  if (page) opened->lines.assign(*page, query.target, keeps_place && has_page);
              });
}

std::vector<ResolvedReference> references_in(ReferencesState& state, const Document& document, const Content& text) {
    return with_answers(find_references(text.body, document.path).references, state.documents[document.id]);
}

void open_reference(ReferencesState& state, UpdateContext& ctx, const OpenReference& open) {
    if (!ctx.sync.open || ctx.sync.open->id != open.session_id) ctx.dispatch(OpenSessionById{open.session_id});
    ctx.dispatch(ShowDocument{open.artifact_id});
    state.opened = {open.session_id, open.artifact_id, open.reference, open.base, !open.reveals, open.opener};
    ++state.epoch;  // Its lines may have moved since the last answer.
}

void open_wrong(ReferencesState& state, UpdateContext& ctx, const OpenWrongReference& open) {
    const Document* document = ctx.sync.open ? ctx.sync.open->state.find_document(open.artifact_id) : nullptr;
    if (document == nullptr) return;
    std::vector<ResolvedReference> wrong = references_in(state, *document, shown_text(ctx.sync, *document));
    std::erase_if(wrong, std::not_fn(looks_wrong));
    if (wrong.empty()) return;
    const auto next = std::ranges::find_if(wrong, [&](const ResolvedReference& each) {
        return !state.opened || each.place.begin > state.opened->reference.place.begin;
    });
    open_reference(state, ctx,
                   {ctx.sync.open->id, document->id, next == wrong.end() ? wrong.front() : *next,
                    state.documents[document->id].base.value_or(""), true, open.opener});
}

void mend_opened(ReferencesState& state, UpdateContext& ctx) {
    const auto opened = std::exchange(state.opened, std::nullopt);
    const Document* document =
        opened && ctx.sync.open ? ctx.sync.open->state.find_document(opened->artifact_id) : nullptr;
    if (!opened || document == nullptr) return;
    const Content text = shown_text(ctx.sync, *document);
    const std::vector<ResolvedReference> references = references_in(state, *document, text);
    const ResolvedReference* wrong = nearest_like(references, opened->reference);
    const auto mended = wrong == nullptr ? std::nullopt : mended_text(*wrong);
    if (!mended) return;
    Content typed = text;
    typed.body.replace(wrong->place.begin, wrong->place.end - wrong->place.begin, *mended);
    ctx.dispatch(TypeInto{document->id, shown_version(ctx.sync, *document), text, std::move(typed)});
    ctx.dispatch(EndEditSession{});
}

}  // namespace

std::optional<CodeQuery> OpenedReference::query() const {
    const std::string& since = reference.was_at.empty() ? base : reference.was_at;
    if (!trail.empty()) return CodeQuery{{trail.back()}, "", since};
    if (!reference.targets.empty())
        return CodeQuery{reference.targets[std::min(target, reference.targets.size() - 1)], "", since};
    if (!reference.was || reference.was_at.empty() || reference.was->path.ends_with('/')) return std::nullopt;
    return CodeQuery{*reference.was, reference.was_at};
}

std::vector<ResolvedReference> with_answers(const std::vector<Reference>& written, const KnownReferences& known) {
    std::vector<ResolvedReference> references;
    for (const Reference& each : written) {
        const auto answer = known.by_claim.find(claim_key(each));
        if (answer == known.by_claim.end()) continue;
        ResolvedReference resolved = answer->second;
        static_cast<Reference&>(resolved) = each;
        if (resolved.status != ReferenceStatus::absent || (!each.is_excused && !each.is_tentative))
            references.push_back(std::move(resolved));
    }
    return references;
}

const ResolvedReference* nearest_like(const std::vector<ResolvedReference>& references, const Reference& wanted) {
    const auto distance = [&](const Reference& other) {
        return std::max(other.place.begin, wanted.place.begin) - std::min(other.place.begin, wanted.place.begin);
    };
    const ResolvedReference* nearest = nullptr;
    for (const ResolvedReference& each : references) {
        const bool is_like = each.text == wanted.text && claim_key(each) == claim_key(wanted);
        if (is_like && (nearest == nullptr || distance(each) < distance(*nearest))) nearest = &each;
    }
    return nearest;
}

bool shows_code(const SyncState& sync, const ReferencesState& state) {
    return state.opened && sync.may_edit() && state.opened->query();
}

void update(ReferencesState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const AskReferences& wanted) { ask(state, ctx, wanted); });
    action.on([&](const OpenReference& open) { open_reference(state, ctx, open); });
    action.on([&](const OpenWrongReference& open) { open_wrong(state, ctx, open); });
    action.on([&](const CloseReference&) { state.opened.reset(); });
    action.on([&](const MendReference&) { mend_opened(state, ctx); });
    action.on([&](const LoadCode&) {
        if (state.opened) load_code(*state.opened, ctx, state.epoch);
    });
    action.on([&](const SessionChanged&) { state = {}; });
    action.on([&](const EventConfirmed& event) {
        if (std::holds_alternative<GateChanged>(event.payload) ||
            std::holds_alternative<SessionCompleted>(event.payload))
            ++state.epoch;
    });
    // `Reconnect` also comes when the window gets focus, as it does after a change in another program.
    if (action.is<Reconnect, SocketOpened>()) ++state.epoch;
    // The code stands where the conversation does.
    if (action.is<ShowPane, ShowTab, ShowDocument, ShowLineage, ShowMessage, UiRequest, ToggleSidePane, GoTo>())
        state.opened.reset();
}

}  // namespace stemma::app
