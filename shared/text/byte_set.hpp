#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace stemma {

/// For scanning long texts: `find_first_of` searches its whole set again for each byte.
class ByteSet {
public:
    constexpr explicit ByteSet(std::string_view bytes) {
        for (const char byte : bytes) members_[static_cast<unsigned char>(byte)] = true;
    }

    [[nodiscard]] constexpr bool has(char byte) const { return members_[static_cast<unsigned char>(byte)]; }

    /// As `text.find_first_of(bytes, from)`.
    [[nodiscard]] constexpr std::size_t find_in(std::string_view text, std::size_t from = 0) const {
        for (; from < text.size(); ++from) {
            if (members_[static_cast<unsigned char>(text[from])]) return from;
        }
        return text.npos;
    }

private:
    std::array<bool, 256> members_{};
};

}  // namespace stemma
