#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ui/markdown/diagram_view.hpp"
#include "ui/markdown/finder.hpp"
#include "ui/markdown/folds.hpp"
#include "ui/markdown/highlighter.hpp"
#include "ui/markdown/inset_views.hpp"
#include "ui/markdown/marks.hpp"
#include "ui/markdown/selection.hpp"
#include "ui/markdown/selection_handles.hpp"
#include "ui/markdown/text.hpp"
#include "ui/virtual_list.hpp"

namespace stemma::markdown {

struct ShownBlock;
struct ShownMark;

/// A text in a row of a Reader.
struct Prose {
    std::string key;  ///< Names the text within the reader, for the cache. An edited text needs a new key.
    Source source;
    std::size_t part = 0;  ///< Rises through the texts of one row.
    Scale scale = Scale::body;
    ui::Color color = ui::color::text;
    std::string_view code_label;  ///< Stands above code that names no language.
    bool shrinks_to_fit = false;  ///< Its box will be only as wide as `Reader::fitted_width`.
    /// The blocks to show, so that a long document can be spread over rows.
    std::size_t first_block = 0;
    std::size_t block_count = std::numeric_limits<std::size_t>::max();
    const PageHome* home = nullptr;  ///< Without one, a page has no pictures, and its own links lead nowhere.
};

/// For a long text that is spread over rows: enough that most lists stay in one, and few enough that only a screenful
/// is laid out.
inline constexpr std::size_t blocks_per_row = 16;
inline constexpr float usual_height_of_blocks = blocks_per_row * 64;

struct SourceSelection {
    Passage passage;
    std::optional<ui::Rect> box;  ///< On the page, around what is in sight of it.
    bool is_dragged = false;      ///< The person is still making it.
};

/// A virtual list whose rows hold markdown, with one selection across all of them. Keep it between frames.
class Reader {
public:
    /// The rows call `prose` for their texts, among any other widgets.
    void show(ui::Ui& ui, const ui::ListOptions& options, const ui::ListRows& rows);

    /// Takes the next place in the column.
    void prose(ui::Ui& ui, const Prose& prose);
    /// The width of the longest line when there is `room`.
    [[nodiscard]] float fitted_width(ui::Ui& ui, const Prose& prose, float room);
    [[nodiscard]] const std::vector<Block>& blocks(const Prose& prose) { return entry(prose).text.blocks(); }
    [[nodiscard]] std::size_t count_blocks(const Prose& prose);
    [[nodiscard]] std::size_t count_rows(const Prose& prose) {
        return (count_blocks(prose) + blocks_per_row - 1) / blocks_per_row;
    }
    /// Whether the rows are being run only for their texts, so that they can leave out other widgets.
    [[nodiscard]] bool wants_only_texts() const { return collected_.has_value(); }
    /// The empty room over a block; none for one that the text lacks.
    [[nodiscard]] float gap_above(const Prose& prose, std::size_t block);

    [[nodiscard]] ui::VirtualList& list() { return list_; }
    /// The scroller's, as of the last pass.
    [[nodiscard]] ui::NodeId node() const { return node_; }
    [[nodiscard]] std::optional<BlockPlace> first_in_sight() const { return first_in_sight_; }
    /// Of that block, from the top of the reader.
    [[nodiscard]] float top_of_first_in_sight() const { return top_of_first_in_sight_; }

    /// Marks `text` everywhere, and scrolls to its first match from the row with this key on, or from what is in sight.
    void find(ui::Ui& ui, std::string_view text, std::string row_key = {});
    void find_next(bool forwards) { finder_.step(forwards); }
    [[nodiscard]] const Finder& finder() const { return finder_; }
    /// For finding. Rows in sight are always read again; those from `row` on are too, in the next pass.
    void mark_changed_from(std::size_t row) { changed_from_ = row; }

    // One text may be the subject, which is dealt with by passages of its source. They count in the document: the
    // source without its `insertions`.

    /// Before each `show`, and before anything else is asked about `prose`. Its blocks lie in the rows from
    /// `first_row` on, `block_count` to each.
    void set_subject(const Prose& prose, std::size_t first_row, const Insertions* insertions = nullptr);
    /// Through which a subject that is a page is read.
    [[nodiscard]] PageCache& pages() { return pages_; }
    /// Reads a page that is about to be needed, if the frame has room. Returns whether it has been read.
    [[nodiscard]] bool read_ahead(ui::Ui& ui, std::string_view source);
    /// These two hold for the next `show` only. Where marks overlap, the set that was added last takes the click.
    void add_marks(MarkSet& marks) { mark_sets_.push_back(&marks); }
    void add_action(SelectionAction action) { actions_.push_back(std::move(action)); }

    [[nodiscard]] std::optional<SourceSelection> selection() const;
    /// An empty passage selects nothing.
    void select(Passage passage);
    /// Scrolls its start into sight, in the next `show`.
    void reveal(Passage passage, bool counts_insertions = false);
    /// Where the first block in sight starts.
    [[nodiscard]] std::optional<std::size_t> offset_in_sight() const;
    /// It counts the insertions. These two convert.
    [[nodiscard]] const SourceMap& source_map() const;
    [[nodiscard]] Passage as_shown(Passage passage) const;
    [[nodiscard]] Passage in_document(Passage passage) const;
    /// Opens the `<details>` around a block.
    void uncover(std::size_t block);

