#include <algorithm>

#include "chapters/answer.hpp"
#include "chapters/heading.hpp"
#include "features/chapters/chapters.hpp"
#include "features/chapters/words.hpp"
#include "features/export/export.hpp"
#include "features/import/import.hpp"
#include "features/open_file/open_file.hpp"
#include "text/plain.hpp"
#include "text/typed_number.hpp"
#include "ui/dialogs.hpp"
#include "ui/virtual_list.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

struct ChapterRow {
    enum class Kind { heading, chapter, planned, taken_out, other, none, open_file };
    Kind kind = Kind::heading;
    std::string_view title;
    const Document* document = nullptr;
    std::size_t number = 0;  ///< In the manuscript, or in the outline.
};

class ChapterList {
public:
    ChapterList(const PaneContext& ctx, ChaptersState& state) : ctx_(ctx), state_(state) {}

    void show(ui::Rect box) {
        ui::Rect top = ui::VirtualList::column_in(box);
        top.cut_top(ui::space::md);
        box.cut_top(ui_.column_at(top, {}, [&] { header(); }) + ui::space::md + ui::space::sm);
        const std::vector<ChapterRow> all = rows();
        const auto key = [&](std::size_t index) {
            const ChapterRow& row = all[index];
            return row.document != nullptr ? std::string(row.document->id)
                                           : std::to_string(row.number).append(row.title);
        };
        ui_.local<ui::VirtualList>(ui_.id("chapter rows"))
            .show(ui_, {.node = {.role = "group", .name = std::string(words_.chapters), .box = box}},
                  {all.size(), key, [&](std::size_t index) { show_row(all[index]); }, ui_.control_height()});
        form();
    }

private:
    void header() {
        std::size_t total = 0;
        for (const Document* chapter : chapters_) total += word_count_of(open_, *chapter, state_);
        ui_.row({.gap = ui::space::xs}, [&] {
            if (ui::icon_button(ui_, words_.back, ui::Icon{"arrow-left"})) ctx_.actions.push_back(ShowChapters{false});
            ui_.stretch([&] { ui::heading(ui_, words_.chapters); });
            if (!chapters_.empty()) export_button(ui_, ctx_.sync, {.part = ExportPart::manuscript}, ctx_.actions);
            if (ctx_.sync.is_closed()) return;
            const auto picked = ui::menu_button(ui_, words_.more,
                                                {{words_.add, ui::Icon{"plus"}}, {words_.import, ui::Icon{"upload"}}});
            if (picked == 0U) add_empty();
            if (picked == 1U) ctx_.actions.push_back(ChooseImportFiles{open_.id});
        });
        ui_.row({}, [&] {
            write_next_button(ctx_, true);
            ui_.stretch();
            ui::text(ui_, spell_words(total), ui::muted_line);
        });
    }

    void add_empty() const {
        std::size_t number = chapters_.size() + 1;
        const std::string& last = chapters_.empty() ? open_.state.topic : chapters_.back()->title();
        const auto label = chapters_.empty() ? std::nullopt : chapter_label(last);
        if (label && label->kind == ChapterLabel::Kind::chapter) number = label->number + 1;
        const std::string title =
            plan_.next() > 0 ? plan_.planned[plan_.next() - 1].title : numbered_title(number, last);
        const std::string source = heading_source(title);
        ctx_.submit(AddDocument{{}, source, with_heading("", source), DocType::chapter});
    }

    [[nodiscard]] std::vector<ChapterRow> rows() const {
        using enum ChapterRow::Kind;
        std::vector<ChapterRow> all;
        const auto add_under = [&](std::string_view name, const ChapterRow& row) {
            if (all.empty() || all.back().kind != row.kind) all.push_back({heading, name});
            all.push_back(row);
        };
        for (const Document* each : chapters_) all.push_back({chapter, each->title(), each, all.size() + 1});
        for (std::size_t index = 0; index < plan_.planned.size(); ++index) {
            if (plan_.written[index].empty())
                add_under(words_.planned, {planned, plan_.planned[index].title, nullptr, index + 1});
        }
        if (all.empty()) all.push_back({none, words_.none});
        for (const Document& each : open_.state.documents) {
            if (each.type == DocType::chapter && !std::ranges::contains(chapters_, &each))
                add_under(words_.taken_out, {taken_out, each.title(), &each});
        }
        for (const Document& each : open_.state.documents) {
            if (each.type != DocType::chapter) add_under(words_.others, {other, each.title(), &each});
        }
        if (!ctx_.sync.is_closed()) all.push_back({open_file});
        return all;
    }

    void show_row(const ChapterRow& row) {
        using enum ChapterRow::Kind;
        if (row.kind == heading || row.kind == none || row.kind == open_file) {
            ui::gap(ui_, ui::space::md);
            if (row.kind == open_file) open_file_button(ui_, ctx_.sync, ctx_.actions, ui::ButtonKind::ghost);
            if (row.kind != open_file) ui::text(ui_, row.title, row.kind == none ? ui::muted_text : ui::caption_text);
            return ui::gap(ui_, ui::space::xs);
        }
        ui_.row({.gap = ui::space::xs, .min_height = ui_.control_height()}, [&] {
            ui_.stretch([&] {
                if (row.kind == planned) return ui::text(ui_, row.title, ui::muted_line);
                if (title_button(row)) ctx_.actions.push_back(ShowDocument{row.document->id});
            });
            if (ctx_.sync.read_only) return;
            if (row.kind == chapter) menu(row);
            if (row.kind == taken_out &&
                ui::icon_button(ui_, ui::format(words_.put_back, {row.title}), ui::Icon{"undo-2"}))
                ctx_.submit(PlaceChapter{{}, row.document->id, chapters_.size() + 1});
            if (row.kind == planned && !ctx_.sync.is_closed() &&
                ui::button(ui_, ui::format(words_.write, {row.title}),
                           {.kind = ui::ButtonKind::ghost,
                            .icon = ui::Icon{"file-pen-line"},
                            .icon_only = true,
                            .disabled = !may_write_chapter(ctx_.sync)}))
                write_chapter(ctx_, row.number);
        });
    }

