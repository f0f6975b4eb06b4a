#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <utility>

#include "base/sort.hpp"
#include "features/references/explanation.hpp"
#include "features/review/evidence.hpp"
#include "features/review/review.hpp"
#include "features/review/words.hpp"
#include "gate/location.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

const ReviewWords& words() { return ui::words<ReviewWords>(); }

void gate_badge(ui::Ui& ui, GateState state) {
    const Phrase label = words().gate_states.at(std::to_underlying(state));
    switch (state) {
        case GateState::unreviewed: return ui::badge(ui, label);
        case GateState::reviewing: return ui::badge(ui, label, ui::Tone::accent);
        case GateState::blocked: return ui::badge(ui, label, ui::Tone::danger, ui::Icon{"octagon-alert"});
        case GateState::passed: return ui::badge(ui, label, ui::Tone::success, ui::Icon{"check"});
        case GateState::skipped:
        case GateState::unavailable: return ui::badge(ui, label, ui::Tone::warning, ui::Icon{"triangle-alert"});
    }
}

/// Empty for none. A dismissed blocker does not count.
std::string count_of(const Gate& gate, Severity severity) {
    const auto count = std::ranges::count_if(
        gate.issues, [&](const Issue& issue) { return issue.severity == severity && issue.dismissal.empty(); });
    if (count == 0) return {};
    return ui::format((count == 1 ? words().one : words().several).at(std::to_underlying(severity)), {count});
}

/// Whether the issues are a verdict that was given with earlier findings in hand.
bool is_second_verdict(const Gate& gate) { return is_verdict(gate) && gate.failure.empty() && !gate.earlier.empty(); }

void location_link(const ReviewContext& ctx, const Issue& issue) {
    constexpr std::size_t max_bytes = 200;
    std::string_view place = issue.location;
    if (is_blank(place)) return;
    const bool is_line = issue.source != FindingSource::model && skip_prefix(place, {"Line "});
    if (!ui::button(ctx.ui, is_line ? ui::format(words().line, {place}) : excerpt(place, max_bytes),
                    {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"locate-fixed"}}))
        return;
    ctx.actions.push_back(ShowDocument{ctx.document.id});
    ctx.actions.push_back(ShowLocation{issue.location});
}

void issue_heading(const ReviewContext& ctx, const Issue& issue, bool is_second, bool is_at_place) {
    constexpr std::array tones{ui::Tone::danger, ui::Tone::warning, ui::Tone::neutral};
    ui::Ui& ui = ctx.ui;
    const auto severity = std::to_underlying(issue.severity);
    ui.row({.gap = ui::space::xs}, [&] {
        if (issue.dismissal.empty()) {
            ui::badge(ui, words().severities.at(severity), tones.at(severity));
            if (!issue.found_in.empty()) ui::badge(ui, words().not_known_fixed);
            if (is_second) ui::badge(ui, issue.remains ? words().remains : words().is_new, ui::Tone::accent);
        } else {
            ui::badge(ui, words().dismissed);
        }
        if (!is_at_place && own_quote(issue) == nullptr) ui.stretch([&] { location_link(ctx, issue); });
    });
}

void evidence_and_dismissal(const ReviewContext& ctx, const Issue& issue, bool is_at_place) {
    ui::Ui& ui = ctx.ui;
    for (const Evidence& evidence : issue.evidence) {
        if (is_at_place && &evidence == own_quote(issue)) continue;  // It is underlined beside the note.
        ui::gap(ui, 2);
        finding_evidence(ctx, evidence, ctx.document);
    }
    if (!issue.dismissal.empty()) ui::text(ui, ui::format(words().dismissed_because, {issue.dismissal}));
}

/// The gravest first, and dismissed blockers last.
std::vector<std::size_t> order_of(const std::vector<Issue>& issues) {
    std::vector<std::size_t> order(issues.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    sort_by(order,
            [&](std::size_t index) { return std::pair{!issues[index].dismissal.empty(), issues[index].severity}; });
    return order;
}

std::string progress_of(const Gate& gate) {
    const auto remaining = static_cast<std::size_t>(std::ranges::count_if(gate.issues, &Issue::remains));
    return ui::format(words().progress, {gate.fixed.size(), remaining, gate.issues.size() - remaining});
}

bool is_being_edited(const ReviewContext& ctx) {
    return std::ranges::any_of(ctx.session().tasks, [&](const TaskState& running) {
        return running.task.kind == TaskKind::edit && running.task.inputs.front().artifact_id == ctx.document.id;
    });
}

}  // namespace

