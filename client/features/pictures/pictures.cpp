#include "features/pictures/pictures.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "features/pictures/words.hpp"
#include "i18n/error_text.hpp"
#include "markdown/addresses.hpp"
#include "pictures/base64.hpp"
#include "sync/sync_actions.hpp"
#include "ui/markdown/inset_views.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

using markdown::Diagram;

constexpr ui::Size small_picture{240, 160};
/// Enough for a finger.
constexpr float least_side = 44;

/// Nothing while it is on its way.
std::optional<Diagram> look_up(ui::Ui& ui, const SessionId& session_id, const std::string& file) {
    markdown::Diagrams* diagrams = ui.input().diagrams;
    if (diagrams == nullptr) return Diagram{.outcome = Diagram::Outcome::left_out};
    const markdown::Inset inset{.kind = markdown::Inset::Kind::picture, .source = picture_address(file)};
    return diagrams->draw_inset(inset_key(inset, ""), session_id);
}

bool is_drawn(const std::optional<Diagram>& drawn) { return drawn && drawn->outcome == Diagram::Outcome::drawn; }

/// It is never stretched.
ui::Size fitted(ui::Size size, ui::Size room) {
    const float scale =
        std::min({1.F, room.width / std::max(size.width, 1.F), room.height / std::max(size.height, 1.F)});
    return {size.width * scale, size.height * scale};
}

ui::Size frame_of(const PictureRef& picture, ui::Size room) {
    const ui::Size size = fitted({static_cast<float>(picture.width), static_cast<float>(picture.height)}, room);
    return {std::max(size.width, least_side), std::max(size.height, least_side)};
}

/// Takes as many as fit side by side from the front of `pictures`. Returns whether one was pressed.
bool row_of_pictures(ui::Ui& ui, const SessionId& session_id, std::span<const PictureRef>& pictures, bool enlarged) {
    constexpr float share_of_page = 0.7F;
    const float width = ui.available_width();
    const ui::Size room = enlarged ? ui::Size{width, ui.page().height * share_of_page}
                                   : ui::Size{std::min(width, small_picture.width), small_picture.height};
    std::vector<ui::Size> frames;
    ui::Size whole{-ui::space::sm, 0};
    for (const PictureRef& picture : pictures) {
        const ui::Size frame = frame_of(picture, room);
        if (!frames.empty() && whole.width + ui::space::sm + frame.width > width) break;
        frames.push_back(frame);
        whole = {whole.width + ui::space::sm + frame.width, std::max(whole.height, frame.height)};
    }
    ui::Rect row = ui.place({width, whole.height}).cut_right(whole.width);
    bool pressed = false;
    for (std::size_t index = 0; index < frames.size() && !ui.measuring(); ++index) {
        const ui::Rect box = row.cut_left(frames[index].width).cut_bottom(frames[index].height);
        row.cut_left(ui::space::sm);
        const PictureRef& picture = pictures[index];
        const std::string name = paint_pasted(ui, session_id, picture, box);
        pressed |=
            ui.clicked(ui.node(picture.file, {.role = "button", .name = name, .box = box, .expanded = enlarged}));
    }
    pictures = pictures.subspan(frames.size());
    return pressed;
}

}  // namespace

Result<PastedPicture> take_picture(std::string name, std::uint64_t bytes, std::string base64) {
    PastedPicture picture{{.name = std::move(name)}, std::move(base64)};
    const auto judged = picture.data.empty() && bytes > 0 ? refuse(ErrorCode::picture_too_large) : inspect(picture);
    if (judged) return picture;
    return refuse(judged.error().code,
                  ui::format(ui::words<PictureWords>().problem, {picture.name, explain(judged.error())}));
}

std::string paint_pasted(ui::Ui& ui, const SessionId& session_id, const PictureRef& picture, ui::Rect box) {
    const auto& words = ui::words<PictureWords>();
    const auto drawn = look_up(ui, session_id, picture.file);
    const bool has_failed = drawn && !is_drawn(drawn);
    const auto in_middle = [&](ui::Size size) {
        return box.inset((box.width - size.width) / 2, (box.height - size.height) / 2);
    };
    ui.paint().fill(box, ui::color::hover);
    if (drawn && !has_failed)
        markdown::paint_picture(ui, drawn->picture, in_middle(fitted(drawn->size, {box.width, box.height})));
    if (has_failed)
        ui.column_at(in_middle({ui::icon_size, ui::icon_size}), {}, [&] { ui::icon(ui, ui::Icon{"image-off"}); });
    ui.paint().stroke(box, ui::color::divider, 0);
    return ui::format(has_failed ? words.unavailable : words.picture, {picture.name});
}

bool message_pictures(ui::Ui& ui, const SessionId& session_id, std::span<const PictureRef> pictures, bool enlarged) {
    bool pressed = false;
    while (!pictures.empty()) {
        pressed |= row_of_pictures(ui, session_id, pictures, enlarged);
        ui::gap(ui, ui::space::sm);
    }
    return pressed;
}

std::optional<PictureBytes> gather_pictures(ui::Ui& ui, const SessionId& session_id,
                                            std::span<const std::string> files) {
    bool have_come = true;
    for (const std::string& file : files) have_come &= look_up(ui, session_id, file).has_value();
    if (!have_come) return std::nullopt;
    return read_pictures(files, [&](const std::string& file) -> std::optional<std::string> {
        const auto drawn = look_up(ui, session_id, file);
        if (!drawn || !is_drawn(drawn)) return std::nullopt;
        return from_base64(data_in(ui.input().diagrams->address(drawn->picture)));
    });
}

std::optional<PictureBytes> gather_for_download(ui::Ui& ui, const SessionId& session_id,
                                                std::span<const std::string> files, Actions& actions) {
    auto pictures = gather_pictures(ui, session_id, files);
    if (pictures && pictures->size() < files.size())
        actions.push_back(ShowNotice{std::string(ui::words<PictureWords>().left_out)});
    return pictures;
}

bool are_at_hand(ui::Ui& ui, const SessionId& session_id, std::span<const PictureRef> pictures) {
    return std::ranges::all_of(pictures,
                               [&](const PictureRef& each) { return is_drawn(look_up(ui, session_id, each.file)); });
}

}  // namespace stemma::app
