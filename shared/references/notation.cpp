#include "references/notation.hpp"

#include <algorithm>
#include <charconv>

#include "markdown/addresses.hpp"
#include "references/signature.hpp"
#include "references/words.hpp"
#include "text/path.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_reference_bytes = 400;
constexpr std::string_view source_endings =
    "c h cc cpp cxx hh hpp hxx cs go java js jsx mjs cjs ts tsx mts cts kt kts php py pyi rb rs swift m mm scala dart "
    "ex exs erl hs lua pl r jl zig clj vue svelte astro sh bash zsh ps1 bat css scss less razor cshtml xaml axaml";
constexpr std::string_view prose_endings = "md markdown mdx mdc rst adoc";
constexpr std::string_view data_endings =
    "json jsonc jsonl yaml yml toml ini cfg conf xml csv tsv txt lock html htm sql proto graphql prisma gradle cmake "
    "mk tf nix properties plist csproj sln props targets svg png jpg jpeg gif webp ico pdf ipynb j2 tmpl erb wasm";
constexpr std::string_view whole_file_names = "Makefile Dockerfile Gemfile Rakefile Justfile Procfile Jenkinsfile";
constexpr std::string_view language_words =
    "true false null nil none undefined void any int str bool string float number boolean self this if else for while "
    "return async await try catch except import export const let var def class func fn function interface struct enum "
    "type public private protected static readonly abstract override default switch case throw new delete";

std::string ending_of(std::string_view path) {
    const std::string_view name = last_part(path);
    const std::size_t dot = name.rfind('.');
    return dot == name.npos ? "" : ascii_lower(name.substr(dot + 1));
}

bool is_beyond_ascii(char byte) { return static_cast<unsigned char>(byte) > 0x7F; }

bool has_file_name(std::string_view path) {
    const std::string_view name = last_part(path);
    const std::string ending = ending_of(name);
    // `Format.JSON` and `Kind.Go` are members.
    if (!path.contains('/') && !name.ends_with(ending)) return false;
    return is_source_name(name) || is_prose_name(name) || is_listed(ending, data_endings) ||
           is_listed(name, whole_file_names) || name == "go.mod" || name == "go.sum";
}

/// `path/to/file.py` and `YYYY-MM-DD-topic.md` stand for any file.
bool is_placeholder_path(std::string_view path) {
    const std::string_view name = last_part(path);
    return contains_any(path, {"path/to/", "YYYY", "NNN", "XXX", "xxx", "your-", "your_", "foo/", "[name]"}) ||
           is_listed(ascii_lower(name.substr(0, name.find('.'))), "foo bar baz file filename example");
}

bool starts_with_host(std::string_view path) {
    const std::string_view first = path.substr(0, path.find('/'));
    return first.size() < path.size() && is_listed(ending_of(first), "com org net io dev ai cn app co in");
}

std::optional<Reference> read_path(std::string_view path) {
    if (!path.contains('.') && !path.contains('/') && !is_listed(path, whole_file_names)) return std::nullopt;
    const auto fits = [](char c) {
        return is_name_byte(c) || is_beyond_ascii(c) || std::string_view("/.-+@[]()$").contains(c);
    };
    if (path.empty() || !std::ranges::all_of(path, fits) || starts_with_any(path, {"@", "$", "-", "(", "["}) ||
        contains_any(path, {"//", "...", "…", "()", "→", "，", "、"}) || path.find_first_not_of("./") == path.npos)
        return std::nullopt;
    const bool has_folder = path.contains('/');
    const bool is_file = has_file_name(path);
    const bool is_dotted = path.starts_with('.') && !has_folder;
    if (!has_folder && ((!is_file && !is_dotted) || path.contains('('))) return std::nullopt;
    const std::string_view name = last_part(path);
    // `.tsx` and `_test.go` are endings, and `Node.js` is a product.
    const bool is_no_file = !has_folder && ((is_dotted && !path.starts_with(".env")) ||
                                            (path.starts_with('_') && !path.starts_with("__")) ||
                                            (is_ascii_upper(path.front()) && path.ends_with(".js")));
    const bool is_sure = is_file || is_dotted || (name.empty() && path.find('/') + 1 < path.size());
    return Reference{.path = std::string(path),
                     .is_tentative = !is_sure || is_no_file || path.starts_with('/') || starts_with_host(path) ||
                                     is_placeholder_path(path)};
}

std::size_t take_number(std::string_view& text) {
    constexpr std::size_t most_digits = 7;
    std::string_view rest = text;
    skip_prefix(rest, {"L"});
    std::size_t number = 0;
    const std::string_view digits = rest.substr(0, most_digits);
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    if (number != 0) text = rest.substr(static_cast<std::size_t>(end - rest.data()));
    return number;
}

