#include "markdown/literals.hpp"

#include <span>
#include <utility>

#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "text/byte_set.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

/// The end of the code span that opens at `begin`, or of its backticks if none does.
std::size_t end_of_code_span(std::string_view line, std::size_t begin) {
    const std::size_t opened = end_of_run(line, begin);
    for (std::size_t at = line.find('`', opened); at != line.npos; at = line.find('`', at)) {
        const std::size_t end = end_of_run(line, at);
        if (end - at == opened - begin) return end;
        at = end;
    }
    return opened;
}

/// Whether `word` has a backslash that cannot be an escape. Then none of the others is meant as one.
bool is_path_or_pattern(std::string_view word) {
    for (std::size_t at = word.find('\\'); at != word.npos && at + 1 < word.size(); at = word.find('\\', at + 2)) {
        const char next = word[at + 1];
        const bool follows_drive = at >= 2 && word[at - 1] == ':' && is_ascii_alnum(word[at - 2]) &&
                                   (at == 2 || !is_ascii_alnum(word[at - 3]));
        if (is_ascii_alnum(next) || static_cast<unsigned char>(next) >= 0x80 || (follows_drive && next != '\\'))
            return true;
    }
    return false;
}

/// Whether the backslash at `at` keeps the next character from being markup.
bool is_escape(std::string_view line, std::size_t at, bool is_in_table) {
    const bool follows_digit = at > 0 && is_ascii_digit(line[at - 1]);
    if (at + 1 == line.size()) return at > 0 && line[at - 1] != ' ';  // A line break, or a command that goes on.
    const char next = line[at + 1];
    if (next == '|') return is_in_table;
    if (next == '.' || next == ')') return follows_digit && (at + 2 == line.size() || line[at + 2] == ' ');
    return std::string_view("\\`*_[]<>~&#+-=!:$").contains(next);
}

bool has_bare_pipe(std::string_view line) {
    for (std::size_t at = line.find('|'); at != line.npos; at = line.find('|', at + 1)) {
        if (at == 0 || line[at - 1] != '\\') return true;
    }
    return false;
}

void mark_backslashes_of(Literals& literals, Range line) {
    const std::string_view text = line.of(literals.source());
    const bool is_in_table = has_bare_pipe(text);
    std::size_t word_end = 0;
    bool is_path = false;
    for (std::size_t at = text.find('\\'); at != text.npos; at = text.find('\\', at + 1)) {
        if (at >= word_end) {
            const Range word = line_at(text, at, " \t");
            word_end = word.end;
            is_path = is_path_or_pattern(word.of(text));
        }
        if (!literals.is_free(line.begin + at)) continue;
        const std::string_view next = text.substr(at + 1, 1);
        const bool must_escape = next == "`" || (next == "|" && is_in_table);
        if (must_escape || (!is_path && is_escape(text, at, is_in_table))) {
            ++at;
        } else {
            literals.mark(line.begin + at);
        }
    }
}

/// As md4c reads `<std::string>`: a link with the scheme `std`.
bool opens_strange_address(std::string_view text) {
    constexpr std::size_t longest_scheme = 32;
    const std::string_view start = text.substr(0, longest_scheme + 1);
    const std::size_t colon = start.find(':');
    return colon != start.npos && !text.starts_with("!--") && start.find_first_of(" >") > colon && !may_open(text);
}

void mark_line_start(Literals& literals, Range line) {
    const std::string_view source = literals.source();
    const std::size_t start = start_of_text(source, line.begin);
    const std::string_view marks = trim(Range{line.begin, start}.of(source));
    const std::string_view text = trim(Range{start, line.end}.of(source));
    // A numbered task would lose its number to its box.
    const bool is_numbered = marks.ends_with('.') || marks.ends_with(')');
    if (text == "=" || text.starts_with('>') || (is_numbered && starts_with_any(text, {"[ ] ", "[x] ", "[X] "})))
        literals.mark(start);
}

