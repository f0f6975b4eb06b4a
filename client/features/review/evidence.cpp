#include "features/review/evidence.hpp"

#include <algorithm>
#include <ranges>

#include "features/references/references.hpp"
#include "features/review/words.hpp"
#include "gate/location.hpp"
#include "gate/reference_findings.hpp"
#include "sync/sync_actions.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t max_listed_names = 8;

/// Less the indentation that all its lines share, which would take the room of a narrow margin.
std::string unindented(std::string_view quote) {
    const std::vector<std::string_view> lines = split_lines(quote);
    std::size_t shared = std::string_view::npos;
    for (const std::string_view line : lines) shared = std::min(shared, line.find_first_not_of(" \t"));
    std::string text;
    for (const std::string_view line : lines)
        text.append(text.empty() ? "" : "\n").append(line.substr(std::min(shared, line.size())));
    return text;
}

std::string step_of(const ReviewProgress& progress) {
    const auto& words = ui::words<EvidenceWords>();
    switch (progress.step) {
        case ReviewProgress::Step::resolving: return std::string(words.resolving);
        case ReviewProgress::Step::searching: return ui::format(words.searching, {progress.subject});
        case ReviewProgress::Step::reading:
            return progress.subject.empty() ? std::string(words.looking)
                                            : ui::format(words.reading, {progress.subject});
        case ReviewProgress::Step::judging: break;
    }
    return {};
}

void quote_card(ui::Ui& ui, const Evidence& evidence, bool is_code, const ui::BodyRef& source) {
    ui::card(ui, {.padding = ui::space::sm, .gap = 2, .radius = ui::radius::control}, [&] {
        ui.row({.gap = ui::space::xs}, [&] {
            ui.stretch(source);
            if (!evidence.verified)
                ui::badge(ui, ui::words<EvidenceWords>().unverified, ui::Tone::warning, ui::Icon{"triangle-alert"});
        });
        if (is_blank(evidence.quote)) return;
        ui::text(ui, unindented(evidence.quote),
                 {.style = is_code ? ui::type::code : ui::type::small,
                  .color = evidence.verified ? ui::color::text : ui::color::muted});
    });
}

void source_link(const PaneContext& ctx, const Evidence& evidence, const Artifact& source, std::string_view label) {
    constexpr std::size_t max_bytes = 120;
    const bool is_card = ctx.sync.open->state.find_idea(source.id) != nullptr;
    if (!ui::button(ctx.ui, excerpt(label, max_bytes),
                    {.kind = ui::ButtonKind::ghost,
                     .icon = is_card ? ui::Icon{"lightbulb"} : ui::Icon{"locate-fixed"},
                     .small = true}))
        return;
    if (is_card) {
        ctx.actions.push_back(ShowIdea{source.id});
        return;
    }
    ctx.actions.push_back(ShowDocument{source.id});
    if (evidence.verified) ctx.actions.push_back(ShowLocation{location_of(evidence)});
}

void code_link(const PaneContext& ctx, const Evidence& evidence, std::size_t line, const Document& reviewed) {
    const std::string place = evidence.path + ':' + std::to_string(line);
    if (!ui::button(ctx.ui, place, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"file-code"}, .small = true}))
        return;
    ResolvedReference reference{{.text = place, .path = evidence.path}, ReferenceStatus::found};
    reference.targets.push_back({evidence.path, line, line + split_lines(trim(evidence.quote)).size() - 1});
    ctx.actions.push_back(OpenReference{ctx.sync.open->id, reviewed.id, std::move(reference)});
}

std::string story_checked(const StoryCheck& checked) {
    const auto& words = ui::words<EvidenceWords>();
    const std::size_t count = checked.cards.size();
    const std::string cards = ui::format(count == 1 ? words.one_card : words.cards, {count});
    const std::string chapters =
        ui::format(checked.chapters == 1 ? words.one_chapter : words.chapters, {checked.chapters});
    if (count == 0 && checked.chapters == 0) return std::string(words.by_itself);
    if (count > 0 && checked.chapters > 0) return ui::format(words.against_both, {cards, chapters});
    return ui::format(words.against_one, {count > 0 ? cards : chapters});
}

}  // namespace

void quoted_evidence(ui::Ui& ui, const Evidence& evidence, std::string_view source) {
    const std::string place = evidence.line ? evidence.path + ':' + std::to_string(*evidence.line) : evidence.path;
    quote_card(ui, evidence, source.empty(), [&] { ui::text(ui, source.empty() ? place : source, ui::caption_text); });
}