std::string_view take_identifier(std::string_view& text) {
    skip_prefix(text, {"$"});
    const std::string_view name = leading_name(text);
    if (name.empty() || is_ascii_digit(name.front())) return {};
    text.remove_prefix(name.size());
    if (const auto types = text.starts_with('<') ? inside_brackets(text) : std::nullopt)
        text.remove_prefix(types->size() + 2);
    return name;
}

/// `name`, `draft` and `OK` are as likely to be values, commands or plain English.
bool is_plain_word(std::string_view name) {
    constexpr std::size_t shortest_telling_word = 9;
    return (std::ranges::all_of(name, is_ascii_lower) && name.size() < shortest_telling_word) ||
           std::ranges::none_of(name, [](char c) { return is_ascii_lower(c) || c == '_'; }) || name.ends_with('_') ||
           std::ranges::all_of(name, [](char c) { return is_ascii_digit(c) || (c >= 'a' && c <= 'f'); });
}

/// Takes `a.b.c`, `a::b` or `A#b`. Gives whether the code's spelling showed it to be more than a word.
bool take_qualified_name(std::string_view& text, Reference& symbol) {
    bool is_code = false;
    for (bool goes_on = true; goes_on;) {
        const bool is_receiver = is_listed(symbol.name, "self this cls super Self crate static");
        if (symbol.name != "prototype") symbol.owner = is_receiver ? "" : symbol.name;
        symbol.name = take_identifier(text);
        goes_on =
            !symbol.name.empty() && !text.starts_with("...") && skip_prefix(text, {".", "?.", "::", "#", "->", "\\"});
        is_code |= goes_on;
    }
    return is_code;
}

/// Takes the type before a function's name, as C and Java write it. `REFERENCES users(id)` has none.
bool take_return_type(std::string_view& text) {
    const std::string_view head = text.substr(0, text.find('('));
    const std::size_t end = head.find_last_of(" *&");
    const auto fits = [](char c) { return is_name_byte(c) || std::string_view(" :<>,[]*&?.").contains(c); };
    if (head.size() == text.size() || end == head.npos || head.substr(end).contains('>') ||
        !std::ranges::all_of(head, fits) || std::ranges::none_of(leading_name(head), is_ascii_lower))
        return false;
    text.remove_prefix(end + 1);
    return true;
}

std::optional<Reference> read_symbol(std::string_view text) {
    Reference symbol{.kind = ReferenceKind::symbol};
    while (skip_prefix(text, {"export ", "pub ", "pub(crate) ", "await ", "async "}) ||
           (text.contains('(') &&
            skip_prefix(text, {"public ", "private ", "protected ", "static ", "override ", "suspend "})))
        continue;
    const bool is_declared = skip_prefix(text, {"def ", "class ", "function ", "func ", "fn ", "fun ", "struct ",
                                                "interface ", "enum ", "trait ", "new "});
    // `#general` may be a channel, and `git log(1)` is no declaration.
    const bool is_marked = skip_prefix(text, {"@", "#"}) || (!is_declared && take_return_type(text));
    if (text.ends_with(')')) skip_prefix(text, {".", "->"});
    // `\Monolog\Logger` starts at the root, and `\newline` is an escape.
    if (text.rfind('\\') != 0) skip_prefix(text, {"\\", "::"});
    const bool is_qualified = take_qualified_name(text, symbol);
    if (symbol.name.empty()) return std::nullopt;
    skip_prefix(text, {"!", "?", "[]"});
    if (is_qualified && text == "=") text = {};
    const auto list = text.starts_with('(') ? inside_brackets(text) : std::nullopt;
    if (list) {
        text.remove_prefix(list->size() + 2);
        // `feat(api): words` is a commit's subject.
        if (text.starts_with(':') && is_listed(symbol.name, "feat fix chore docs test refactor")) return std::nullopt;
        if (starts_with_any(text, {" ->", "->", " =>", " →", ":", ";", " const", " throws", " noexcept"}) ||
            is_declared)
            text = {};
        if (!list->ends_with(':')) symbol.arguments = split_arguments(*list);
    }
    if (!text.empty() || (!is_qualified && is_listed(symbol.name, "import function if for while catch")))
        return std::nullopt;
    if (!is_qualified && (symbol.name.size() < 2 || is_listed(ascii_lower(symbol.name), language_words)) && !list)
        return std::nullopt;
    const bool is_host =
        !list && is_qualified && is_listed(symbol.name, "com org net io dev ai cn app co db log exe dll so dylib");
    symbol.is_tentative =
        is_host || is_marked || is_listed(ascii_lower(symbol.name), "foo bar baz o camelcase pascalcase snake_case") ||
        symbol.name.contains("Xxx") || (!list && !is_qualified && !is_declared && is_plain_word(symbol.name));
    return symbol;
}