void mark_brackets_of(Literals& literals, Range line) {
    const std::string_view text = line.of(literals.source());
    static constexpr ByteSet brackets("[]<");
    std::size_t subscript = text.npos;
    for (std::size_t at = brackets.find_in(text); at != text.npos; at = brackets.find_in(text, at + 1)) {
        if (!literals.is_free(line.begin + at) || (at > 0 && text[at - 1] == '\\')) continue;
        const std::string_view rest = text.substr(at + 1);
        if (text[at] == '<') {
            if (opens_strange_address(rest)) literals.mark(line.begin + at);
        } else if (text[at] == '[') {
            if (rest.starts_with('^')) literals.mark(line.begin + at);
            subscript = at > 0 && (is_ascii_alnum(text[at - 1]) || text[at - 1] == ']') ? at : text.npos;
        } else if (subscript != text.npos) {
            // As in `handlers[name](event)`.
            if (rest.starts_with('(') && !may_open(rest.substr(1))) literals.mark(line.begin + subscript);
            subscript = text.npos;
        }
    }
}

}  // namespace

Literals::Literals(std::string_view source) : source_(source), states_(source.size(), State::free) {
    for (const Range line : lines_of(source)) find_verbatim(line.begin, line.of(source));
}

void Literals::find_verbatim(std::size_t begin, std::string_view line) {
    const auto ends_address = [](char byte) { return byte == ' ' || static_cast<unsigned char>(byte) >= 0x80; };
    static constexpr ByteSet telling("`:\\");
    for (std::size_t at = 0; (at = telling.find_in(line, at)) != line.npos;) {
        std::size_t end = at;
        if (line[at] == '`') end = end_of_code_span(line, at);
        if (line[at] == ':' && line.substr(at).starts_with("://")) {
            while (end < line.size() && !ends_address(line[end]) && line[end] != '`') ++end;
            end = line.find_last_not_of("*.,;)", end - 1) + 1;
        }
        for (std::size_t each = at; each < end; ++each) states_[begin + each] = State::verbatim;
        at = end > at ? end : at + (line[at] == '\\' ? 2 : 1);
    }
}

void Literals::mark(std::size_t at, std::size_t count) {
    for (; count > 0; --count) states_[at++] = State::literal;
}

void Literals::add_formula(Range formula) {
    while (!formulas_.empty() && formulas_.back().end > formula.begin) formulas_.pop_back();
    formulas_.push_back(formula);
}

std::string Literals::disguised(bool bounds_formulas) const {
    std::string text;
    text.reserve(source_.size());
    std::size_t copied = 0;
    const auto copy_to = [&](std::size_t end) -> std::string& {
        return text += Range{std::exchange(copied, end), end}.of(source_);
    };
    const auto disguise_to = [&](std::size_t end) -> std::string& {
        const std::string_view states(reinterpret_cast<const char*>(states_.data()), end);
        for (std::size_t at = 0; (at = states.find(std::to_underlying(State::literal), copied)) != states.npos;
             ++copied)
            copy_to(at) += disguise(source_[at]);
        return copy_to(end);
    };
    for (const Range formula : bounds_formulas ? std::span(formulas_) : std::span<const Range>()) {
        disguise_to(formula.begin) += formula_start;
        disguise_to(formula.end) += formula_end;
    }
    disguise_to(source_.size());
    return text;
}

void mark_backslashes(Literals& literals) {
    if (!literals.source().contains('\\')) return;
    for (const Range line : lines_of(literals.source())) mark_backslashes_of(literals, line);
}

void mark_brackets(Literals& literals) {
    for (const Range line : lines_of(literals.source())) {
        mark_line_start(literals, line);
        mark_brackets_of(literals, line);
    }
}

std::size_t start_of_text(std::string_view source, std::size_t begin) {
    const auto at = [&](std::size_t offset) { return offset < source.size() ? source[offset] : '\n'; };
    for (;;) {
        while (at(begin) == ' ' || at(begin) == '\t') ++begin;
        std::size_t mark = begin;
        while (is_ascii_digit(at(mark))) ++mark;
        const bool is_item = at(mark + 1) == ' ' && std::string_view(mark == begin ? "-+*" : ".)").contains(at(mark));
        // `>= 5` and `>90%` are no quotes.
        const bool is_quote = at(begin) == '>' && at(begin + 1) != '=' && !is_ascii_digit(at(begin + 1));
        if (!is_item && !is_quote) return begin;
        begin = mark + 1;
    }
}

}  // namespace stemma::markdown
