#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "import/book.hpp"
#include "import/zip_archive.hpp"

namespace stemma {

/// The text of one of a Word file's parts, by its path. Empty if there is none.
using DocxParts = std::function<Result<std::string>(const std::string& path)>;

[[nodiscard]] Result<Book> read_docx(const DocxParts& parts, std::string_view file_name, const Limits& limits);

[[nodiscard]] bool is_docx(const ZipArchive& archive);
/// A file that unpacks to far more than its `file_bytes`, as no real one does, is refused before it is unpacked.
[[nodiscard]] Result<Book> read_docx(const ZipArchive& archive, std::string_view file_name, std::uint64_t file_bytes,
                                     const Limits& limits);

}  // namespace stemma
