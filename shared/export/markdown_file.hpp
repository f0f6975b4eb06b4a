#pragma once

#include <string>

#include "export/manuscript.hpp"

namespace stemma {

Steps write_markdown(const Manuscript& manuscript, std::string& out);

}  // namespace stemma
