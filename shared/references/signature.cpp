#include "references/signature.hpp"

#include <algorithm>

#include "references/words.hpp"

namespace stemma {
namespace {

/// Follows brackets and quotes through a text.
class BracketDepth {
public:
    /// Gives the depth after the byte at `at`.
    int read(std::string_view text, std::size_t at) {
        const char byte = text[at];
        const char before = at == 0 ? ' ' : text[at - 1];
        if (quote_ != 0) {
            if (byte == quote_ && before != '\\') quote_ = 0;
        } else if (byte == '"' ||
                   (byte == '\'' && before != '&' && before != '<' && text.substr(at + 1).contains('\''))) {
            quote_ = byte;
        } else if (byte == '(' || byte == '[' || byte == '{') {
            ++depth_;
        } else if (byte == ')' || byte == ']' || byte == '}') {
            --depth_;
        } else if (byte == '<' && (at == 0 || is_name_byte(before))) {
            ++angles_;
        } else if (byte == '>' && angles_ > 0 && before != '=' && before != '-') {
            --angles_;
        }
        return depth_ + angles_ + (quote_ == 0 ? 0 : 1);
    }

private:
    int depth_ = 0;
    int angles_ = 0;
    char quote_ = 0;
};

bool is_open_ended(std::string_view item) {
    return contains_any(item, {"...", "…"}) || starts_with_any(item, {"*", "params ", "vararg "});
}

/// The receiver, and marks such as Python's `/`.
bool is_implied(std::string_view item) {
    const auto names = names_in(item.substr(0, item.find(':')));
    if (names.empty()) return item == "*" || item == "/";
    return is_listed(names.back(), "self cls this") || item == "void";
}

bool may_be_left_out(std::string_view parameter) {
    return is_open_ended(parameter) || contains_any(parameter, {"=", "?"}) || parameter.starts_with('&') ||
           contains_any(parameter, {"context.Context", "CancellationToken"}) || parameter.starts_with("this ");
}

/// `id` for `song_id`, or `cfg` for `config`.
bool is_short_for(std::string_view brief, std::string_view whole) {
    if (whole.contains(brief)) return true;
    if (brief.empty() || !whole.starts_with(brief.front())) return false;
    for (const char byte : whole) {
        if (brief.starts_with(byte)) brief.remove_prefix(1);
    }
    return brief.empty();
}

bool shares_a_name(std::string_view argument, std::string_view parameter) {
    for (const std::string_view written : names_in(argument)) {
        for (const std::string_view real : names_in(parameter)) {
            const std::string one = folded_name(written);
            const std::string other = folded_name(real);
            if (is_short_for(one, other) || is_short_for(other, one)) return true;
        }
    }
    return false;
}

/// `name`, `name: Type`, `Type name` or `name=value`, and not a value such as `3`, `"a"` or `user.id`.
std::string_view naming_part(std::string_view argument) {
    const std::string_view first = leading_name(argument);
    const std::string_view rest = argument.substr(first.size());
    if (first.empty() || is_ascii_digit(first.front()) ||
        is_listed(ascii_lower(first), "true false null nil none undefined _"))
        return {};
    if (rest.empty()) return is_ascii_upper(first.back()) ? "" : first;
    if (starts_with_any(rest, {"=>", " =>", "::", "=="})) return {};
    if (starts_with_any(rest, {"=", " =", ":", "?"})) return first;
    return rest.starts_with(' ') && !contains_any(rest, {"+", "-", "(", "\"", "|"}) ? argument : "";
}

bool is_keyword_argument(std::string_view argument) {
    const std::string_view name = naming_part(argument);
    return !name.empty() && argument.substr(name.size()).starts_with('=');
}

std::vector<std::string_view> without_implied(std::span<const std::string> items) {
    std::vector<std::string_view> kept;
    for (const std::string& item : items) {
        if (!is_implied(item)) kept.emplace_back(item);
    }
    return kept;
}

/// Only where every name is exact, since shortened ones are too easily taken for each other.
bool is_reordered(const std::vector<std::string_view>& arguments, const std::vector<std::string_view>& parameters) {
    std::vector<std::ptrdiff_t> order;
    for (const std::string_view argument : arguments) {
        const auto is_it = [&](std::string_view parameter) { return find_name(parameter, argument) != parameter.npos; };
        if (leading_name(argument) != argument || std::ranges::count_if(parameters, is_it) != 1) return false;
        order.push_back(std::ranges::find_if(parameters, is_it) - parameters.begin());
    }
    return !std::ranges::is_sorted(order);
}

}  // namespace

std::optional<std::string_view> inside_brackets(std::string_view text) {
    BracketDepth depth;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (depth.read(text, at) <= 0) return at == 0 ? std::nullopt : std::optional(text.substr(1, at - 1));
    }
    return std::nullopt;
}

std::vector<std::string> split_arguments(std::string_view list) {
    std::vector<std::string> items;
    BracketDepth depth;
    for (std::size_t at = 0, begin = 0; at <= list.size(); ++at) {
        if (at < list.size() && (depth.read(list, at) > 0 || list[at] != ',')) continue;
        if (std::string item = one_line(list.substr(begin, at - begin)); !item.empty())
            items.push_back(std::move(item));
        begin = at + 1;
    }
    return items;
}

bool fits_parameters(std::span<const std::string> arguments, std::span<const std::string> parameters,
                     std::span<const std::string> passed) {
    const auto written = without_implied(arguments);
    const auto real = without_implied(parameters);
    const auto is_pattern = [](std::string_view parameter) { return parameter.starts_with('{'); };
    if (written.empty() || std::ranges::any_of(real, is_open_ended) || std::ranges::any_of(real, is_pattern))
        return true;
    const auto elided = static_cast<std::size_t>(std::ranges::count_if(written, is_open_ended));
    const auto needed = real.size() - static_cast<std::size_t>(std::ranges::count_if(real, may_be_left_out));
    if (written.size() - elided > real.size() || is_reordered(written, real)) return false;
    if (elided == 0 && written.size() < needed && !std::ranges::any_of(written, is_keyword_argument)) return false;
    return std::ranges::all_of(written, [&](std::string_view argument) {
        const std::string_view name = naming_part(argument);
        const auto matches = [&](std::string_view parameter) { return shares_a_name(name, parameter); };
        return name.size() <= 1 || std::ranges::any_of(real, matches) || std::ranges::contains(passed, name);
    });
}

}  // namespace stemma
