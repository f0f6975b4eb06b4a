#include "features/composer/attachments.hpp"

#include <algorithm>
#include <functional>

#include "features/composer/words.hpp"
#include "features/pictures/pictures.hpp"
#include "i18n/error_text.hpp"
#include "text/plain.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

template <typename T>
void removable(ui::Ui& ui, std::vector<T>& files, const auto& name_of) {
    std::optional<std::size_t> removed;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::string& name = std::invoke(name_of, files[i]);
        const std::string action = ui::format(ui::words<ComposerWords>().remove, {name});
        if (ui::button(ui, name, {.icon = ui::Icon{"x"}, .small = true, .name = action})) removed = i;
    }
    if (removed) files.erase(files.begin() + static_cast<std::ptrdiff_t>(*removed));
}

void removable_pictures(ui::Ui& ui, std::vector<PastedPicture>& pictures, std::span<const std::string> stored) {
    constexpr ui::Size size{72, 56};
    std::optional<std::string> removed;
    for (const PastedPicture& picture : pictures) {
        const float button = ui.control_height();
        ui::Rect rest = ui.place({size.width + button, size.height});
        if (ui.measuring() || !std::ranges::contains(stored, picture.file)) continue;
        const ui::Rect box = rest.cut_left(size.width);
        const std::string name = paint_pasted(ui, SessionId(draft_session), picture, box);
        ui.node(picture.file, {.role = "img", .name = name, .box = box});
        ui.column_at(rest.cut_top(button), {}, [&] {
            if (ui::icon_button(ui, ui::format(ui::words<ComposerWords>().remove, {picture.name}), ui::Icon{"x"}))
                removed = picture.file;
        });
    }
    std::erase_if(pictures, [&](const PastedPicture& picture) { return picture.file == removed; });
}

/// False if the file is no picture at all.
bool take_as_picture(const ui::InputFile& file, PendingAttachments& pending) {
    // One that is too large comes without its bytes.
    const std::string name = ascii_lower(file.name);
    std::string_view ending = std::string_view(name).substr(name.rfind('.') + 1);
    if (file.base64.empty() && (file.text || !skip_prefix(ending, {"png", "jpg", "jpeg", "gif", "webp"}))) return false;
    const auto picture = take_picture(file.name, file.bytes, file.base64);
    if (!picture) {
        if (picture.error().code == ErrorCode::not_a_picture) return false;
        pending.problem = picture.error().message;
        return true;
    }
    pending.add_picture(*picture);
    if (const auto fits = check_message_pictures(pending.pictures); !fits) {
        pending.pictures.pop_back();
        pending.problem = explain(fits.error());
    }
    return true;
}

}  // namespace

void take_files(std::span<const ui::InputFile> files, const Limits& limits, PendingAttachments& pending) {
    const auto& words = ui::words<ComposerWords>();
    if (!files.empty()) pending.problem.clear();
    for (const ui::InputFile& file : files) {
        if (take_as_picture(file, pending)) continue;
        const auto& [name, bytes, text, base64] = file;
        if (!text) {
            pending.problem = ui::format(bytes > limits.message_bytes ? words.too_large : words.not_text,
                                         {name, spell_bytes(limits.message_bytes)});
            continue;
        }
        pending.attachments.push_back({name, *text});
        if (const auto fits = limits.check_message("", pending.attachments); !fits) {
            pending.attachments.pop_back();
            pending.problem = explain(fits.error());
        }
    }
}

std::string refusal_of_paste(std::size_t bytes, const Limits& limits) {
    const std::size_t longest = std::max({limits.message_bytes, limits.idea_bytes, limits.document_bytes});
    return bytes > longest ? ui::format(ui::words<ComposerWords>().paste_too_large, {spell_bytes(longest)}) : "";
}

void show_attachments(ui::Ui& ui, PendingAttachments& pending, std::span<const std::string> stored_pictures) {
    if (!pending.problem.empty() && ui::dismissible_banner(ui, ui::Tone::danger, pending.problem))
        pending.problem.clear();
    if (pending.empty()) return;
    ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
        removable_pictures(ui, pending.pictures, stored_pictures);
        removable(ui, pending.project_files, std::identity());
        removable(ui, pending.attachments, &AttachedFile::name);
    });
}

}  // namespace stemma::app
