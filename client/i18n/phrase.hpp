#pragma once

#include <cstdint>
#include <string_view>

namespace stemma {

enum class Language : std::uint8_t { english, chinese };

/// The reader's. A page sets it once, before anything is shown.
[[nodiscard]] Language language();
void set_language(Language chosen);

/// Some words of the UI, in every language. It reads as a `std::string_view` in the reader's.
///
/// It does not compile without its Chinese, or if the two differ in their slots: "{0}", "{1}" and so on.
class Phrase {
public:
    constexpr Phrase() = default;
    consteval Phrase(const char* english, const char* chinese) : english_(english), chinese_(chinese) {
        if (!is_translation(english, chinese)) needs_chinese_with_the_same_slots();
    }

    // NOLINTNEXTLINE(google-explicit-constructor): it stands wherever text does.
    operator std::string_view() const;
    [[nodiscard]] std::string_view english() const { return english_; }
    bool operator==(const Phrase& other) const { return std::string_view(*this) == std::string_view(other); }

    [[nodiscard]] static constexpr bool is_translation(std::string_view english, std::string_view chinese) {
        return !chinese.empty() && chinese != english && slots_of(english) == slots_of(chinese);
    }

    friend consteval Phrase as_is(const char* text);

private:
    /// One bit for each.
    static constexpr unsigned slots_of(std::string_view text) {
        unsigned slots = 0;
        for (std::size_t at = 0; at + 2 < text.size(); ++at) {
            if (text[at] == '{' && text[at + 2] == '}') slots |= 1U << static_cast<unsigned>(text[at + 1] - '0');
        }
        return slots;
    }

    /// Never defined: the compiler names it in its error.
    static void needs_chinese_with_the_same_slots();

    const char* english_ = "";
    const char* chinese_ = "";
};

/// For a name or a pattern that is the same in every language.
consteval Phrase as_is(const char* text) {
    Phrase phrase;
    phrase.english_ = phrase.chinese_ = text;
    return phrase;
}

}  // namespace stemma
