#include "features/ideas/card_list.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "features/editing/requests.hpp"
#include "features/ideas/ideas.hpp"
#include "features/ideas/words.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr float min_card_width = 350;
constexpr float card_gap = ui::space::md;
constexpr float max_board_width = 1800;

std::size_t columns_in(float width) {
    return std::max<std::size_t>(1, static_cast<std::size_t>((width + card_gap) / (min_card_width + card_gap)));
}

float board_width(ui::Rect box) {
    return columns_in(ui::VirtualList::column_in(box, 0, max_board_width).width) > 1 ? max_board_width
                                                                                     : ui::prose_width;
}

/// A card's key is its collection and its place there, so that it stays put when its streaming ends.
std::string card_key(const CollectionId& collection_id, std::size_t index) {
    return collection_id + std::to_string(index);
}

class CardList {
public:
    CardList(const PaneContext& ctx, const CardListOptions& options, IdeasPaneState& pane)
        : ctx_(ctx), options_(options), pane_(pane) {
        for (std::size_t group = 0; group < state_.groups.size(); ++group) {
            const CardGroup& cards = state_.groups[group];
            if (cards.heading != CardGroup::Heading::none) rows_.push_back({Row::Kind::heading, group});
            add_rows({Row::Kind::cards, group}, cards.cards.size());
        }
        for (std::size_t task = 0; task < session_.tasks.size(); ++task) {
            if (makes_ideas(session_.tasks[task])) add_growing_rows(task);
        }
    }

    void show() {
        // A card that is being restored is gone to once it is back.
        if (const auto row = row_of(ctx_.nav.shown_idea)) state_.list.go_to(key_of(rows_[*row]), ui::space::xl);
        if (const auto moved = std::exchange(state_.moved, {})) follow(*moved);
        if (const auto row = row_of(std::exchange(state_.active, {}))) state_.list.keep_row(*row);
        state_.list.show(ui_,
                         {.node = {.role = "region", .name = std::string(words_.ideas), .box = options_.box},
                          .follows_end = options_.follows_end,
                          .over = [&] { move_cards(); },
                          .max_width = board_width(options_.box),
                          .has_row_nodes = false},
                         {.count = rows_.size(),
                          .key = [&](std::size_t row) { return key_of(rows_[row]); },
                          .show =
                              [&](std::size_t row) {
                                  show_row(rows_[row]);
                                  ui::gap(ui_, row + 1 == rows_.size() ? ui::space::xl : card_gap);
                              }});
    }

private:
    struct Row {
        enum class Kind { heading, cards, task_heading, drafts, progress };
        Kind kind = Kind::heading;
        std::size_t owner = 0;  ///< A group, or a task.
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void add_rows(Row row, std::size_t end) {
        for (; row.first < end; row.first += columns_) {
            row.count = std::min(columns_, end - row.first);
            rows_.push_back(row);
        }
    }

    [[nodiscard]] std::span<const Content> drafts_of(std::size_t task) const {
        const auto drafts = ctx_.sync.open->task_output.find(session_.tasks[task].task.id);
        return drafts == ctx_.sync.open->task_output.end() ? std::span<const Content>() : drafts->second;
    }

    // The finished ideas arrive one event at a time, each taking the place of its draft.
    void add_growing_rows(std::size_t task) {
        const Collection* finished = session_.find_collection(collection_id_of(session_.tasks[task].task.id));
        const std::size_t written = finished != nullptr ? finished->size : 0;
        if (written == 0) rows_.push_back({Row::Kind::task_heading, task});
        add_rows({Row::Kind::drafts, task, written}, drafts_of(task).size());
        rows_.push_back({Row::Kind::progress, task, std::max(written, drafts_of(task).size())});
    }

    [[nodiscard]] const Idea& idea_at(const Row& row, std::size_t column) const {
        return session_.ideas[state_.groups[row.owner].cards[row.first + column]];
    }

    [[nodiscard]] std::string key_of(const Row& row, std::size_t column = 0) const {
        if (row.kind == Row::Kind::cards)
            return card_key(idea_at(row, column).collection_id, idea_at(row, column).index);
        if (row.kind == Row::Kind::heading) {
            const Idea& first = idea_at(row, 0);
            const bool is_batch = state_.groups[row.owner].heading == CardGroup::Heading::brief;
            return is_batch ? std::string(first.collection_id) : "heading " + std::to_string(row.owner);
        }
        const CollectionId id = collection_id_of(session_.tasks[row.owner].task.id);
        if (row.kind == Row::Kind::drafts) return card_key(id, row.first + column);
        return row.kind == Row::Kind::progress ? id + "progress" : std::string(id);
    }

