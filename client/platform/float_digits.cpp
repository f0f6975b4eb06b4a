// std::format always links libc++'s fixed and scientific notation, whose tables are 100 KB that do not compress.
// cmake/download.cmake has the linker call these instead, which give the same digits.
#include <charconv>
#include <cstdio>

namespace stemma::platform {
namespace {

std::to_chars_result print_digits(char* first, char* last, const char* format, double value, unsigned precision) {
    const int length = std::snprintf(first, static_cast<std::size_t>(last - first), format, precision, value);
    if (length >= last - first) return {last, std::errc::value_too_large};
    return {first + length, {}};
}

}  // namespace

std::to_chars_result fixed_digits(char* first, char* last, double value,
                                  unsigned precision) asm("__wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj");
std::to_chars_result fixed_digits(char* first, char* last, double value, unsigned precision) {
    return print_digits(first, last, "%.*f", value, precision);
}

std::to_chars_result scientific_digits(char* first, char* last, double value,
                                       unsigned precision) asm("__wrap__ZNSt3__218__d2exp_buffered_nEPcS0_dj");
std::to_chars_result scientific_digits(char* first, char* last, double value, unsigned precision) {
    return print_digits(first, last, "%.*e", value, precision);
}

}  // namespace stemma::platform
