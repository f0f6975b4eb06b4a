#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace stemma {

/// The bytes from `begin` to `end` of a body.
struct Passage {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
    [[nodiscard]] bool holds(std::size_t offset) const { return begin <= offset && offset < end; }
    /// An empty passage overlaps one that it lies strictly inside.
    [[nodiscard]] bool overlaps(Passage other) const { return begin < other.end && other.begin < end; }

    void fields(this auto& self, auto& field) {
        field("begin", self.begin);
        field("end", self.end);
    }
    bool operator==(const Passage&) const = default;
};

/// `part`, widened to the start of its first line and the end of its last.
[[nodiscard]] inline Passage lines_holding(std::string_view text, Passage part) {
    return {text.substr(0, part.begin).rfind('\n') + 1, std::min(text.find('\n', part.end), text.size())};
}

/// Where `part`, a view into `text`, stands in it.
[[nodiscard]] inline Passage place_of(std::string_view part, std::string_view text) {
    const auto begin = static_cast<std::size_t>(part.data() - text.data());
    return {begin, begin + part.size()};
}

}  // namespace stemma
