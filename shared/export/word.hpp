#pragma once

#include <functional>
#include <string>

#include "export/passage_blocks.hpp"

namespace stemma {

/// Takes the next bytes of one of the files that make a .docx once they are zipped. Each file ends before the next.
using WordPartWriter = std::function<Steps(const std::string& path, const std::string& bytes)>;

Steps write_word_parts(const Manuscript& manuscript, const PictureSource& pictures, WordPartWriter write);

}  // namespace stemma