    [[nodiscard]] std::optional<std::size_t> row_of(const ArtifactId& id) const {
        const Idea* idea = session_.find_idea(id);
        for (std::size_t row = 0; idea != nullptr && !idea->hidden && row < rows_.size(); ++row) {
            for (std::size_t column = 0; rows_[row].kind == Row::Kind::cards && column < rows_[row].count; ++column) {
                if (&idea_at(rows_[row], column) == idea) return row;
            }
        }
        return std::nullopt;
    }

    void heading(const Row& row, std::string_view text) {
        constexpr std::size_t max_bytes = 300;
        ui::gap(ui_, ui::space::xs);
        ui::region(ui_, key_of(row), {}, [&] {
            ui::text(ui_, excerpt(text, max_bytes),
                     {.style = ui::type::control, .color = ui::color::muted, .heading_level = 2});
        });
    }

    [[nodiscard]] std::string_view heading_of(const Row& row) const {
        const CardGroup& group = state_.groups[row.owner];
        switch (group.heading) {
            case CardGroup::Heading::by_hand: return words_.by_hand;
            case CardGroup::Heading::proposed: return words_.found_in_text;
            case CardGroup::Heading::kind:
                return ui::words<MarksWords>().kind_headings.at(static_cast<std::size_t>(idea_at(row, 0).marks.kind));
            case CardGroup::Heading::tag: return group.text.empty() ? std::string_view(words_.untagged) : group.text;
            case CardGroup::Heading::brief:
            case CardGroup::Heading::none: break;
        }
        return group.text.empty() ? std::string_view(words_.combination) : group.text;
    }

    void show_row(const Row& row) {
        if (row.kind == Row::Kind::heading) return heading(row, heading_of(row));
        if (row.kind == Row::Kind::cards || row.kind == Row::Kind::drafts) return cells(row);
        const TaskState& running = session_.tasks[row.owner];
        const Task& task = running.task;
        if (row.kind == Row::Kind::task_heading)
            return heading(row, task.requirements.empty() ? std::string_view(words_.combination) : task.requirements);
        const std::string label =
            task.kind == TaskKind::combine
                ? ui::format(words_.combining, {source_titles(session_, task.inputs)})
                : ui::format(words_.generating, {std::clamp<std::size_t>(row.first, 1, task.count), task.count});
        ui::region(ui_, key_of(row), {}, [&] { task_progress(ui_, label, running, ctx_.actions); });
    }

    // Each card is a child of the list itself, so that it keeps focus when it comes to stand in another row.
    void cells(const Row& row) {
        const float width = ui_.available_width();
        const float step = (width + card_gap) / static_cast<float>(columns_);
        const float cell_width = columns_ == 1 ? width : std::floor(step - card_gap);
        float height = 0;
        for (std::size_t column = 0; column < row.count; ++column)
            height = std::max(height, ui_.measure(cell_width, {}, [&] { cell(row, column, 0); }));
        const ui::Rect box = ui_.place({width, height});
        for (std::size_t column = 0; column < row.count && !ui_.measuring(); ++column) {
            const ui::Rect place{box.x + std::floor(step * static_cast<float>(column)), box.y, cell_width, height};
            ui_.node(key_of(row, column), {.box = place},
                     [&] { ui_.column_at(place, {}, [&] { cell(row, column, height); }); });
        }
    }

    void cell(const Row& row, std::size_t column, float height) {
        if (row.kind == Row::Kind::drafts) return growing_card(ui_, drafts_of(row.owner)[row.first + column]);
        const Idea& idea = idea_at(row, column);
        if (idea.hidden) return hidden_card(ui_, idea, ctx_.actions);
        const Idea* above = neighbour(row.owner, row.first + column, false);
        const Idea* below = neighbour(row.owner, row.first + column, true);
        const CardEvents events = idea_card(ctx_,
                                            {.idea = idea,
                                             .number = state_.numbers[&idea - session_.ideas.data()],
                                             .picking = options_.picking,
                                             .moves_up = above != nullptr,
                                             .moves_down = below != nullptr,
                                             .takes_focus = refocused_ == idea.id,
                                             .height = height},
                                            pane_.cards[idea.id]);
        if (ui_.measuring()) return;
        placed_.push_back({&idea, state_.view.grouping == Grouping::none ? 0 : row.owner, events.box});
        if (events.is_held) held_ = placed_.back();
        if (events.is_held || (events.has_focus && !held_)) state_.active = idea.id;
        if (events.wants_marks) pane_.marks = {.cards = {idea.id}};
        if (events.step != 0) step_ = {placed_.back(), events.step > 0 ? below : above, events.step > 0};
    }

