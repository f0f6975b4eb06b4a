#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "code/language.hpp"
#include "text/passage.hpp"

namespace stemma::code {

enum class DefinitionKind {
    function,
    type,
    extension,  ///< More members for a type that is defined elsewhere.
    module,
    value
};

struct Definition {
    std::string name;
    std::string owner;  ///< The type or module that it is a member of, if any.
    DefinitionKind kind = DefinitionKind::value;
    Passage place;
    std::size_t line = 0;  ///< Of its name.
    std::size_t end_line = 0;
    std::optional<std::vector<std::string>> parameters;
    std::string heading;    ///< Of a type: what stands between its name and its body, such as its bases.
    bool is_local = false;  ///< It lies inside a function.
};

struct ParsedSource {
    std::vector<Definition> definitions;                            ///< In order.
    std::vector<std::pair<std::size_t, std::size_t>> broken_lines;  ///< The first and last of each unparsed part.
    bool is_cut_short = false;                                      ///< It was stopped, or took too long.

    [[nodiscard]] bool is_broken_at(std::size_t line) const;
};

/// What the grammar's tag query finds. Thread-safe.
[[nodiscard]] ParsedSource parse_definitions(std::string_view source, const Language& language,
                                             const std::stop_token& stop = {});

}  // namespace stemma::code
