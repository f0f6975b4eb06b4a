#include <algorithm>

#include "markdown/characters.hpp"
#include "markdown/literals.hpp"
#include "text/byte_set.hpp"

namespace stemma::markdown {
namespace {

bool is_among(char32_t code_point, std::u32string_view choices) { return choices.contains(code_point); }
bool is_digit(char32_t code_point) { return code_point >= U'0' && code_point <= U'9'; }
bool is_ascii_operand(char32_t code_point) {
    return code_point < 0x80 && is_ascii_alnum(static_cast<char>(code_point));
}

/// Letters and digits of any script.
bool is_operand(char32_t code_point) {
    return is_ascii_operand(code_point) || is_among(code_point, U"²³") || (code_point >= 0xC0 && code_point < 0x2000) ||
           (code_point >= 0x3040 && code_point < 0xD800);
}

/// Equal characters in a row, and their neighbours. A line's ends count as spaces.
struct Delimiter {
    std::size_t at = 0;
    std::size_t count = 0;
    char32_t before = U' ';
    char32_t after = U' ';
};

bool is_quoted(const Delimiter& run) { return run.before == run.after && is_among(run.after, U"\"'"); }

class OperatorFinder {
public:
    explicit OperatorFinder(Literals& literals) : literals_(literals), source_(literals.source()) {}

    void find() {
        static constexpr ByteSet operators("*_~\\");
        for (const Range line : lines_of(source_)) {
            const Range text{start_of_text(source_, line.begin), line.end};
            const bool is_item = Range{line.begin, text.begin}.of(source_).find_first_not_of(" \t>") != source_.npos;
            if (text.empty() || is_item) open_stars_ = 0;
            const std::string_view up_to_end = source_.substr(0, text.end);
            for (std::size_t at = text.begin; (at = operators.find_in(up_to_end, at)) != source_.npos;)
                at = read(text, at);
        }
    }

private:
    /// Gives the next place to read.
    std::size_t read(Range text, std::size_t at) {
        if (!literals_.is_free(at)) return at + 1;
        if (source_[at] == '\\') return at + 2;
        const std::size_t end = end_of_run(source_, at);
        const Delimiter run{at, end - at, at == text.begin ? U' ' : last_code_point(source_.substr(0, at)),
                            end == text.end ? U' ' : first_code_point(source_.substr(end))};
        if (run.before == U' ' && run.after == U' ') return end;
        const bool is_literal = source_[at] == '*'   ? is_literal_star(run)
                                : source_[at] == '_' ? is_literal_underscore(run)
                                                     : is_digit(run.before) && is_digit(run.after);
        if (is_literal) literals_.mark(at, run.count);
        return end;
    }

    bool is_literal_star(const Delimiter& run) {
        const bool may_close = run.before != U' ' && (run.count == 1 ? open_stars_ % 2 == 1 : open_stars_ >= 2);
        if (may_close ? is_operator_within_emphasis(run) : is_operator(run)) return true;
        if (may_close) {
            open_stars_ -= std::min(open_stars_, run.count);
        } else if (run.after != U' ') {
            open_stars_ += run.count;
            opened_ = run.at + run.count;
        }
        return false;
    }

    /// As in `un**believ**able`.
    [[nodiscard]] bool opens_syllable(const Delimiter& run) const {
        const std::size_t begin = run.at + run.count;
        std::size_t end = begin;
        while (end < source_.size() && is_ascii_alnum(source_[end]) && !is_ascii_digit(source_[end])) ++end;
        return end > begin + 1 && source_.substr(end).starts_with("**");
    }

    /// Emphasis does not start in mid-word, except bold in scripts without spaces.
    [[nodiscard]] bool is_operator(const Delimiter& run) const {
        const bool follows_bracket = is_among(run.before, U")]}%");
        if (run.count > 1) {
            const bool is_power = (is_ascii_operand(run.before) || follows_bracket) &&
                                  (is_ascii_operand(run.after) || is_among(run.after, U"(-"));
            return (is_power && !opens_syllable(run)) || (run.before == U'/' && run.after == U'/');
        }
        if (is_operand(run.before) || follows_bracket || run.before == U'）')
            return is_operand(run.after) || run.after < 0x80 || run.after == U'（';
        // Globs, comments, patterns, `COUNT(*)` and `"*"`.
        return is_among(run.before, U"/.\\") || is_among(run.after, U")/") || is_quoted(run);
    }

    [[nodiscard]] bool is_operator_within_emphasis(const Delimiter& run) const {
        if (run.count > 1) return (is_digit(run.after) || run.after == U'/') && is_operator(run);
        if (is_among(run.before, U"/\\(") || is_quoted(run)) return true;
        const bool has_operands = (is_operand(run.before) || is_among(run.before, U")]}")) &&
                                  (is_operand(run.after) || run.after == U'(' || run.after == U'（' ||
                                   (run.after == U'-' && is_digit(run.before)));
        if (!has_operands || is_digit(run.after)) return has_operands;
        // It closes a word, as in `*n*th`.
        constexpr std::size_t longest_word = 64;
        return run.at - opened_ > longest_word ||
               std::ranges::any_of(Range{opened_, run.at}.of(source_), [](char byte) {
                   return static_cast<unsigned char>(byte) < 0x80 && (!is_ascii_alnum(byte) || is_ascii_digit(byte));
               });
    }

    [[nodiscard]] bool is_literal_underscore(const Delimiter& run) const {
        constexpr std::size_t shortest_blank = 4;
        if (run.count >= shortest_blank || run.after == U'{') return true;
        if (run.count == 1) return is_among(run.before, U")]}/.") && (is_operand(run.after) || run.after == U'(');
        // `__init__`
        constexpr std::size_t longest_name = 40;
        const std::string_view rest = source_.substr(run.at + run.count, longest_name);
        const std::string_view name = rest.substr(0, rest.find("__"));
        return run.count == 2 && !name.empty() && name.size() < rest.size() &&
               std::ranges::all_of(name, [](char byte) { return byte == '_' || (byte >= 'a' && byte <= 'z'); });
    }

    Literals& literals_;
    std::string_view source_;
    std::size_t open_stars_ = 0;  ///< Of the emphasis that this paragraph has left open so far.
    std::size_t opened_ = 0;      ///< Where the text of the last one starts.
};

}  // namespace

void mark_operators(Literals& literals) { OperatorFinder(literals).find(); }

}  // namespace stemma::markdown
