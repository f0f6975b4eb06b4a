#include "features/versions/merge_dialog.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "features/versions/version_labels.hpp"
#include "features/versions/words.hpp"
#include "i18n/error_text.hpp"
#include "lineage/merging.hpp"
#include "text/plain.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

constexpr float dialog_width = 880;
constexpr float side_by_side_width = 560;
constexpr std::size_t max_field_lines = 10;

const MergeWords& merge_words() { return ui::words<MergeWords>(); }

const Outgoing* if_refused(const Outgoing* outgoing) {
    return outgoing != nullptr && outgoing->is_refused() ? outgoing : nullptr;
}

bool proposes_for(const Task& task, const std::vector<VersionId>& sides) {
    return task.kind == TaskKind::propose_merge &&
           std::ranges::is_permutation(task.inputs, sides, {}, &VersionRef::version_id);
}

/// The newest words of a text that is being written.
void show_tail(ui::Ui& ui, std::string_view text) {
    constexpr std::size_t max_bytes = 400;
    const std::size_t skipped = whole_characters(text, text.size() - std::min(text.size(), max_bytes)).size();
    ui::text(ui, std::string(skipped > 0 ? "…" : "").append(text.substr(skipped)));
}

/// A dialog lays all of its contents out, so this stops early. The result's field holds everything.
void show_excerpt(ui::Ui& ui, const MarkedText& text) {
    constexpr std::size_t max_paragraphs = 40;
    const auto ellipsis = [&] { ui::text(ui, "…", ui::muted_text); };
    ui.column({.gap = 0}, [&] {
        for (const Paragraph& paragraph : text.paragraphs() | std::views::take(max_paragraphs)) {
            if (paragraph.collapsed_sentences > 0) {
                ellipsis();
            } else {
                show_paragraph(ui, paragraph);
            }
        }
        if (text.paragraphs().size() > max_paragraphs) ellipsis();
    });
}

}  // namespace

const Outgoing* find_outgoing_merge(const SyncState& sync, const std::vector<VersionId>& sides) {
    const auto found = std::ranges::find_if(sync.outbox, [&](const Outgoing& outgoing) {
        const auto* merge = std::get_if<Merge>(&outgoing.command.request);
        return merge != nullptr && merge->versions == sides;
    });
    return found == sync.outbox.end() ? nullptr : &*found;
}

const MergeResolution::Passage& MergeDialog::Result::passage(std::size_t index) const {
    return is_title(index) ? title.passages()[index] : body.passages().at(index - title.passages().size());
}

std::vector<std::size_t> MergeDialog::Result::unresolved() const {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < count(); ++index) {
        if (!passage(index).is_resolved()) indices.push_back(index);
    }
    return indices;
}

void MergeDialog::Result::pick(std::size_t index, Side side) {
    if (is_title(index)) return title.pick(index, side);
    body.pick(index - title.passages().size(), side);
}

void MergeDialog::Result::replace(const Content& content) {
    title.replace(content.title);
    body.replace(content.body);
}

MergeDialog::MergeDialog(const VersionContext& ctx, std::vector<VersionId> sides) : sides_(std::move(sides)) {
    const Version& ours = ctx.graph.at(sides_[0]);
    const Version& theirs = ctx.graph.at(sides_[1]);
    const EventReader log = ctx.open.reader();
    MergePlan plan = plan_merge(ctx.graph, ours, theirs, ctx.artifact.locks, version_reader(log));
    const Side current = sides_[1] == ctx.graph.head().id ? Side::theirs : Side::ours;
    result_ = {MergeResolution(std::move(plan.title), current), MergeResolution(std::move(plan.body), current)};
    model_texts_ = model_texts(ctx.graph, ours, theirs, version_reader(log));
    if (!has_conflicts()) return;
    go_to(0);
    if (const Outgoing* refused = if_refused(find_outgoing_merge(ctx.sync, sides_))) {
        const auto& merge = std::get<Merge>(refused->command.request);
        result_.replace({merge.title.value_or(""), merge.body.value_or("")});
        used_proposal_ = merge.proposal_id;
        has_typed_ = true;
    } else if (const std::string& typed = draft(ctx.drafts); !typed.empty()) {
        const auto parts = typed | std::views::split('\0') | std::ranges::to<std::vector<std::string>>();
        result_.title.type(parts.at(0));
        result_.body.type(parts.at(1));
        if (parts.size() > 2) {
            result_.replace({parts[0], parts[1]});
            used_proposal_ = TaskId(parts[2]);
        }
        has_typed_ = true;
    }
}

