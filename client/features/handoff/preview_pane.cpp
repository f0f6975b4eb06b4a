#include "features/handoff/preview_pane.hpp"

#include <utility>

#include <fmt/format.h>

#include "features/handoff/words.hpp"
#include "handoff/package.hpp"
#include "sync/store_keys.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

using markdown::blocks_per_row;

markdown::Source source_of(const TextFile& file) {
    std::string_view text = file.text;
    if (text.starts_with(record_mark)) text.remove_prefix(record_mark.size());
    return {text, file.path.ends_with(".md") ? markdown::Syntax::document : markdown::Syntax::code};
}

std::string_view name_in(std::string_view folder, std::string_view path) {
    return path.starts_with(folder) ? path.substr(folder.size() + 1) : path;
}

}  // namespace

void PreviewPane::show(ui::Ui& ui, ui::Rect box, const HandoffPreview& preview, const std::string& key) {
    if (std::exchange(target_, preview.target) != preview.target) open_file_ = 0;
    const std::size_t files = preview.files.size();
    const std::size_t open = open_file_;
    markdown::Prose prose{.key = fmt::format("{} {}", key, open),
                          .source = open < files ? source_of(preview.files[open])
                                                 : markdown::Source{preview.message, markdown::Syntax::document},
                          .scale = markdown::Scale::small,
                          .block_count = blocks_per_row};
    const std::size_t text_rows = reader_.count_rows(prose);

    // The names come first, so that all of them are in sight above the text of the one that is open.
    const auto show_row = [&](std::size_t row) {
        if (row > 0) {
            prose.first_block = (row - 1) * blocks_per_row;
            reader_.prose(ui, prose);
            if (row == text_rows) ui::gap(ui, ui::space::lg);
            return;
        }
        ui::gap(ui, ui::space::md);
        if (!preview.pictures.empty()) {
            ui::text(ui, ui::format(ui::words<HandoffWords>().with_pictures, {std::to_string(preview.pictures.size())}),
                     ui::caption_text);
            ui::gap(ui, ui::space::sm);
        }
        if (files == 0) return;
        ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
            for (std::size_t index = 0; index < files; ++index) {
                const ui::ButtonOptions look{.kind = index == open ? ui::ButtonKind::secondary : ui::ButtonKind::ghost,
                                             .expanded = index == open};
                if (ui::button(ui, name_in(preview.feature_path, preview.files[index].path), look)) open_file_ = index;
            }
        });
        ui::gap(ui, ui::space::md);
    };
    const ui::Node node{.role = "region", .name = std::string(ui::words<HandoffWords>().preview), .box = box};
    reader_.show(ui, {.node = node},
                 {.count = text_rows + 1,
                  .key = [](std::size_t row) { return std::to_string(row); },
                  .show = show_row,
                  .usual_height = markdown::usual_height_of_blocks});
}

}  // namespace stemma::app
