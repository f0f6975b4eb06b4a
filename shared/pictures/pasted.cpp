#include "pictures/pasted.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/id.hpp"
#include "pictures/base64.hpp"
#include "pictures/format.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view pasted_folder = "pictures/";
constexpr std::size_t max_picture_name_bytes = 200;

std::size_t bytes_in(const PastedPicture& picture) { return picture.data.size() / 4 * 3; }

/// The file that `text` starts with, or nothing.
std::string_view leading_file(std::string_view text) {
    constexpr std::size_t hash_length = 36;
    if (!is_uuid(text.substr(0, hash_length))) return {};
    std::string_view rest = text.substr(hash_length);
    return skip_prefix(rest, {".png", ".jpeg", ".gif", ".webp"}) ? text.substr(0, text.size() - rest.size()) : "";
}

}  // namespace

PictureBytes read_pictures(std::span<const std::string> files, const PictureReader& read) {
    PictureBytes pictures;
    for (const std::string& file : files) {
        if (auto bytes = pictures.contains(file) ? std::nullopt : read(file)) pictures[file] = std::move(*bytes);
    }
    return pictures;
}

Result<std::string> inspect(PastedPicture& picture) {
    if (picture.data.size() > 2 * max_pasted_bytes) return refuse(ErrorCode::picture_too_large);
    std::string bytes = from_base64(picture.data).value_or("");
    const auto [width, height] = pixel_size(bytes);
    if (width == 0 || height == 0) return refuse(ErrorCode::not_a_picture);
    if (bytes.size() > max_pasted_bytes || std::max(width, height) > max_pasted_side)
        return refuse(ErrorCode::picture_too_large);
    picture.name =
        is_blank(picture.name) ? "picture" : one_line(whole_characters(picture.name, max_picture_name_bytes));
    picture.file = picture_file(bytes);
    picture.width = width;
    picture.height = height;
    return bytes;
}

Result<> check_message_pictures(std::span<const PastedPicture> pictures) {
    std::size_t bytes = 0;
    for (const PastedPicture& picture : pictures) bytes += bytes_in(picture);
    if (pictures.size() <= max_message_pictures && bytes <= max_message_picture_bytes) return {};
    return refuse(ErrorCode::too_many_pictures);
}

Result<> check_message_pictures(std::span<const PictureRef> pictures) {
    if (pictures.size() > max_message_pictures) return refuse(ErrorCode::too_many_pictures);
    const auto is_sound = [](const PictureRef& picture) {
        return !picture.file.empty() && leading_file(picture.file) == picture.file &&
               picture.name.size() <= max_picture_name_bytes && std::min(picture.width, picture.height) > 0 &&
               std::max(picture.width, picture.height) <= max_pasted_side;
    };
    return std::ranges::all_of(pictures, is_sound) ? Result<>() : refuse(ErrorCode::not_a_picture);
}

std::string picture_file(std::string_view bytes) {
    return fmt::format("{}.{}", derive_id(bytes, "picture"), picture_format(bytes));
}

std::string media_type_of(std::string_view file) { return fmt::format("image/{}", file.substr(file.rfind('.') + 1)); }

std::string data_address(std::string_view file, std::string_view base64) {
    return ("data:" + media_type_of(file) + ";base64,").append(base64);
}

std::string_view data_in(std::string_view address) { return address.substr(address.find(',') + 1); }

std::string picture_address(std::string_view file) { return std::string(pasted_folder).append(file); }

std::string picture_link(const PictureRef& picture) {
    constexpr std::string_view markup = "[]\\<>`*$|&";
    std::string description = picture.name.substr(0, picture.name.rfind('.'));
    std::ranges::replace_if(description, [&](char c) { return markup.contains(c); }, ' ');
    return fmt::format("![{}]({})", is_blank(description) ? "picture" : one_line(description),
                       picture_address(picture.file));
}

std::vector<std::string> pasted_files_in(std::string_view text) {
    std::vector<std::string> files;
    std::set<std::string_view> seen;
    for (std::size_t at = 0; (at = text.find(pasted_folder, at)) != text.npos;) {
        at += pasted_folder.size();
        const std::string_view file = leading_file(text.substr(at));
        if (!file.empty() && seen.insert(file).second) files.emplace_back(file);
    }
    return files;
}

}  // namespace stemma