/// The title and the text, with a NUL between them. Once every conflict is resolved, another follows, and then the id
/// of any proposal that was used.
std::string& MergeDialog::draft(FormDrafts& drafts) const { return form_draft(drafts, sides_[0], sides_[1]); }

bool MergeDialog::was_sent(const VersionContext& ctx) const {
    return is_submitted_ && if_refused(find_outgoing_merge(ctx.sync, sides_)) == nullptr;
}

void MergeDialog::go_to(std::size_t conflict) {
    current_ = conflict;
    const Conflict& shown = result_.passage(conflict).conflict;
    wordings_ = {};
    wordings_[0].add_comparison(trim(shown.base), trim(shown.ours), MarkedText::Collapse::none);
    wordings_[1].add_comparison(trim(shown.base), trim(shown.theirs), MarkedText::Collapse::none);
}

void MergeDialog::pick(Side side) {
    // The first click of the two has brought another conflict under the pointer.
    if (presses_ > 1) return;
    result_.pick(current_, side);
    const std::vector<std::size_t> left = result_.unresolved();
    if (left.empty()) return;
    const auto next = std::ranges::upper_bound(left, current_);
    go_to(next == left.end() ? left.front() : *next);
}

void MergeDialog::conflict_heading(ui::Ui& ui) {
    const auto step = [&](Phrase name, ui::Icon icon, std::size_t by) {
        if (result_.count() > 1 && ui::icon_button(ui, name, icon)) go_to((current_ + by) % result_.count());
    };
    ui.row({.gap = ui::space::xs, .min_height = ui.control_height()}, [&] {
        const Phrase heading = result_.is_title(current_) ? merge_words().title_conflict : merge_words().conflict;
        ui.stretch([&] { ui::heading(ui, ui::format(heading, {current_ + 1, result_.count()}), 3); });
        if (const auto& passage = result_.passage(current_); passage.is_resolved())
            ui::badge(ui, passage.reworded ? merge_words().reworded : merge_words().resolved, ui::Tone::success,
                      ui::Icon{"check"});
        step(merge_words().previous, ui::Icon{"chevron-left"}, result_.count() - 1);
        step(merge_words().next, ui::Icon{"chevron-right"}, 1);
    });
}

void MergeDialog::side_card(const VersionContext& ctx, Side side) {
    ui::Ui& ui = ctx.ui;
    const std::size_t index = side == Side::ours ? 0 : 1;
    const Version& version = ctx.graph.at(sides_[index]);
    const std::string name = version_name(ctx.graph, version);
    const bool is_reworded = result_.passage(current_).reworded;
    const bool is_kept = !is_reworded && result_.passage(current_).picked == side;
    const ui::Color border = is_kept ? ui::color::accent : ui::color::divider;
    ui::card(ui, {.name = name, .border = border, .padding = ui::space::md}, [&] {
        ui.row({.min_height = ui::type::body.line_height}, [&] {
            ui::text(ui, name, {.style = ui::type::control});
            if (&version == &ctx.graph.head()) ui::badge(ui, ui::words<VersionWords>().head, ui::Tone::accent);
            ui::text(ui, describe_version(version, ctx.sync.account.name), ui::muted_line);
        });
        show_excerpt(ui, wordings_.at(index));
        const std::string label = ui::format(merge_words().keep, {version_number(ctx.graph, version.id)});
        if (ui::button(ui, label, {.icon = is_kept ? ui::Icon{"check"} : ui::Icon{}, .disabled = is_reworded}))
            pick(side);
    });
}

void MergeDialog::conflict(const VersionContext& ctx) {
    ui::Ui& ui = ctx.ui;
    conflict_heading(ui);
    const auto ours = [&] { side_card(ctx, Side::ours); };
    const auto theirs = [&] { side_card(ctx, Side::theirs); };
    if (const float width = ui.available_width(); width < side_by_side_width) {
        ours();
        theirs();
    } else {
        const float half = (width - ui::space::sm) / 2;
        ui::Rect box = ui.place({width, std::max(ui.measure(half, {}, ours), ui.measure(half, {}, theirs))});
        ui.column_at(box.cut_left(half), {}, ours);
        ui.column_at(box.cut_right(half), {}, theirs);
    }

    if (result_.is_title(current_)) return;
    const MergeResolution::Passage& passage = result_.passage(current_);
    const ui::Icon tick = passage.picked == Side::both && !passage.reworded ? ui::Icon{"check"} : ui::Icon{};
    if (ui::button(ui, merge_words().keep_both, {.icon = tick, .disabled = passage.reworded})) pick(Side::both);
}

