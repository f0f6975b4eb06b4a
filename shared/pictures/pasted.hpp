#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/fields.hpp"

// A picture that a person has put into a session. It is known by its `file`: a hash of its bytes, and its format.
namespace stemma {

/// As base64 that is 5 MB. It and the next are what Anthropic takes, the strictest of the providers.
inline constexpr std::size_t max_pasted_bytes = 3'750'000;
inline constexpr std::size_t max_pasted_side = 8000;
inline constexpr std::size_t max_message_pictures = 10;
inline constexpr std::size_t max_message_picture_bytes = 15'000'000;
inline constexpr std::size_t max_session_pictures = 1000;
/// Its session file must still be one that can be imported.
inline constexpr std::size_t max_session_picture_bytes = 100'000'000;

/// All that a log holds of it.
struct PictureRef {
    std::string name;  ///< As the person knows it.
    std::string file;
    std::size_t width = 0;
    std::size_t height = 0;

    void fields(this auto& self, auto& field) {
        field("name", self.name);
        field("file", self.file);
        field("width", self.width);
        field("height", self.height);
    }
};

/// On its way to the relay, which believes only its name and its data.
struct PastedPicture : PictureRef {
    std::string data;  ///< Base64.

    void fields(this auto& self, auto& field) {
        self.PictureRef::fields(field);
        field("data", self.data, required);
    }
};

/// By file.
using PictureBytes = std::map<std::string, std::string>;
using PictureReader = std::function<std::optional<std::string>(const std::string& file)>;
/// Those of `files` that are there.
[[nodiscard]] PictureBytes read_pictures(std::span<const std::string> files, const PictureReader& read);

/// Fills in the picture's file and size from its data, and gives its bytes, unless it is none or over a limit.
[[nodiscard]] Result<std::string> inspect(PastedPicture& picture);
[[nodiscard]] Result<> check_message_pictures(std::span<const PastedPicture> pictures);
/// The same of a message in a log that came from elsewhere.
[[nodiscard]] Result<> check_message_pictures(std::span<const PictureRef> pictures);

[[nodiscard]] std::string picture_file(std::string_view bytes);
[[nodiscard]] std::string media_type_of(std::string_view file);
[[nodiscard]] std::string data_address(std::string_view file, std::string_view base64);
/// The base64 in such an address.
[[nodiscard]] std::string_view data_in(std::string_view address);

/// Where a document finds it, from the document's own folder.
[[nodiscard]] std::string picture_address(std::string_view file);
/// The markdown that shows it.
[[nodiscard]] std::string picture_link(const PictureRef& picture);
/// The files whose addresses stand anywhere in a text, each once, in their order.
[[nodiscard]] std::vector<std::string> pasted_files_in(std::string_view text);

}  // namespace stemma