    /// Each is a block.
    struct Presses {
        std::optional<std::size_t> task;
        std::optional<std::size_t> link_target;
    };
    /// Of the last `show`.
    [[nodiscard]] const Presses& presses() const { return presses_; }

private:
    struct Entry {
        Text text;
        std::unordered_map<std::size_t, TokenCache> token_caches;
        std::unordered_map<std::size_t, DiagramView> diagram_views;
        std::unordered_map<std::size_t, InsetViews> inset_views;
        Folds folds;
        std::optional<std::size_t> focused_block;
        unsigned long last_used = 0;
    };
    struct Placed {
        std::size_t index = 0;
        ui::Rect box;
    };
    enum class Press { none, mouse, finger, keys };
    /// The text nearest to the pointer.
    struct Hit {
        Span span;
        float distance = 0;
        bool can_start = false;
    };

    /// What `find` was given, until the rows are known.
    struct PendingSearch {
        std::string text;
        std::string row_key;
    };

    struct Subject {
        std::string key;
        std::string_view source;  ///< For the pass in which it was set.
        BlockPlace start;
        std::size_t blocks_in_row = 1;
        const Insertions* insertions = nullptr;
    };
    /// What `reveal` was given, until the subject is known.
    struct Wanted {
        std::size_t offset = 0;
        bool counts_insertions = false;
    };

    Entry& entry(const Prose& prose);
    /// Nothing unless the block is a whole Mermaid source.
    [[nodiscard]] DiagramView* diagram(ui::Ui& ui, const Prose& prose, Entry& entry, std::size_t index);
    [[nodiscard]] float height_of(ui::Ui& ui, const Prose& prose, Entry& entry, std::size_t index);
    void show_blocks(ui::Ui& ui, const Prose& prose, Entry& entry, const std::vector<Placed>& blocks);
    void show_placed(ui::Ui& ui, const Prose& prose, Entry& entry, const Placed& placed);
    void show_page_controls(ui::Ui& ui, const ShownBlock& shown, Entry& entry, std::size_t index, ui::Point origin);
    /// These three come before, during and after the rows.
    void prepare_selecting(ui::Ui& ui, ui::Node& list);
    void hit_test_block(ui::Ui& ui, const ShownBlock& shown, BlockPlace place, ui::Point origin);
    void update_selection(ui::Ui& ui, const ui::ListRows& rows);
    [[nodiscard]] SelectionHandles::Result show_handles(ui::Ui& ui);
    void offer_keys(const ui::Ui& ui, ui::Node& list) const;
    void follow_keys(ui::Ui& ui);
    void follow_pointer(ui::Ui& ui);
    void grab_handle(ui::Ui& ui, std::size_t end);
    void copy_selection(ui::Ui& ui, const ui::ListRows& rows);
    /// Runs a row only to learn its blocks, which stay valid for this pass.
    [[nodiscard]] Finder::Blocks collect_blocks(ui::Ui& ui, const ui::ListRows& rows, std::size_t row);
    /// Returns whether the text is being copied whole, and needs no parsing for that.
    [[nodiscard]] bool collect_as_written(const Prose& prose);
    void update_finder(ui::Ui& ui, const ui::ListRows& rows);
    /// The current match, if it lies in this block.
    [[nodiscard]] std::optional<Range> current_match(const Block& block, BlockPlace place) const;
    /// `top` is the block's, on the page.
    void scroll_to(ui::Ui& ui, const BlockLayout& layout, std::size_t offset, float top);

    [[nodiscard]] const Text* subject_text() const;
    [[nodiscard]] Position position_of(ShownPlace place) const;
    /// One outside the subject gives its nearer end.
    [[nodiscard]] ShownPlace place_of(Position position) const;
    void prepare_marks(const ui::ListRows& rows);
    [[nodiscard]] std::vector<ShownMark> marks_in(const ShownBlock& shown, std::size_t block) const;
    void add_folded_marks(const ShownBlock& shown, std::size_t block, std::vector<ShownMark>& found) const;
    void place_marks(ui::Ui& ui, const ShownBlock& shown, ui::Point origin);

    ui::VirtualList list_;
    std::unordered_map<std::string, Entry> entries_;
    unsigned long pass_ = 0;
    std::size_t row_ = 0;
    Selection selection_;
    Unit unit_ = Unit::character;
    Press press_ = Press::none;  ///< In this pass.
    bool is_dragging_ = false;
    Press selected_by_ = Press::none;
    std::optional<ui::Rect> selection_box_;
    SelectionHandles handles_;
    ui::Point handle_offset_;  ///< From the finger to the caret that it drags.
    std::optional<Hit> hit_;
    /// Set while a row is run to gather its text. A container may run a text twice, hence the places.
    std::optional<Finder::Blocks> collected_;
    /// Set while that row is copied whole. Each of its texts that needs no parsing is kept here, as one block.
    std::map<BlockPlace, Block>* sources_ = nullptr;

    ui::NodeId node_ = 0;
    ui::Rect box_;
    ui::Rect text_box_;  ///< Without the room aside.
    std::set<std::size_t> shown_rows_;
    std::optional<BlockPlace> first_in_sight_;
    float top_of_first_in_sight_ = 0;
    Finder finder_;
    std::optional<PendingSearch> pending_search_;
    std::optional<std::size_t> changed_from_;
    bool reveals_match_ = false;
    bool reveals_sideways_ = false;

    std::optional<Subject> subject_;
    PageCache pages_{page_labels};
    std::vector<MarkSet*> mark_sets_;
    std::vector<SelectionAction> actions_;
    Presses presses_;
    std::optional<Wanted> wanted_;
    std::optional<Position> revealed_;           ///< Until it has been scrolled to.
    std::optional<Position> revealed_sideways_;  ///< And then, until it has been drawn.
};

}  // namespace stemma::markdown