    /// Its number, its title, any blockers and its length, on one line.
    bool title_button(const ChapterRow& row) {
        const ui::Rect box = ui_.place({ui_.available_width(), ui_.control_height()});
        if (ui_.measuring()) return false;
        const bool is_chapter = row.document->type == DocType::chapter;
        const std::size_t count = is_chapter ? word_count_of(open_, *row.document, state_) : 0;
        const bool is_blocked = row.document->gate().state == GateState::blocked;
        std::string name(row.title);
        if (is_blocked) name.append(", ").append(words_.blocked);
        if (is_chapter) name.append(", ").append(spell_words(count));
        const ui::NodeId id = ui_.node("open", {.role = "button", .text = name, .box = box, .clips = true});
        if (ui_.hovered(id)) ui_.paint().fill(box, ui::color::hover, ui::radius::control);
        const ui::TextStyle style = ui::type::small;
        ui::Rect rest = box.inset(0, (box.height - style.line_height) / 2);
        rest.cut_right(ui::space::sm);
        const auto write_muted = [&](ui::Rect cell, const std::string& text) {
            ui_.paint().text({cell.x + cell.width - ui_.fonts().measure(style, text), cell.y}, style, ui::color::muted,
                             text);
        };
        if (row.number > 0) {
            write_muted(rest.cut_left(ui_.fonts().measure(style, chapters_.size() < 100 ? "00" : "000")),
                        std::to_string(row.number));
            rest.cut_left(ui::space::md);
        }
        if (is_chapter) write_muted(rest.cut_right(ui_.fonts().measure(style, "000,000")), ui::format_count(count));
        if (is_blocked) {
            const ui::Rect cell = rest.cut_right(ui_.fonts().measure(style, words_.blocked));
            ui_.paint().text({cell.x, cell.y}, style, ui::color::danger, words_.blocked);
            rest.cut_right(ui::space::sm);
        }
        const bool is_shown = row.document->id == ctx_.nav.shown_document;
        ui_.paint().text({rest.x, rest.y}, style, is_shown ? ui::color::accent : ui::color::text,
                         ui_.fonts().ellipsize(style, row.title, rest.width));
        return ui_.clicked(id);
    }

    void menu(const ChapterRow& row) {
        const ArtifactId& id = row.document->id;
        const auto picked = ui::menu_button(ui_, ui::format(words_.actions, {row.title}),
                                            {{words_.rename, ui::Icon{"pencil"}},
                                             {words_.move_up, ui::Icon{"arrow-up"}},
                                             {words_.move_down, ui::Icon{"arrow-down"}},
                                             {words_.move_to, ui::Icon{"list-ordered"}},
                                             {words_.take_out, ui::Icon{"eye-off"}}});
        if (picked == 0U) state_.form = {id, false, shown_heading(row.title)};
        if (picked == 1U && row.number > 1) ctx_.submit(PlaceChapter{{}, id, row.number - 1});
        if (picked == 2U) ctx_.submit(PlaceChapter{{}, id, row.number + 1});
        if (picked == 3U) state_.form = {id, true, std::to_string(row.number)};
        if (picked == 4U) ctx_.submit(PlaceChapter{{}, id, 0});
    }

    /// 0 if the text names none. One past the end is the last.
    [[nodiscard]] std::size_t position_in(std::string_view text) const {
        return static_cast<std::size_t>(std::min<std::uint64_t>(typed_number(text).value_or(0), chapters_.size()));
    }

    [[nodiscard]] std::optional<CommandPayload> request_of(const ChaptersState::Form& form,
                                                           const Document& chapter) const {
        const std::string text = one_line(form.text);
        if (text.empty()) return std::nullopt;
        if (form.moves) return PlaceChapter{{}, chapter.id, position_in(text)};
        const Version& head = chapter.graph.head();
        const std::string title = heading_source(text);
        return Edit{{}, chapter.id, head.id, title, with_heading(open_.content_of(chapter, head).body, title)};
    }

    void form() {
        const Document* chapter = state_.form ? open_.state.find_document(state_.form->artifact_id) : nullptr;
        if (chapter == nullptr) return;
        ChaptersState::Form& form = *state_.form;
        const std::string label = ui::format(form.moves ? words_.position : words_.title, {chapters_.size()});
        const auto accepts = [&](std::string_view text) { return !form.moves || position_in(text) > 0; };
        const ui::Confirmation answer = ui::prompt_dialog(ui_, chapter->title(), label, form.text, accepts);
        const auto request = answer == ui::Confirmation::confirmed ? request_of(form, *chapter) : std::nullopt;
        if (request) ctx_.submit(*request);
        if (request || answer == ui::Confirmation::cancelled) state_.form.reset();
    }

    const PaneContext& ctx_;
    ChaptersState& state_;
    ui::Ui& ui_ = ctx_.ui;
    const OpenSession& open_ = *ctx_.sync.open;
    const ChapterPlan& plan_ = plan_of(open_, state_);
    std::vector<const Document*> chapters_ = chapters_of(open_.state);
    const ChapterWords& words_ = ui::words<ChapterWords>();
};

}  // namespace

void chapter_list(const PaneContext& ctx, ui::Rect box, ChaptersState& state) { ChapterList(ctx, state).show(box); }

}  // namespace stemma::app
