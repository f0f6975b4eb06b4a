#pragma once

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "session/limits.hpp"
#include "ui/ui.hpp"

namespace stemma::app {

/// What is to go with the next message.
struct PendingAttachments {
    std::vector<AttachedFile> attachments;
    std::vector<std::string> project_files;
    std::vector<PastedPicture> pictures;
    std::set<std::string> looked_up;  ///< The words after an `@` that have had their chance to add a file.
    std::string problem;              ///< Why the last file was not taken.

    [[nodiscard]] bool empty() const { return attachments.empty() && project_files.empty() && pictures.empty(); }
    void add_picture(const PastedPicture& picture) {
        if (!std::ranges::contains(pictures, picture.file, &PastedPicture::file)) pictures.push_back(picture);
    }
    void add_project_file(const std::string& path) {
        if (!std::ranges::contains(project_files, path)) project_files.push_back(path);
    }
};

/// Attaches those that a message can hold, and says why not for the last that it cannot.
void take_files(std::span<const ui::InputFile> files, const Limits& limits, PendingAttachments& pending);

/// Empty unless no text could be that long. A field that took such a paste might stop the page, or crash it.
[[nodiscard]] std::string refusal_of_paste(std::size_t bytes, const Limits& limits);

/// Stands for a session in the keys of the pictures that are in a message box.
inline constexpr std::string_view draft_session = "draft";

/// Each with a button that takes it off again. Only the pictures that the store has can be drawn.
void show_attachments(ui::Ui& ui, PendingAttachments& pending, std::span<const std::string> stored_pictures);

}  // namespace stemma::app
