#pragma once

#include <span>
#include <string>

#include "export/export_choice.hpp"

namespace stemma {

struct ExportedFile {
    std::string name;
    std::string media_type;
    std::string bytes;
};

/// `state` is the fold of `log`. Of HTML this gives only the session's element: the relay and the browser each put
/// their copy of the app around it. `pictures` are for Word, and `pasted` for Stemma JSON.
[[nodiscard]] Result<ExportedFile> export_file(const ExportChoice& choice, const SessionState& state,
                                               std::span<const Event> log, const Pictures& pictures = {},
                                               const PictureBytes& pasted = {});

/// The manuscript's pasted pictures as they are, for where no browser can draw them.
[[nodiscard]] Pictures undrawn_pictures(const Manuscript& manuscript, const PictureBytes& pasted, ExportFormat format);

/// A web page's pictures for each theme, as web/diagrams.js reads them.
[[nodiscard]] std::string diagrams_element(const Pictures& light, const Pictures& dark = {});

/// Data for a web page.
[[nodiscard]] std::string json_element(std::string_view id, std::string_view json);

}  // namespace stemma