void MergeDialog::model_buttons(const VersionContext& ctx) {
    ui::Ui& ui = ctx.ui;
    const bool is_asking =
        std::ranges::any_of(ctx.open.state.tasks, [&](const auto& each) { return proposes_for(each.task, sides_); });
    ui.row({.wraps = true}, [&] {
        if (ui::button(ui, merge_words().ask, {.icon = ui::Icon{"sparkles"}, .disabled = is_asking}))
            ctx.submit(ProposeMerge{.artifact_id = ctx.artifact.id, .versions = sides_});
        if (before_proposal_ && ui::button(ui, merge_words().take_back, {.icon = ui::Icon{"undo-2"}})) {
            result_ = *std::exchange(before_proposal_, std::nullopt);
            used_proposal_.clear();
        }
    });
}

void MergeDialog::proposal(const VersionContext& ctx) {
    ui::Ui& ui = ctx.ui;
    for (const TaskState& running : ctx.open.state.tasks) {
        if (!proposes_for(running.task, sides_)) continue;
        return ui::card(ui, ui::quiet_card, [&] {
            ui::spinner(ui, merge_words().asking);
            const auto draft = ctx.open.task_output.find(running.task.id);
            if (draft != ctx.open.task_output.end() && !draft->second.empty())
                show_tail(ui, draft->second.front().body);
        });
    }
    const std::optional<TaskState>& last = ctx.artifact.last_task;
    if (!last || !proposes_for(last->task, sides_)) return;
    if (last->error) ui::banner(ui, last->proposal ? ui::Tone::warning : ui::Tone::danger, explain(*last->error));
    if (last->proposal && !(before_proposal_ && last->task.id == used_proposal_))
        offer(ui, last->task.id, *last->proposal);
}

void MergeDialog::offer(ui::Ui& ui, const TaskId& task_id, Content proposed) {
    const Content current{result_.title.text(), result_.body.text()};
    if (proposed.title.empty()) proposed.title = current.title;
    if (preview_.task_id != task_id || preview_.against != current) {
        preview_ = {task_id, current};
        if (proposed.title != current.title)
            preview_.changes.add_comparison(current.title, proposed.title, MarkedText::Collapse::none);
        preview_.changes.end_title();
        preview_.changes.add_comparison(current.body, proposed.body, MarkedText::Collapse::unchanged);
    }
    ui::CardOptions card = ui::quiet_card;
    card.name = merge_words().proposal;
    ui::card(ui, card, [&] {
        ui::text(ui, proposed == current ? merge_words().proposal_same : merge_words().proposal_caption,
                 ui::muted_text);
        if (proposed != current) show_excerpt(ui, preview_.changes);
        if (!ui::button(ui, merge_words().use_proposal)) return;
        if (!before_proposal_) before_proposal_ = result_;
        used_proposal_ = task_id;
        result_.replace(proposed);
    });
}

void MergeDialog::fields(ui::Ui& ui) {
    const auto field = [&](Phrase name, MergeResolution& resolution, const ui::FieldOptions& options) {
        std::string text = resolution.text();
        if (!ui::text_field(ui, name, text, options).changed) return;
        resolution.type(std::move(text));
        has_typed_ = true;
        before_proposal_.reset();  // Going back would now lose these words.
    };
    field(merge_words().result_title, result_.title, {});
    field(merge_words().result_text, result_.body, {.max_lines = max_field_lines, .min_lines = 3, .submits = false});
}

const Locks& MergeDialog::lost_locks(const VersionContext& ctx) {
    if (ctx.artifact.locks.empty()) return (checked_ = {}).lost;
    Content result{result_.title.text(), result_.body.text()};
    if (checked_.revision == ctx.open.revision && checked_.result == result) return checked_.lost;
    std::vector<Content> texts = model_texts_;
    const EventReader log = ctx.open.reader();
    for (const Seq seq : ctx.artifact.proposals) {
        if (auto ended = std::get<TaskEnded>(log(seq).payload); ended.task_id == used_proposal_)
            texts.push_back(std::move(*ended.proposal));
    }
    const VersionText head{ctx.graph.head().id, ctx.content_of(ctx.graph.head())};
    checked_ = {ctx.open.revision, result, locks_lost_to(texts, ctx.artifact.locks, head, result)};
    return checked_.lost;
}

