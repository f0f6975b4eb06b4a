#include "system/random.hpp"

#include <cstdint>

#include <fmt/format.h>
#include <sodium.h>

#include "base/id.hpp"

namespace stemma {
namespace {

std::uint64_t random_bits() {
    std::uint64_t bits = 0;
    randombytes_buf(&bits, sizeof bits);
    return bits;
}

}  // namespace

std::string random_uuid() { return format_uuid(random_bits(), random_bits()); }

std::string random_token() {
    return fmt::format("{:016x}{:016x}{:016x}{:016x}", random_bits(), random_bits(), random_bits(), random_bits());
}

}  // namespace stemma
