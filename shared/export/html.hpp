#pragma once

#include <string>

#include "export/passage_blocks.hpp"

namespace stemma {

/// The contents of a page, for print. It has no script, no style and nothing that a browser would fetch.
Steps write_html(const Manuscript& manuscript, const PictureSource& pictures, std::string& out);

}  // namespace stemma
