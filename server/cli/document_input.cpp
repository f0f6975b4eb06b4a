#include "cli/document_input.hpp"

#include <filesystem>
#include <iostream>

#include "disk/text_file.hpp"
#include "encoding/utf8.hpp"

namespace stemma {

Result<std::string> read_document_input(const std::string& file) {
    // A document has a limit of its own, which the config may have raised.
    constexpr std::size_t max_bytes = std::size_t{64} << 20U;
    std::error_code missing;
    if (file != "-") return read_decoded_file(std::filesystem::weakly_canonical(file, missing), file, max_bytes);
    std::string bytes;
    for (std::istreambuf_iterator<char> next(std::cin), end; next != end; ++next) {
        if (bytes.size() == max_bytes) return refuse(ErrorCode::too_large, "The input is too large.");
        bytes += *next;
    }
    std::string text = TextDecoder().decode(bytes);
    if (!is_utf8(text)) return refuse(ErrorCode::not_text, "The input is not UTF-8 text.");
    return text;
}

}  // namespace stemma
