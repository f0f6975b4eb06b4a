#include "base/names.hpp"

namespace stemma {

std::optional<std::size_t> index_of_name(NameList names, std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (name == names[i]) return i;
    }
    return std::nullopt;
}

std::string list_names(NameList names) {
    std::string list;
    for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
    return list;
}

}  // namespace stemma