void finding_evidence(const PaneContext& ctx, const Evidence& evidence, const Document& reviewed) {
    const bool is_story = reviewed.type == DocType::chapter || !ctx.sync.ends_in_feature();
    const bool opens_code = !is_story && evidence.verified && ctx.sync.may_edit() && !ctx.sync.open->state.is_example;
    if (const auto line = evidence.line; !evidence.origin && line && opens_code)
        return quote_card(ctx.ui, evidence, true, [&] { code_link(ctx, evidence, *line, reviewed); });
    if (!evidence.origin) return quoted_evidence(ctx.ui, evidence, is_story ? evidence.path : "");
    const auto& words = ui::words<EvidenceWords>();
    const SessionState& session = ctx.sync.open->state;
    const ArtifactId id(evidence.origin->id);
    const bool is_own = evidence.origin->kind == EvidenceOrigin::Kind::document;
    const Artifact* source = is_own ? &reviewed : session.find_artifact(id);
    const Idea* card = session.find_idea(id);
    const Phrase own = reviewed.type == DocType::chapter ? words.this_chapter : words.this_text;
    quote_card(ctx.ui, evidence, false, [&] {
        if (source != nullptr && (card == nullptr || !card->hidden))
            return source_link(ctx, evidence, *source, is_own ? own : ui::title_or_untitled(source->title()));
        const bool is_decision = evidence.origin->kind == EvidenceOrigin::Kind::decision;
        const Phrase label = evidence.path.empty() ? words.own_decision : words.decision_from;
        ui::text(ctx.ui, is_decision ? ui::format(label, {evidence.path}) : evidence.path, ui::caption_text);
    });
}

std::string changed_sources(const SessionState& session, const Gate& gate) {
    std::vector<std::string> cards;
    std::vector<std::string> chapters;
    for (const ArtifactId& id : gate.changed_sources) {
        (session.find_idea(id) != nullptr ? cards : chapters)
            .emplace_back(ui::title_or_untitled(session.find_artifact(id)->title()));
    }
    const auto& words = ui::words<EvidenceWords>();
    if (!cards.empty())
        return ui::format(cards.size() == 1 ? words.card_changed : words.cards_changed, {name_list(cards)});
    return chapters.empty() ? "" : ui::format(words.chapters_changed, {name_list(chapters)});
}

std::string what_was_checked(const SyncState& sync, const Gate& gate) {
    const auto& words = ui::words<EvidenceWords>();
    if (gate.state == GateState::unreviewed || gate.state == GateState::reviewing) return {};
    if (gate.story) return story_checked(*gate.story);
    if (!gate.checked || gate.checked->is_empty()) {
        // A story has no code to check, and an exported page may just not have been told.
        const bool says_nothing = !gate.checked && (sync.is_export() || !sync.ends_in_feature());
        return says_nothing ? "" : std::string(words.not_checked);
    }
    const auto [all, wrong, doubtful] = count_references(*gate.checked);
    std::string counts = ui::format(all == 1 ? words.one_reference : words.references, {all});
    if (wrong > 0) counts = ui::format(words.wrong, {counts, wrong});
    if (doubtful > 0) counts = ui::format(words.doubtful, {counts, doubtful});
    if (const std::size_t passed = count_let_pass(*gate.checked); passed > 0)
        counts = ui::format(words.let_pass, {counts, passed});
    std::string against = gate.checked->commit.empty() ? std::string(words.files) : short_commit(gate.checked->commit);
    if (gate.checked->is_dirty) against = ui::format(words.dirty, {against});
    return ui::format(gate.failure.empty() ? words.reviewed_against : words.only_references, {against, counts});
}

std::string name_list(const std::vector<std::string>& names) {
    const auto& words = ui::words<EvidenceWords>();
    std::string list;
    for (const std::string& name : names | std::views::take(max_listed_names)) ui::append_item(list, words.comma, name);
    return names.size() > max_listed_names ? ui::format(words.and_more, {list, names.size() - max_listed_names}) : list;
}

void files_read(ui::Ui& ui, const std::vector<std::string>& files) {
    // An exported page knows only how many there were.
    if (files.empty() || files.front().empty()) return;
    ui::text(ui, ui::format(ui::words<EvidenceWords>().read, {name_list(files)}), ui::caption_text);
}

void review_progress(ui::Ui& ui, const SyncState& sync, const RunningJudge& judge, Actions& actions,
                     const ui::BodyRef& controls) {
    ui.column({.gap = ui::space::xs}, [&] {
        ui::spinner(ui, judge.label);
        ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
            if (sync.may_edit() && ui::button(ui, judge.stop, {.icon = ui::Icon{"square"}}))
                actions.push_back(
                    Submit{StopTurn{.task_id = TaskId(std::string_view(judge.job_id))}, judge.session_id});
            if (controls) controls();
        });
        if (!sync.open || !sync.open->review_progress.contains(judge.job_id)) return;
        const ReviewProgress& progress = sync.open->review_progress.at(judge.job_id);
        if (const std::string step = step_of(progress); !step.empty()) ui::text(ui, step, ui::muted_line);
        files_read(ui, progress.files);
    });
}

}  // namespace stemma::app
