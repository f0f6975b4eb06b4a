#include "base/id.hpp"

#include <algorithm>

namespace stemma {
namespace {

// The finaliser of SplitMix64. Not cryptographic: `decide` refuses an id that is taken.
std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

}  // namespace

std::string format_uuid(std::uint64_t high, std::uint64_t low) {
    high = (high & ~0xF000ULL) | 0x4000U;
    low = (low & (~0ULL >> 2U)) | (1ULL << 63U);
    return fmt::format("{:08x}-{:04x}-{:04x}-{:04x}-{:012x}", high >> 32U, (high >> 16U) & 0xFFFFU, high & 0xFFFFU,
                       low >> 48U, low & 0xFFFFFFFFFFFFU);
}

bool is_uuid(std::string_view text) {
    constexpr std::string_view shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    constexpr std::string_view digits = "0123456789abcdefABCDEF";
    return std::ranges::equal(text, shape,
                              [&](char c, char wanted) { return wanted == '-' ? c == '-' : digits.contains(c); });
}

std::string derive_id(std::string_view seed, std::string_view role) {
    std::uint64_t high = 1;
    std::uint64_t low = 2;
    for (const char c : fmt::format("{}/{}", seed, role)) {
        high = mix(high + static_cast<unsigned char>(c)) + low;
        low = mix(low ^ high);
    }
    return format_uuid(mix(high + low), low);
}

}  // namespace stemma
