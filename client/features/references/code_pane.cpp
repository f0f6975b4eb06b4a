#include <algorithm>
#include <cmath>

#include "features/references/explanation.hpp"
#include "features/references/references.hpp"
#include "features/references/words.hpp"
#include "gate/code_check.hpp"
#include "references/mending.hpp"
#include "references/status.hpp"
#include "ui/markdown/copy_button.hpp"

namespace stemma::app {
namespace {

/// Without as many of its first folders as must go for its name to be seen.
std::string fitted_path(ui::Ui& ui, const ui::TextStyle& style, const std::string& path) {
    std::string shown = path;
    for (std::size_t slash = path.find('/');
         slash < path.size() - 1 && ui.fonts().measure(style, shown) > ui.available_width();
         slash = path.find('/', slash + 1))
        shown = "…" + path.substr(slash);
    return shown;
}

class CodePane {
public:
    CodePane(const PaneContext& ctx, OpenedReference& opened, CodeQuery query)
        : ctx_(ctx), opened_(opened), query_(std::move(query)) {}

    void show(ui::Rect box) {
        header(box.cut_top(ui::header_height));
        const auto about = [&] { this->about(); };
        const ui::ScrollOptions look{.padding = ui::space::md, .max_width = box.width};
        const float height = ui_.measure(box.width - 2 * look.padding, {}, about) + 2 * look.padding;
        ui::scroll_area(ui_, "about", box.cut_top(std::min(height, box.height / 2)), look, about);
        ui_.paint().fill(box.cut_top(1), ui::color::divider);
        contents(box);
    }

    void close() {
        ctx_.actions.push_back(CloseReference{});
        ui_.focus(opened_.opener);
    }

private:
    [[nodiscard]] const CodePage* page() const {
        const bool is_current = opened_.asked && opened_.asked->target.path == query_.target.path;
        return is_current && opened_.page && opened_.page->has_value() ? &**opened_.page : nullptr;
    }

    /// Of the target, as far as the page has them.
    [[nodiscard]] std::string target_lines(const CodePage& page) const {
        std::string text;
        for (std::size_t at = 0; at < page.lines.size(); ++at) {
            const std::size_t number = page.first_line + at;
            if (query_.target.end_line == 0 || (number >= query_.target.line && number <= query_.target.end_line))
                text.append(page.lines[at]).push_back('\n');
        }
        return text;
    }

    /// A base can hold code that was never committed. Its commit then has something else at those lines.
    [[nodiscard]] bool lacks_old_text() const {
        if (query_.commit.empty() || !opened_.page) return false;
        if (!*opened_.page)
            return opened_.page->error().code == ErrorCode::file_not_found ||
                   opened_.page->error().code == ErrorCode::commit_not_found;
        return !target_lines(**opened_.page).contains(opened_.reference.name);
    }

    void header(ui::Rect bar) {
        ui_.paint().fill(ui::Rect(bar).cut_bottom(1), ui::color::divider);
        ui_.column_at(bar.inset(ui::space::md, 0), {}, [&] {
            ui_.row({.min_height = bar.height}, [&] {
                if (!opened_.trail.empty() && ui::icon_button(ui_, words_.back, ui::Icon{"arrow-left"}))
                    opened_.trail.pop_back();
                ui_.stretch([&] {
                    constexpr ui::TextStyle style = ui::type::small.with_weight(600);
                    ui::text(ui_, fitted_path(ui_, style, query_.target.path),
                             {.style = style, .single_line = true, .heading_level = 1});
                });
                if (ui::icon_button(ui_, words_.why_code, ui::Icon{"route"})) {
                    const ResolvedReference& reference = opened_.reference;
                    const bool is_symbol = opened_.trail.empty() && reference.kind == ReferenceKind::symbol;
                    ctx_.actions.push_back(ExplainCode{is_symbol ? reference.text : query_.target.path});
                }
                if (const CodePage* shown = page(); shown != nullptr && !shown->lines.empty())
                    markdown::copy_button(ui_, words_.copy_lines, [&] { return target_lines(*shown); });
                if (ui::button(
                        ui_, words_.close_code,
                        {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"x"}, .icon_only = true, .autofocus = true}))
                    close();
            });
        });
    }