std::string description_of(const Document& document, const Issue& issue) {
    if (language() == Language::english) return issue.description;
    if (issue.description == words().no_reason.english()) return std::string(words().no_reason);
    if (issue.source == FindingSource::model) return issue.description;
    for (const Gate& gate : document.gates | std::views::values) {
        if (!gate.checked) continue;
        for (const ResolvedReference& each : gate.checked->references) {
            if (each.text != issue.reference) continue;
            if (auto told = retell_finding(each, issue.description)) return std::move(*told);
        }
    }
    return retell_finding(issue.description).value_or(issue.description);
}

void document_heading(const ReviewContext& ctx, const ui::BodyRef& controls, const ui::BodyRef& beside_badge) {
    constexpr float width_for_path_and_controls = 360;
    ui::Ui& ui = ctx.ui;
    const bool has_path = (ctx.document.type != DocType::plan || !ctx.document.file.deferred) &&
                          (!controls || !ui.input().touch || ui.available_width() >= width_for_path_and_controls);
    ui.row({.top = has_path}, [&] {
        ui.stretch(
            [&] {
                ui::text(ui, ctx.document.title(), {.style = ui::type::body.with_weight(600)});
                if (has_path) ui::text(ui, ctx.document.path, ui::muted_text);
            },
            {.gap = 2});
        if (controls) controls();
    });
    ui.row({.wraps = true}, [&] {
        gate_badge(ui, ctx.gate().state);
        if (unreviewed_edit_on_disk(ctx) != nullptr)
            ui::badge(ui, ui::words<FileWords>().changed, ui::Tone::neutral, ui::Icon{"hard-drive"});
        if (beside_badge) beside_badge();
    });
    if (const std::string checked = what_was_checked(ctx.sync, ctx.gate()); !checked.empty())
        ui::text(ui, checked, ui::caption_text);
    if (const Gate gate = ctx.gate(); gate.state == GateState::blocked && !gate.changed_sources.empty())
        ui::text(ui, changed_sources(ctx.session(), gate), ui::caption_text);
}

void findings(const ReviewContext& ctx, markdown::Reader& reader, const Gate& gate, const FindingsOptions& options) {
    ui::Ui& ui = ctx.ui;
    const bool is_second = is_second_verdict(gate);
    const auto prose = [&](std::size_t place, const std::string& text, ui::Color ink) {
        reader.prose(ui, {.key = "finding " + text,
                          .source = {.text = text},
                          .part = options.first_part + place,
                          .scale = markdown::Scale::small,
                          .color = ink});
    };
    const auto finding = [&](const Issue& issue, const ui::BodyRef& body) {
        constexpr std::size_t name_bytes = 80;
        const std::string name = excerpt(description_of(ctx.document, issue), name_bytes);
        ui::card(ui, {.name = name, .fill = ui::color::panel, .border = std::nullopt, .padding = 0, .gap = 2}, body);
    };
    ui.column({.gap = ui::space::md}, [&] {
        std::size_t place = 0;
        if (!options.only && !gate.summary.empty()) prose(place, gate.summary, ui::color::text);
        if (!options.only && is_second) ui::text(ui, progress_of(gate), ui::muted_text);
        for (const std::size_t index : order_of(gate.issues)) {
            if (options.only.value_or(index) != index || std::ranges::contains(options.left_out, index)) continue;
            const Issue& issue = gate.issues[index];
            ++place;
            finding(issue, [&] {
                issue_heading(ctx, issue, is_second, options.only.has_value());
                prose(place, description_of(ctx.document, issue),
                      issue.dismissal.empty() ? ui::color::text : ui::color::muted);
                evidence_and_dismissal(ctx, issue, options.only.has_value());
                if (options.controls) options.controls(index);
            });
        }
        if (!is_second || options.only) return;
        for (const Issue& issue : gate.fixed) {
            ++place;
            finding(issue, [&] {
                ui.row({.top = true}, [&] {
                    ui::badge(ui, words().fixed, ui::Tone::success, ui::Icon{"check"});
                    ui.stretch([&] { prose(place, description_of(ctx.document, issue), ui::color::muted); });
                });
            });
        }
    });
}

bool has_findings(const Gate& gate) { return !gate.issues.empty() || !gate.summary.empty() || is_second_verdict(gate); }

