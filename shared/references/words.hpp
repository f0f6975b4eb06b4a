#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/plain.hpp"

// The words of which code is made.
namespace stemma {

[[nodiscard]] constexpr bool is_name_byte(char c) { return is_ascii_alnum(c) || c == '_'; }

/// The word with which `text` starts or ends; empty if there is none.
[[nodiscard]] std::string_view leading_name(std::string_view text);
[[nodiscard]] std::string_view trailing_name(std::string_view text);

[[nodiscard]] std::vector<std::string_view> names_in(std::string_view text);

/// Where `name` next stands as a whole word, or `npos`.
[[nodiscard]] std::size_t find_name(std::string_view text, std::string_view name, std::size_t from = 0);

/// Whether `word` is one of the space-separated `list`.
[[nodiscard]] bool is_listed(std::string_view word, std::string_view list);

/// In lower case, and without `_` and `-`: the same for `holdNight` and `hold_night`.
[[nodiscard]] std::string folded_name(std::string_view name);

/// From 0 to 1: how much of the longer name needs no edit to become the other. Both are folded.
[[nodiscard]] double likeness(std::string_view one, std::string_view other);

/// Of the names that it is shown, keeps the one that is most like a wanted one, if any is near enough.
class NearestName {
public:
    static constexpr double least_likeness = 0.65;

    explicit NearestName(std::string_view wanted) : wanted_(wanted), folded_(folded_name(wanted)) {}

    [[nodiscard]] bool would_take(std::string_view name) const;
    void consider(std::string_view name);
    [[nodiscard]] const std::string& best() const { return best_; }

private:
    std::string wanted_;
    std::string folded_;
    std::string best_;
    double likeness_ = least_likeness;
};

}  // namespace stemma