    /// The next card in sight. Only in the board's own order may it stand under another heading.
    [[nodiscard]] const Idea* neighbour(std::size_t group, std::size_t place, bool forwards) const {
        // Stepping back from 0 wraps around, and so ends a loop too.
        const std::size_t step = forwards ? 1 : SIZE_MAX;
        for (place += step; group < state_.groups.size();) {
            const std::vector<std::size_t>& cards = state_.groups[group].cards;
            for (; place < cards.size(); place += step) {
                if (!session_.ideas[cards[place]].hidden) return &session_.ideas[cards[place]];
            }
            group += step;
            if (state_.view.grouping != Grouping::none || group >= state_.groups.size()) break;
            place = forwards ? 0 : state_.groups[group].cards.size() - 1;
        }
        return nullptr;
    }

    void move_cards() {
        std::optional<CardMove> move = std::exchange(state_.drop, {});
        if (held_) {
            state_.drop = drag_card(ui_, *held_, placed_, state_.list, options_.box, columns_ > 1);
            return;
        }
        if (step_.neighbour != nullptr) {
            move = step_past(step_.card, *step_.neighbour, step_.goes_after, placed_, options_.box);
            state_.refocused = move->card;
        }
        if (!move) return;
        ctx_.submit(command_for(*move));
        state_.moved = std::move(move);
    }

    void follow(const CardMove& move) {
        const auto row = row_of(move.card);
        if (!row) return;
        state_.list.go_to(key_of(rows_[*row]), move.lead);
        ui_.announce(ui::format(words_.moved_to, {state_.numbers[session_.idea_indices.at(move.card)]}));
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SessionState& session_ = ctx_.sync.open->state;
    const CardListOptions& options_;
    IdeasPaneState& pane_;
    CardListState& state_ = pane_.board;
    const IdeasWords& words_ = ui::words<IdeasWords>();
    std::size_t columns_ = columns_in(board_column(options_.box).width);
    ArtifactId refocused_ = std::exchange(state_.refocused, {});
    std::vector<Row> rows_;
    std::vector<PlacedCard> placed_;
    std::optional<PlacedCard> held_;
    struct {
        PlacedCard card;
        const Idea* neighbour = nullptr;
        bool goes_after = false;
    } step_;
};

}  // namespace

bool makes_ideas(const TaskState& running) {
    return running.task.kind == TaskKind::generate || running.task.kind == TaskKind::combine;
}

ui::Rect board_column(ui::Rect box) { return ui::VirtualList::column_in(box, 0, board_width(box)); }

std::size_t arrange_board(const SyncState& sync, const BoardView& view, CardListState& state) {
    const OpenSession& open = *sync.open;
    if (state.revision != open.revision || state.view != view) {
        if (state.view.filter != view.filter || state.view.grouping != view.grouping) state.list = {};
        if (is_blank(view.filter.text)) state.bodies.clear();
        const bool keeps_active = state.view == view;
        state.groups = arrange_cards(open.state, view, [&](const Idea& idea) {
            // A card does not vanish from under the caret because the words that found it were deleted.
            if (is_blank(view.filter.text) || (keeps_active && idea.id == state.active)) return true;
            const auto [body, is_new] = state.bodies.try_emplace(idea.graph.head().id);
            if (is_new) body->second = open.content_of(idea, idea.graph.head()).body;
            return holds_words(idea.title() + '\n' + comma_list(idea.marks.aliases) + '\n' +
                                   comma_list(idea.marks.tags) + '\n' + body->second,
                               view.filter.text);
        });
        state.numbers = open.state.idea_numbers();
        state.tags = tags_in(open.state);
        state.revision = open.revision;
        state.view = view;
    }
    std::size_t count = 0;
    for (const CardGroup& group : state.groups) count += group.cards.size();
    return count;
}

void card_list(const PaneContext& ctx, const CardListOptions& options, IdeasPaneState& pane) {
    CardList(ctx, options, pane).show();
}

}  // namespace stemma::app