std::string count_findings(const Gate& gate) {
    std::string counts;
    for (const Severity severity : {Severity::blocker, Severity::warning, Severity::note})
        ui::append_item(counts, words().separator, count_of(gate, severity));
    return counts;
}

bool review_warning(const ReviewContext& ctx, markdown::Reader& reader, std::size_t part) {
    const Gate gate = ctx.gate();
    if (gate.state == GateState::skipped) {
        const std::string blockers = count_of(gate, Severity::blocker);
        bool asked = false;
        ui::banner(ctx.ui, ui::Tone::warning,
                   ui::format(blockers.empty() ? words().skipped : words().skipped_past, {blockers}), [&] {
                       if (!ctx.sync.is_closed()) asked |= ctx.press(words().review_after_all);
                   });
        return asked;
    }
    if (gate.failure.empty()) return false;
    bool retried = false;
    const std::string_view why =
        gate.failure == review_was_stopped ? std::string_view(ui::words<EvidenceWords>().stopped) : gate.failure;
    const bool is_blocked = gate.state == GateState::blocked;
    ui::banner(ctx.ui, ui::Tone::warning, ui::format(is_blocked ? words().still_blocked : words().not_reviewed, {why}),
               [&] {
                   if (is_open(gate) && !ctx.sync.is_closed()) retried |= ctx.press(words().retry);
               });
    if (!gate.raw_reply.empty()) {
        reader.prose(ctx.ui, {.key = gate.review_id + " raw",
                              .source = {gate.raw_reply, markdown::Syntax::code},
                              .part = part,
                              .code_label = words().raw_reply});
    }
    return retried;
}

void running_review(const ReviewContext& ctx, const ui::BodyRef& controls) {
    review_progress(ctx.ui, ctx.sync, {ctx.gate().review_id, words().reviewing, ui::words<EvidenceWords>().stop},
                    ctx.actions, controls);
}

std::string why_unreviewed(const ReviewContext& ctx) {
    if (const auto checked = ctx.gate().checked; checked && !checked->gone_since.empty())
        return ui::format(ui::words<EvidenceWords>().code_gone, {name_list(checked->gone_since)});
    if (std::string cards = changed_sources(ctx.session(), ctx.gate()); !cards.empty()) return cards;
    const Document& document = ctx.document;
    const Version& head = document.graph.head();
    const bool is_known_text = ctx.as_shown().version_id == head.id &&
                               std::ranges::contains(document.gates | std::views::keys, head.fingerprint,
                                                     &std::pair<Fingerprint, Fingerprint>::first);
    if (!is_known_text) return std::string(words().text_changed);
    if (!document.file.held.empty()) return std::string(words().file_changed);
    // As in a fork or an import.
    const bool has_no_verdict = std::ranges::all_of(
        document.gates | std::views::values, [](const Gate& each) { return each.state == GateState::unreviewed; });
    return std::string(has_no_verdict ? words().not_reviewed_here : words().decisions_changed);
}

bool takes_ai_edit(const ReviewContext& ctx) {
    return !has_refused_edit(ctx.sync, ctx.document) && !is_being_edited(ctx);
}

void fix_button(const ReviewContext& ctx, std::string_view label, const std::vector<Issue>& issues,
                ui::ButtonKind kind) {
    if (!ctx.press(label, {.kind = kind, .icon = ui::Icon{"sparkles"}, .disabled = !takes_ai_edit(ctx)})) return;
    std::string faults;
    for (const Issue& issue : issues) {
        if (!faults.empty()) faults += words().separator;
        const std::string location = location_of(issue);
        faults += location.empty() ? issue.description : ui::format(words().finding_at, {location, issue.description});
        // The edit is not given the earlier chapters whole, so it might not find the passage again.
        for (const Evidence& each : issue.evidence) {
            if (each.verified && each.origin && each.origin->kind == EvidenceOrigin::Kind::chapter)
                faults.append(" ").append(ui::format(words().finding_at, {each.path, location_of(each)}));
        }
    }
    ctx.submit(AiEdit{.artifact_ids = {ctx.document.id}, .requirements = ui::format(words().fix_request, {faults})});
    ctx.actions.push_back(ShowDocument{ctx.document.id});
}

void fix_blockers_button(const ReviewContext& ctx, const Gate& gate) {
    const auto blockers = gate.issues | std::views::filter(&Issue::blocks) | std::ranges::to<std::vector>();
    if (!blockers.empty()) fix_button(ctx, words().fix_blockers, blockers);
}

}  // namespace stemma::app
