// ChangesView works out the changes and their marks.
#include <utility>

#include "compare/read_text.hpp"
#include "features/changes/changes_view.hpp"
#include "features/changes/words.hpp"
#include "text/plain.hpp"
#include "ui/markdown/to_markdown.hpp"
#include "ui/slice.hpp"

namespace stemma::app {
namespace {

std::string_view reader_name(const SyncState& sync) {
    return sync.account.name.empty() ? relay_owner : std::string_view(sync.account.name);
}

/// An applied suggestion is credited to whoever suggested it, so its event is asked.
bool is_by_reader(const SyncState& sync, const Version& version) {
    const Actor& sender = sync.open->event(version.seq).actor;
    return sender.kind == ActorKind::person &&
           (sender.name == sync.account.name || account_in(sender.name) == reader_name(sync));
}

std::string maker_name(const Version* version) {
    const auto& words = ui::words<ChangeWords>();
    if (version == nullptr) return std::string(words.someone);
    if (version->transform.name == "changed_on_disk") return std::string(words.on_disk);
    return version->transform.model.empty() ? version->author : ui::format(words.by_model, {version->author});
}

std::string brief_quote(std::string_view source) {
    constexpr std::size_t quoted_bytes = 80;
    return excerpt(one_line(whole_characters(source, 4 * quoted_bytes)), quoted_bytes);
}

std::string markdown_of(const ReadText& text, Passage passage) {
    std::vector<markdown::BlockPart> parts;
    for (const auto& [block, range] : text.map.ranges_of(passage)) parts.push_back({&text.blocks[block], range});
    return markdown::to_markdown(parts);
}

}  // namespace

ChangesView::ChangesView(const PaneContext& ctx, const Document& document, ChangesState& state,
                         const VersionId& version_id, std::string_view body, markdown::Reader& reader)
    : ctx_(ctx),
      document_(document),
      state_(state),
      body_(body),
      reader_(reader),
      is_active_(!ctx.sync.is_export() && version_id == document.graph.head().id) {
    if (!is_active_) return;
    refresh();
    work_on();
}

Reading ChangesView::reading() const {
    const OpenSession& open = *ctx_.sync.open;
    return {.graph = document_.graph,
            .read = [log = open.reader()](Seq seq) { return version_reader(log)(seq); },
            .is_by_reader = [&sync = ctx_.sync](const Version& version) { return is_by_reader(sync, version); },
            .moved_head = document_.moved_by == reader_name(ctx_.sync),
            .confirmed = open.confirmed_seq()};
}

void ChangesView::refresh() {
    const VersionId& head = document_.graph.head().id;
    if (std::string key = accepted_key(ctx_.sync.open->id, document_.id); key != shown_.key)
        shown_ = {.key = std::move(key)};
    if (!state_.accepted.contains(shown_.key)) store(accept_text(reading(), body_));
    const Accepted& stored = state_.accepted.at(shown_.key);
    // After an Undo, `shown_` is of the head that the edit was expected to make.
    if (std::exchange(shown_.head_bytes, body_.size()) != body_.size()) shown_.head.clear();
    if (shown_.head == head && shown_.source == stored) return;

    const bool has_moved = std::exchange(shown_.head, head) != head;
    std::string text = accepted_text(reading(), stored);
    shown_.source = stored;
    if (!has_moved && text == shown_.accepted) return;
    shown_.accepted = std::move(text);
    shown_.has_moved |= has_moved;
    shown_.step = ShownChanges::Step::compare;
}

void ChangesView::store(Accepted accepted) {
    shown_.source = state_.accepted[shown_.key] = std::move(accepted);
    state_.unsaved.insert(shown_.key);
}

void ChangesView::work_on() {
    using Step = ShownChanges::Step;
    const auto is_read = [&](std::string_view text) { return reader_.read_ahead(ui_, text); };
    if (shown_.step == Step::compare && (shown_.accepted == body_ || (is_read(body_) && is_read(shown_.accepted) &&
                                                                      ui::may_take_step(ui_, body_.size()))))
        compare();
    if (shown_.step == Step::credit && ui::may_take_step(ui_, body_.size())) credit();
}

void ChangesView::compare() {
    shown_.take(make_redline(shown_.accepted, body_, reader_.pages()));
    shown_.makers.clear();
    shown_.step = shown_.redline.changes.empty() ? ShownChanges::Step::done : ShownChanges::Step::credit;
    // What another tab has stored may be ahead of this one's log.
    const Accepted& stored = state_.accepted.at(shown_.key);
    if (std::exchange(shown_.has_moved, false) && reading().knows(stored) && stored.seen != std::vector{shown_.head})
        store(accept_text(reading(), shown_.accepted, body_, shown_.redline.changes));
}

void ChangesView::credit() {
    shown_.step = ShownChanges::Step::done;
    const auto& changes = shown_.redline.changes;
    std::vector<Passage> places;
    places.reserve(changes.size());
    for (const MarkedChange& change : changes) places.push_back(change.wording.after);
    const bool was_moved = !document_.moved_by.empty() && document_.moved_by != reader_name(ctx_.sync);
    for (const Version* changer : find_changers(reading(), std::move(places)))
        shown_.makers.push_back(was_moved ? document_.moved_by : maker_name(changer));
}

std::string ChangesView::describe(std::size_t index) const {
    const auto& words = ui::words<ChangeWords>();
    const Hunk& wording = shown_.redline.changes[index].wording;
    const std::string lost = brief_quote(wording.before.of(shown_.accepted));
    const std::string gained = brief_quote(wording.after.of(body_));
    if (lost.empty() && gained.empty()) return std::string(words.spacing);
    if (lost.empty()) return ui::format(words.added, {gained});
    return gained.empty() ? ui::format(words.deleted, {lost}) : ui::format(words.replaced, {lost, gained});
}

// A mark's key is its change's index, and a letter for the side.
void ChangesView::assign_marks() {
    constexpr markdown::MarkLook struck{.tone = ui::Tone::danger, .tinted = true, .struck = true};
    constexpr markdown::MarkLook added{
        .tone = ui::Tone::success, .tinted = true, .underline = markdown::Underline::plain};
    constexpr markdown::MarkLook restyled{.tinted = true};
    const bool has_deletions = shown_.marks_deletions.value_or(false);
    std::vector<markdown::Mark> marks;
    for (std::size_t index = 0; const MarkedChange& change : shown_.redline.changes) {
        const auto name = [&](const std::string& what) {
            return ui::format(ui::words<ChangeWords>().named, {shown_.makers[index], what});
        };
        const std::string key = std::to_string(index);
        const bool is_struck = has_deletions && change.removed.begin < change.removed.end;
        const bool has_added = change.added.begin < change.added.end;
        if (is_struck) {
            const std::string lost = brief_quote(change.wording.before.of(shown_.accepted));
            marks.push_back(
                {change.removed, key + "-", struck, name(ui::format(ui::words<ChangeWords>().deleted, {lost}))});
        }
        if (!is_struck || has_added) {
            marks.push_back({has_deletions ? shown_.redline.insertions.with(change.added) : change.added, key + "+",
                             change.is_markup ? restyled : added, has_added ? name(describe(index)) : ""});
        }
        ++index;
    }
    shown_.marks.counts_insertions = true;
    shown_.marks.assign(std::move(marks));
}

const Redline* ChangesView::redline() const {
    const bool is_shown = has_changes() && !reader_.finder().is_active() && shown_.redline.text.size() > body_.size();
    return is_shown ? &shown_.redline : nullptr;
}

void ChangesView::prepare() {
    selection_ = reader_.selection();
    if (!has_changes()) return;
    const bool has_deletions = redline() != nullptr;
    if (std::exchange(shown_.marks_deletions, has_deletions) != has_deletions) assign_marks();
    const MarkedChange& current = shown_.redline.changes[shown_.current];
    const bool is_struck = has_deletions && current.removed.begin < current.removed.end;
    if (std::exchange(shown_.reveals, false)) reader_.reveal(is_struck ? current.removed : current.added, is_struck);
    const bool only_went = is_struck && current.added.begin == current.added.end;
    shown_.marks.active = std::to_string(shown_.current) + (only_went ? "-" : "+");
    had_copied_ = ui_.copied().has_value();
}

void ChangesView::finish() {
    if (keeps_pointed_) keep(*keeps_pointed_);
    if (!state_.unsaved.empty()) ctx_.actions.push_back(SaveAccepted{});
    const auto& copied = ui_.copied();
    if (!has_changes() || !shown_.marks_deletions.value_or(false) || had_copied_ || !copied || *copied == body_) return;
    if (*copied == shown_.redline.text) return ui_.copy(std::string(body_));
    // A block of code has a button that copies it.
    const ReadText shown(shown_.redline.text, reader_.pages());
    const auto code = std::ranges::find_if(shown.blocks, [&](const markdown::Block& block) {
        return block.kind == markdown::BlockKind::code && block.text == *copied;
    });
    if (code != shown.blocks.end()) {
        const Passage place = shown.map.source_of(static_cast<std::size_t>(code - shown.blocks.begin()));
        const Passage current = shown_.redline.insertions.without(place);
        if (current.begin < current.end) ui_.copy(ReadText(body_, reader_.pages()).shown(current));
    } else if (selection_) {
        ui_.copy(markdown_of(ReadText(body_, reader_.pages()), selection_->passage));
    }
}

}  // namespace stemma::app
