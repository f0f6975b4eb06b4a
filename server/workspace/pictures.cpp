#include <algorithm>
#include <array>

#include "disk/text_file.hpp"
#include "pictures/format.hpp"
#include "text/plain.hpp"
#include "workspace/project_files.hpp"
#include "workspace/visible_files.hpp"

namespace stemma {
namespace {

/// Empty for what is no picture. The bytes decide, since a PNG is often a JPEG that was renamed.
std::string picture_type(std::string_view extension, std::string_view bytes) {
    if (extension == ".svg") return bytes.contains("<svg") ? "image/svg+xml" : "";
    const std::string_view format = picture_format(bytes);
    return format.empty() ? "" : std::string("image/").append(format);
}

}  // namespace

Result<PictureFile> ProjectFiles::picture(std::string_view path) const {
    constexpr auto extensions = std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"});
    const auto file = visible().admit(path);
    if (!file) return propagate(file);
    const std::string extension = ascii_lower(std::filesystem::path(file->real).extension().native());
    if (!std::ranges::contains(extensions, extension)) return refuse(ErrorCode::file_not_found);
    auto bytes = read_bytes(root_ / file->real, file->given, max_picture_bytes);
    if (!bytes) return propagate(bytes);
    std::string type = picture_type(extension, *bytes);
    if (type.empty()) return refuse(ErrorCode::file_not_found);
    return PictureFile{std::move(type), std::move(*bytes)};
}

}  // namespace stemma
