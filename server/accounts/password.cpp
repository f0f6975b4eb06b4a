#include "accounts/password.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include <fmt/format.h>
#include <sodium.h>

#include "encoding/utf8.hpp"
#include "team/records.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_password_bytes = 1000;

std::mutex one_at_a_time;  // Each hash takes 64 MiB.

std::string argon2id(const std::string& password) {
    std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
    const std::scoped_lock lock(one_at_a_time);
    if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(),
                                   crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                   crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0)
        throw std::bad_alloc();
    return hash.data();
}

}  // namespace

Result<std::string> hash_password(std::string_view password) {
    if (std::cmp_less(count_characters(password), min_password_length) || password.size() > max_password_bytes) {
        return refuse(ErrorCode::weak_password,
                      fmt::format("A password needs at least {} characters, and at most {} bytes.", min_password_length,
                                  max_password_bytes));
    }
    return argon2id(compose(password));  // Keyboards differ in how they compose a character.
}

bool is_password_of(const std::string& hash, std::string_view password) {
    const std::string given = compose(password);
    if (hash.empty()) return argon2id(given).empty();
    const std::scoped_lock lock(one_at_a_time);
    return crypto_pwhash_argon2id_str_verify(hash.c_str(), given.data(), given.size()) == 0;
}

}  // namespace stemma
