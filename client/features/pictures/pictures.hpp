#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "pictures/pasted.hpp"
#include "sync/action.hpp"
#include "ui/ui.hpp"

// Pasted pictures: taking one in, showing it, and getting its bytes back from the browser.
namespace stemma::app {

/// A file as the browser has read it: `base64` is empty if it was too large for that. An error is ready to be shown.
[[nodiscard]] Result<PastedPicture> take_picture(std::string name, std::uint64_t bytes, std::string base64);

/// Draws it as large as fits in `box`, in a frame. Gives the name of its node, which says so if it cannot be had.
[[nodiscard]] std::string paint_pasted(ui::Ui& ui, const SessionId& session_id, const PictureRef& picture,
                                       ui::Rect box);

/// A message's pictures, small and against the right edge; or, with `enlarged`, as large as there is room for.
/// Returns whether one was pressed.
[[nodiscard]] bool message_pictures(ui::Ui& ui, const SessionId& session_id, std::span<const PictureRef> pictures,
                                    bool enlarged);

/// Nothing while any is on its way; a frame follows then. One that cannot be had is missing.
[[nodiscard]] std::optional<PictureBytes> gather_pictures(ui::Ui& ui, const SessionId& session_id,
                                                          std::span<const std::string> files);
/// The same for a download, whose person is told of what is missing.
[[nodiscard]] std::optional<PictureBytes> gather_for_download(ui::Ui& ui, const SessionId& session_id,
                                                              std::span<const std::string> files, Actions& actions);
/// Whether `gather_pictures` would give all of them at once.
[[nodiscard]] bool are_at_hand(ui::Ui& ui, const SessionId& session_id, std::span<const PictureRef> pictures);

}  // namespace stemma::app
