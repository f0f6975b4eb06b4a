#include "code/occurrence.hpp"

#include <algorithm>

#include "references/words.hpp"

namespace stemma::code {
namespace {

constexpr std::size_t max_context_bytes = 200;
constexpr std::string_view declaring_words =
    "def class func fn fun function struct enum union interface trait type module mod object record protocol actor "
    "typealias using define static impl extension defp defmodule";
constexpr std::string_view leading_words = "return new await throw else case yield in of is as delete co_await goto";

/// The word's line, on each side of it and without the spaces next to it.
struct Surroundings {
    Surroundings(std::string_view source, Passage word) {
        const std::size_t from = word.begin - std::min(word.begin, max_context_bytes);
        before = source.substr(from, word.begin - from);
        before.remove_prefix(before.rfind('\n') + 1);
        indent = std::min(before.find_first_not_of(" \t"), before.size());
        before.remove_prefix(indent);
        while (before.ends_with(' ') || before.ends_with('\t')) before.remove_suffix(1);
        after = source.substr(word.end, max_context_bytes);
        while (after.starts_with(' ') || after.starts_with('\t')) after.remove_prefix(1);
    }

    [[nodiscard]] std::string_view rest_of_line() const { return trim(after.substr(0, after.find('\n'))); }
    [[nodiscard]] bool is_assigned() const {
        return (after.starts_with('=') && !after.starts_with("==")) ||
               (after.starts_with(':') && !after.starts_with("::"));
    }

    std::string_view before;
    std::string_view after;
    std::size_t indent = 0;
};

bool looks_typed(const Surroundings& line) {
    const std::string_view before = line.before;
    if (before.contains('=') || before.ends_with('.') || before.ends_with("->")) return false;
    if (before.starts_with('}') || before.starts_with("typedef"))
        return line.after.starts_with(';') || before.ends_with('*');
    if (before.empty()) return line.indent == 0 && line.after.starts_with('(');
    if (before.ends_with("::"))
        return line.after.starts_with('(') && !line.rest_of_line().ends_with(';') && line.indent <= 4;
    const bool follows_type = is_name_byte(before.back()) || std::string_view("*&>]?)").contains(before.back());
    if (!follows_type || is_listed(trailing_name(before), leading_words)) return false;
    const bool has_modifier = starts_with_any(before, {"public ", "private ", "protected ", "internal ", "static "});
    if (before.contains('(') && !(has_modifier && before.ends_with(')'))) return false;
    return line.after.starts_with('(') ||
           (has_modifier && !is_name_byte(line.after.empty() ? ' ' : line.after.front()));
}

bool looks_scripted(const Surroundings& line) {
    const std::string_view rest = line.rest_of_line();
    const bool is_variable = is_listed(trailing_name(line.before), "const let var");
    if (line.is_assigned())
        return (is_variable && line.indent == 0) || contains_any(rest, {"=>", "function"}) || rest.ends_with("= (") ||
               rest.ends_with("async (");
    if (line.before.ends_with('*') && line.before.contains("function")) return true;
    if (!starts_with_any(rest, {"(", "<"})) return false;
    if (is_listed(trailing_name(line.before), "async get set public private protected override abstract")) return true;
    if (!line.before.empty() && !line.before.ends_with('{')) return false;
    return rest == "(" || contains_any(rest, {") {", "){", "):"});
}

bool looks_declared(const Surroundings& line, std::string_view word, const Language& language) {
    const std::string_view before = line.before;
    if (language.name == "go") {
        if (before.starts_with("func") && before.ends_with(')')) return line.after.starts_with('(');
        if (before.empty() && line.indent == 1)
            return starts_with_any(line.after, {"=", "struct", "interface"}) ||
                   (is_ascii_upper(word.front()) && line.after.starts_with('('));
    }
    if (is_listed(trailing_name(before), "const val var let"))
        return line.indent == 0 || language.name != "rust" || before.ends_with("const");
    if (before.empty() && line.is_assigned()) return line.indent == 0 || language.name == "ruby";
    // `def self.name`, `fun <T> List<T>.name`, `class A::B`, `macro_rules! name` and `public int $name`.
    const bool is_qualified = before.ends_with('.') || before.ends_with('>') || before.ends_with("::");
    return (is_qualified && !before.contains('(') && contains_any(before, {"def ", "fun ", "class ", "module "})) ||
           before.ends_with("macro_rules!") ||
           (before.ends_with('$') && before.starts_with('p') && !before.contains('('));
}

}  // namespace

Role shape_of(std::string_view source, Passage word, const Language& language) {
    if (language.style == Style::data) return Role::use;
    // Most words are an argument or an operand, which shows in the bytes beside them.
    const std::string_view before = source.substr(0, word.begin);
    const bool is_operand = before.ends_with("= ") || before.ends_with('(') || before.ends_with(", ");
    if (is_operand && word.end < source.size() && std::string_view("(),.").contains(source[word.end])) return Role::use;
    const Surroundings line(source, word);
    const bool is_declared = is_listed(trailing_name(line.before), declaring_words) ||
                             (language.style == Style::typed    ? looks_typed(line)
                              : language.style == Style::script ? looks_scripted(line)
                                                                : looks_declared(line, word.of(source), language));
    if (is_declared) return Role::declaration;
    return line.is_assigned() ? Role::binding : Role::use;
}

Role Lexer::role_of(Passage word) {
    if (language_.line_comment.empty()) return Role::use;
    for (const char comment = language_.line_comment.front(); at_ < word.begin;) {
        const char byte = source_[at_];
        if (byte == comment || byte == '"' || byte == '\'') {
            open_next();
        } else {
            ++at_;
        }
    }
    if (!last_.holds(word.begin)) return Role::use;
    // A string that is only the name is a key, a column or a tool.
    const bool is_whole = last_role_ == Role::text && last_.begin + 1 == word.begin && last_.end == word.end + 1;
    return is_whole ? Role::use : last_role_;
}

void Lexer::open_next() {
    const std::string_view rest = source_.substr(at_);
    const bool stands_free = at_ == 0 || std::string_view(" \t\n({;,").contains(source_[at_ - 1]);
    std::size_t size = 0;
    Role role = Role::comment;
    const auto through = [&](std::string_view end, std::size_t from) {
        return std::min(rest.find(end, from), rest.size() - end.size()) + end.size();
    };
    if (rest.starts_with(language_.line_comment) && stands_free) {
        size = through("\n", 1);
    } else if (rest.starts_with("/*") && stands_free) {
        size = through("*/", 2);
    } else if (starts_with_any(rest, {R"(""")", "'''"})) {
        size = through(rest.substr(0, 3), 3);
        role = Role::text;
    } else if (rest.front() == '"' || (rest.front() == '\'' && language_.name != "rust")) {
        std::size_t end = 1;
        while (end < rest.size() && rest[end] != rest.front() && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
        size = end + 1;
        role = Role::text;
    }
    if (size != 0) {
        last_ = {at_, at_ + size};
        last_role_ = role;
    }
    at_ += std::max<std::size_t>(size, 1);
}

}  // namespace stemma::code