    void about() {
        const ResolvedReference& reference = opened_.reference;
        const auto next = [&] {
            if (ui::button(ui_, words_.next_wrong, {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"arrow-down"}}))
                ctx_.actions.push_back(OpenWrongReference{opened_.artifact_id, opened_.opener});
        };
        const bool has_next = looks_wrong(reference) && opened_.wrong_count > 1;
        // A link from the session's history can lead to a file that has gone since.
        const bool is_outdated = reference.status == ReferenceStatus::found && query_.commit.empty() && opened_.page &&
                                 !*opened_.page && opened_.page->error().code == ErrorCode::file_not_found;
        if (opened_.trail.empty() && !is_outdated &&
            reference_explanation(ui_, reference, true, has_next ? ui::BodyRef(next) : ui::BodyRef()))
            ctx_.actions.push_back(MendReference{});
        if (opened_.trail.empty() && reference.targets.size() > 1) {
            std::vector<std::string> places;
            places.reserve(reference.targets.size());
            for (const ReferenceTarget& target : reference.targets) places.push_back(spell_target(target));
            if (const auto picked = ui::option_list(ui_, words_.places, places, ui::Icon{"file-code"}, opened_.target))
                opened_.target = *picked;
        }
        if (const std::string said = caption(); !said.empty()) ui::text(ui_, said, ui::caption_text);
    }

    [[nodiscard]] std::string caption() const {
        const CodePage* shown = page();
        if (shown == nullptr || lacks_old_text()) return "";
        if (shown->entries) return shown->is_cut ? ui::format(words_.some_files, {shown->entries->size()}) : "";
        std::string said;
        if (shown->is_cut) {
            const std::size_t last = shown->first_line + shown->lines.size() - 1;
            said = ui::format(words_.some_lines, {shown->first_line, last, shown->line_count}) + ' ';
        }
        if (!query_.commit.empty()) return said + ui::format(words_.as_it_was, {short_commit(query_.commit)});
        if (!shown->changes) return said;
        return said + ui::format(shown->changes->empty() ? words_.unchanged_since : words_.changes_since,
                                 {short_commit(query_.since)});
    }

    void contents(ui::Rect box) {
        const CodePage* shown = page();
        if (shown != nullptr && !shown->lines.empty() && !lacks_old_text())
            return opened_.lines.show(ui_, box, ui::format(words_.lines_of, {shown->path}));
        ui::scroll_area(ui_, "in " + query_.target.path, box, {.padding = ui::space::md, .max_width = box.width}, [&] {
            if (lacks_old_text()) return ui::text(ui_, words_.no_old_text, ui::muted_text);
            if (shown != nullptr)
                return shown->entries ? folder(*shown->entries) : ui::text(ui_, words_.empty_file, ui::muted_text);
            if (ctx_.sync.is_offline()) return ui::text(ui_, words_.offline, ui::muted_text);
            if (!opened_.page || *opened_.page) return ui::spinner(ui_, words_.loading);
            ui::text(ui_, opened_.page->error().message, ui::muted_text);
        });
    }

    void folder(const std::vector<std::string>& entries) {
        std::vector<std::string> names;
        names.reserve(entries.size());
        for (const std::string& entry : entries) names.push_back(entry.substr(entry.rfind('/', entry.size() - 2) + 1));
        if (const auto picked = ui::option_list(ui_, words_.files, names, ui::Icon{"chevron-right"}, std::nullopt))
            opened_.trail.push_back(entries[*picked]);
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    OpenedReference& opened_;
    CodeQuery query_;
    const ReferenceWords& words_ = ui::words<ReferenceWords>();
};

void show_code(const PaneContext& ctx, ui::Node node, ReferencesState& state) {
    const auto query = state.opened.and_then(&OpenedReference::query);
    if (!query || !state.opened) return;
    OpenedReference& opened = *state.opened;
    CodePane pane(ctx, opened, *query);
    const ui::Rect box = node.box;
    node.name = ui::words<ReferenceWords>().code;
    node.keys = {"Escape"};
    const ui::NodeId id = ctx.ui.node("code", std::move(node), [&] { pane.show(box); });
    if (ctx.ui.key_pressed(id, "Escape")) return pane.close();
    if (opened.asked != opened.query() || opened.asked_in != state.epoch) ctx.actions.push_back(LoadCode{});
}

}  // namespace

void code_pane(const PaneContext& ctx, ui::Rect box, ReferencesState& state) {
    show_code(ctx, {.role = "region", .box = box}, state);
}

void code_sheet(const PaneContext& ctx, ReferencesState& state) {
    constexpr float share = 0.8F;
    ui::Ui& ui = ctx.ui;
    const ui::NodeId id = ui.popup("code", {.keys = {"Escape"}}, [&] {
        const ui::Rect box = ui.page().cut_bottom(std::floor(share * ui.page().height));
        ui.paint().fill(ui.page(), ui::color::scrim);
        ui.paint().raised({box.x, box.y, box.width, box.height + ui::radius::dialog}, ui::radius::dialog);
        show_code(ctx, {.role = "dialog", .box = box}, state);
    });
    if (ui.clicked(id) || ui.key_pressed(id, "Escape")) ctx.actions.push_back(CloseReference{});
}

}  // namespace stemma::app