/// A path, perhaps with lines or a symbol after it.
std::optional<Reference> read_place(std::string_view text) {
    const std::size_t end = std::min({text.find_first_of(":#"), text.find("："), text.size()});
    auto path = read_path(text.substr(0, end));
    std::string_view rest = text.substr(end);
    if (!path || !skip_prefix(rest, {"::", ":", "#", "："})) return path;
    if (take_line_range(rest, *path)) return path;
    if (is_prose_name(path->path)) return path;
    // A test's id may end in its case, as in `test_book[full]`.
    if (rest.ends_with(']') && !rest.contains('(')) rest = rest.substr(0, rest.find('['));
    auto symbol = has_file_name(path->path) ? read_symbol(rest) : std::nullopt;
    if (symbol) {
        symbol->path = path->path;
        symbol->is_tentative = path->is_tentative;
    }
    return symbol;
}

/// A Chinese keyboard gives these in the middle of code too.
std::string with_narrow_marks(std::string_view text) {
    if (!text.contains('\xEF')) return std::string(text);
    std::string narrow;
    while (!text.empty()) {
        for (const auto& [wide, mark] : {std::pair("（", '('), {"）", ')'}, {"，", ','}}) {
            while (skip_prefix(text, {wide})) narrow += mark;
        }
        if (text.empty() || starts_with_any(text, {"（", "）"})) continue;
        narrow += text.front();
        text.remove_prefix(1);
    }
    return narrow;
}

/// `docs/My plan.md` is as likely to be a command, so it counts only if there is such a file.
std::optional<Reference> read_spaced_path(std::string_view text) {
    std::string joined(text);
    std::ranges::replace(joined, ' ', '_');
    auto place = text.contains(' ') ? read_place(joined) : std::nullopt;
    if (!place || place->kind == ReferenceKind::symbol || !has_file_name(place->path)) return std::nullopt;
    place->path = text.substr(0, place->path.size());
    place->is_tentative = true;
    return place;
}

}  // namespace

bool is_source_name(std::string_view path) { return is_listed(ending_of(path), source_endings); }
bool is_prose_name(std::string_view path) { return is_listed(ending_of(path), prose_endings); }

bool take_line_range(std::string_view& text, Reference& path) {
    const std::size_t first = take_number(text);
    if (first == 0) return false;
    path.kind = ReferenceKind::lines;
    path.first_line = path.last_line = first;
    for (std::string_view rest = text;
         skip_prefix(rest, {"-", "–", "—", "~", "～", "..", ", ", ",", " - ", " to ", "到", "至"});) {
        const std::size_t next = take_number(rest);
        if (next < path.last_line) break;
        path.last_line = next;
        text = rest;
    }
    return true;
}

std::optional<Reference> read_code_span(std::string_view text) {
    if (text.size() > max_reference_bytes || text.contains("://")) return std::nullopt;
    if (auto place = read_place(text)) return place;
    if (text.contains('\\')) {  // As Windows writes it.
        std::string slashed(text);
        std::ranges::replace(slashed, '\\', '/');
        if (has_file_name(slashed)) return read_place(slashed);
    }
    return read_symbol(with_narrow_marks(text)).or_else([&] { return read_spaced_path(text); });
}

std::optional<Reference> read_prose_word(std::string_view word) {
    if (word.size() > max_reference_bytes) return std::nullopt;
    if (word.ends_with("()") && !word.contains('/')) return read_code_span(word);
    auto place = word.contains('.') ? read_place(word) : std::nullopt;
    if (!place || !has_file_name(place->path)) return std::nullopt;
    // `React/Next.js` is a choice between two products.
    const std::string& path = place->path;
    place->is_tentative |= !path.contains('/') || (is_ascii_upper(path.front()) && path.contains(".js"));
    return place;
}

std::optional<Reference> read_link_address(std::string_view address) {
    if (address.size() > max_reference_bytes || address.starts_with("//") ||
        address.find_first_of("{<*$") != address.npos)
        return std::nullopt;
    const std::size_t end = std::min(address.find_first_of("#?:"), address.size());
    Reference link{.path = markdown::percent_decode(address.substr(0, end)), .is_link = true};
    std::string_view rest = address.substr(end);
    if (link.path.empty() || (rest.starts_with(':') && !has_file_name(link.path))) return std::nullopt;
    skip_prefix(rest, {"?plain=1"});
    if (skip_prefix(rest, {"#L", ":"})) take_line_range(rest, link);
    // The others may be pages of the site that the documents are built into.
    link.is_tentative = !has_file_name(link.path) || link.path.starts_with('/') || link.path.ends_with(".html") ||
                        is_placeholder_path(link.path);
    return link;
}

}  // namespace stemma