void MergeDialog::lock_warning(const VersionContext& ctx, const Locks& lost) {
    if (lost.empty()) return;
    ui::banner(ctx.ui, ui::Tone::warning, ui::format(merge_words().replaces_locked, {quote_locks(lost)}), [&] {
        if (!ui::button(ctx.ui, merge_words().keep_locked)) return;
        const VersionText head{ctx.graph.head().id, ctx.content_of(ctx.graph.head())};
        const Content spared = spare_locks(lost, head, {result_.title.text(), result_.body.text()});
        result_.title.type(spared.title);
        result_.body.type(spared.body);
    });
}

void MergeDialog::footer(const VersionContext& ctx) {
    ui::Ui& ui = ctx.ui;
    const Outgoing* outgoing = find_outgoing_merge(ctx.sync, sides_);
    const Outgoing* refused = if_refused(outgoing);
    if (refused != nullptr) ui::banner(ui, ui::Tone::danger, refused->refusal);
    ui::problem_banner(ui, ctx.sync.notice);
    const Locks lost = lost_locks(ctx);
    lock_warning(ctx, lost);

    const bool is_sending = outgoing != refused;
    const std::size_t left = result_.unresolved().size();
    ui.row({}, [&] {
        ui.stretch([&] {
            if (is_sending) ui::spinner(ui, merge_words().merging);
            if (left > 0) ui::text(ui, ui::format(merge_words().left, {left}), ui::muted_text);
        });
        if (ui::button(ui, ui::words<ui::CommonWords>().cancel)) leave(ctx);
        if (!ui::button(ui, lost.empty() ? ui::words<VersionWords>().merge : merge_words().unlock_and_merge,
                        {.kind = ui::ButtonKind::primary, .disabled = left > 0 || is_sending}))
            return;
        if (refused != nullptr) ctx.actions.push_back(DiscardRefused{refused->command.id});
        ctx.submit(Merge{.artifact_id = ctx.artifact.id,
                         .versions = sides_,
                         .title = result_.title.text(),
                         .body = result_.body.text(),
                         .proposal_id = used_proposal_,
                         .unlock = texts_of(lost)});
        is_submitted_ = true;
    });
}

void MergeDialog::leave(const VersionContext& ctx) {
    const Outgoing* outgoing = find_outgoing_merge(ctx.sync, sides_);
    const bool is_on_its_way = outgoing != if_refused(outgoing);
    asks_to_discard_ = has_typed_ && !is_on_its_way;
    is_open_ = asks_to_discard_;
}

void MergeDialog::ask_to_discard(const VersionContext& ctx) {
    const auto answer = ui::confirm_dialog(ctx.ui, merge_words().discard_question,
                                           {.confirm = merge_words().discard, .cancel = merge_words().keep_working});
    asks_to_discard_ = answer == ui::Confirmation::pending;
    if (answer != ui::Confirmation::confirmed) return;
    if (const Outgoing* refused = if_refused(find_outgoing_merge(ctx.sync, sides_)))
        ctx.actions.push_back(DiscardRefused{refused->command.id});
    drop_draft(ctx.drafts);
    is_open_ = false;
}

bool MergeDialog::show(const VersionContext& ctx) {
    ui::Ui& ui = ctx.ui;
    const std::string title =
        ui::format(merge_words().title, {version_number(ctx.graph, sides_[0]), version_number(ctx.graph, sides_[1])});
    if (ui.input().events.presses > 0) presses_ = ui.input().events.presses;
    const bool dismissed = ui::dialog(ui, title, {.width = dialog_width, .footer = [&] { footer(ctx); }}, [&] {
        ui.column({}, [&] {
            ui::text(ui, merge_words().introduction, ui::muted_text);
            conflict(ctx);
        });
        fields(ui);
        // Under the fields, which a growing proposal would otherwise push away from the person typing.
        model_buttons(ctx);
        proposal(ctx);
        if (asks_to_discard_) ask_to_discard(ctx);
    });
    if (ui.input().events.clicked != 0) presses_ = 0;
    if (dismissed) leave(ctx);
    if (has_typed_ && is_open_) {
        draft(ctx.drafts) = result_.title.text() + '\0' + result_.body.text();
        if (result_.unresolved().empty()) draft(ctx.drafts) += '\0' + used_proposal_;
    }
    return is_open_;
}

}  // namespace stemma::app
