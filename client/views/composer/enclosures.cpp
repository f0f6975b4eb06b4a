#include "views/composer/enclosures.hpp"

#include <functional>

#include "text/plain.hpp"
#include "ui/widgets.hpp"
#include "views/composer/words.hpp"
#include "words/refusals.hpp"

namespace stemma::views {
namespace {

template <typename T>
void removable(ui::Ui& ui, std::vector<T>& files, const auto& name_of) {
    std::optional<std::size_t> removed;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::string& name = std::invoke(name_of, files[i]);
        const std::string action = ui::fill_in(ui::words<ComposerWords>().remove, {name});
        if (ui::button(ui, name, {.icon = ui::Icon{"x"}, .small = true, .name = action})) removed = i;
    }
    if (removed) files.erase(files.begin() + static_cast<std::ptrdiff_t>(*removed));
}

}  // namespace

void take_files(std::span<const ui::GivenFile> files, const Limits& limits, Enclosures& enclosures) {
    const auto& words = ui::words<ComposerWords>();
    if (!files.empty()) enclosures.problem.clear();
    for (const auto& [name, bytes, text] : files) {
        if (!text) {
            enclosures.problem = ui::fill_in(bytes > limits.message_bytes ? words.too_large : words.not_text,
                                             {name, spell_bytes(bytes), spell_bytes(limits.message_bytes)});
            continue;
        }
        enclosures.attachments.push_back({name, *text});
        if (const auto fits = limits.check_message("", enclosures.attachments); !fits) {
            enclosures.attachments.pop_back();
            enclosures.problem = explain(fits.error());
        }
    }
}

void show_enclosures(ui::Ui& ui, Enclosures& enclosures) {
    if (!enclosures.problem.empty()) {
        ui::banner(ui, ui::Tone::danger, std::string(enclosures.problem), [&] {
            if (ui::icon_button(ui, ui::words<ui::CommonWords>().dismiss, ui::Icon{"x"})) enclosures.problem.clear();
        });
    }
    if (enclosures.empty()) return;
    ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
        removable(ui, enclosures.project_files, std::identity());
        removable(ui, enclosures.attachments, &AttachedFile::name);
    });
}

}  // namespace stemma::views
