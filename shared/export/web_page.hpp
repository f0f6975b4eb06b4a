#pragma once

#include <string>

#include "export/exported_file.hpp"

namespace stemma {

/// An element with the session, and one with the pictures of `manuscript` in each theme. web/exported.js reads both.
Steps write_web_page(const PageExtras& extras, const Manuscript& manuscript, const ExportSource& source,
                     std::string& out);

}  // namespace stemma
