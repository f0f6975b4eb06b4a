#include "code/definitions.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>

#include <fmt/format.h>
#include <re2/re2.h>
#include <tree_sitter/api.h>

#include "references/signature.hpp"
#include "references/words.hpp"
#include "system/embedded.hpp"

namespace stemma::code {
namespace {

constexpr std::chrono::seconds max_parse_time{10};
constexpr std::size_t max_heading_bytes = 2000;

template <typename T, void (*Release)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Release), Release>>;

/// The patterns that find definitions. Those for uses and for comments would take most of the time.
std::string definition_patterns(const Language& language) {
    std::string source(embedded_queries().at(fmt::format("{}.scm", language.name)));
    RE2::GlobalReplace(&source, R"(\(comment\)\* @doc\s+\.|\(#[a-z-]+! @doc .*\)|(?m:^;.*))", "");
    std::string patterns;
    for (std::string_view rest = source; !rest.empty();) {
        const std::size_t end = std::min(rest.find("\n(", 1), rest.size());
        if (rest.substr(0, end).contains("@definition.")) patterns += rest.substr(0, end);
        rest.remove_prefix(end);
    }
    return patterns;
}

/// Compiled on first use, which takes longer than parsing most files.
const TSQuery& query_of(const Language& language) {
    struct Slot {
        std::once_flag once;
        Owned<TSQuery, ts_query_delete> query;
    };
    static std::vector<Slot> slots(all_languages().size());
    Slot& slot = slots[static_cast<std::size_t>(&language - all_languages().data())];
    std::call_once(slot.once, [&] {
        const std::string patterns = definition_patterns(language);
        std::uint32_t at = 0;
        TSQueryError error{};
        slot.query.reset(ts_query_new(language.grammar(), patterns.data(), static_cast<std::uint32_t>(patterns.size()),
                                      &at, &error));
        if (!slot.query)
            throw std::logic_error(fmt::format("The {} query fails at: {}", language.name, patterns.substr(at)));
    });
    return *slot.query;
}

Passage place_of_node(TSNode node) { return {ts_node_start_byte(node), ts_node_end_byte(node)}; }
std::string_view type_of(TSNode node) { return ts_node_is_null(node) ? "" : ts_node_type(node); }

std::optional<Passage> field_of(TSNode node, std::string_view field) {
    const TSNode child = ts_node_child_by_field_name(
        node, field.data(),
        static_cast<std::uint32_t>(field.size()));  // NOLINT(bugprone-suspicious-stringview-data-usage)
    return ts_node_is_null(child) ? std::nullopt : std::optional(place_of_node(child));
}

DefinitionKind kind_of(std::string_view tag) {
    if (is_listed(tag, "function method macro")) return DefinitionKind::function;
    if (is_listed(tag, "class interface type")) return DefinitionKind::type;
    if (tag == "extension") return DefinitionKind::extension;
    return tag == "module" ? DefinitionKind::module : DefinitionKind::value;
}

/// C's query captures only a function's declarator, and Python's leaves out the decorators.
TSNode whole_of(TSNode node) {
    if (type_of(node) == "function_definition" || type_of(node) == "class_definition") {
        const TSNode parent = ts_node_parent(node);
        return type_of(parent) == "decorated_definition" ? parent : node;
    }
    while (type_of(node).ends_with("_declarator") && type_of(node) != "variable_declarator") {
        const TSNode parent = ts_node_parent(node);
        if (ts_node_is_null(parent) || type_of(parent) == "ERROR") break;
        node = parent;
    }
    return node;
}

/// `rest` follows a function's name.
std::optional<std::vector<std::string>> parameters_in(std::string_view rest) {
    static const RE2 comments(R"((?:^|\s)(?://|# ).*|/\*[^*]*\*/)", RE2::Latin1);
    std::string text(rest.substr(0, max_heading_bytes));
    if (contains_any(text, {"#", "/"})) RE2::GlobalReplace(&text, comments, "");
    rest = text;
    while (skip_prefix(rest, {" ", "=", ":", "async", "function"})) continue;
    if (const auto types = starts_with_any(rest, {"<", "["}) ? inside_brackets(rest) : std::nullopt)
        rest.remove_prefix(types->size() + 2);
    return rest.starts_with('(') ? inside_brackets(rest).transform(split_arguments) : std::nullopt;
}

/// Go's receiver, or what qualifies the name: `Client::send`, `Client.prototype.send`.
std::string_view stated_owner(std::string_view source, TSNode node, Passage name) {
    if (const auto receiver = type_of(node) == "method_declaration" ? field_of(node, "receiver") : std::nullopt) {
        const std::string_view text = receiver->of(source);
        return trailing_name(text.substr(0, text.find_first_of("[)")));
    }
    std::string_view before = source.substr(0, name.begin);
    for (const std::string_view joint : {".prototype.", "::", "."}) {
        if (!before.ends_with(joint)) continue;
        const std::string_view owner = trailing_name(before.substr(0, before.size() - joint.size()));
        return is_listed(owner, "self this exports") ? "" : owner;
    }
    return {};
}

Definition define(std::string_view source, TSNode node, TSNode name_node, DefinitionKind kind) {
    const TSNode whole = whole_of(node);
    const Passage name = place_of_node(name_node);
    const TSPoint end = ts_node_end_point(whole);
    Definition definition{.name = std::string(name.of(source)),
                          .owner = std::string(stated_owner(source, node, name)),
                          .kind = kind,
                          .place = place_of_node(whole),
                          .line = ts_node_start_point(name_node).row + std::size_t{1}};
    definition.end_line = std::max<std::size_t>(definition.line, end.row + (end.column == 0 ? 0 : 1));
    // Ruby's `valid?` is looked for as a word.
    if (definition.name.ends_with('?') || definition.name.ends_with('!')) definition.name.pop_back();
    const std::size_t body = field_of(node, "body").value_or(Passage{definition.place.end}).begin;
    const std::string_view rest = Passage{name.end, std::max(name.end, body)}.of(source);
    if (kind == DefinitionKind::function) definition.parameters = parameters_in(rest);
    if (kind == DefinitionKind::type || kind == DefinitionKind::extension)
        definition.heading = rest.substr(0, std::min(rest.find('{'), max_heading_bytes));
    return definition;
}

/// Several patterns may match one name. The narrowest is its own definition, and a function is more than a value.
void add_match(std::map<std::size_t, Definition>& found, std::string_view source, const TSQuery& query,
               const TSQueryMatch& match) {
    std::optional<TSNode> name;
    std::optional<TSNode> node;
    DefinitionKind kind{};
    for (const TSQueryCapture& capture : std::span(match.captures, match.capture_count)) {
        std::uint32_t size = 0;
        const char* text = ts_query_capture_name_for_id(&query, capture.index, &size);
        std::string_view tag(text, size);
        if (tag == "name") name = capture.node;
        if (!skip_prefix(tag, {"definition."})) continue;
        node = capture.node;
        kind = kind_of(tag);
    }
    // `class Client;` only announces one.
    if (!name || !node || (type_of(*node).ends_with("_specifier") && !field_of(*node, "body"))) return;
    // Swift's query gives a member the place of its whole type, which would then own the other members.
    const bool is_member = kind == DefinitionKind::function || kind == DefinitionKind::value;
    if (is_member && is_listed(type_of(*node), "class_declaration protocol_declaration")) return;
    Definition definition = define(source, *node, *name, kind);
    const auto rank = [](const Definition& each) { return std::pair(each.place.end - each.place.begin, each.kind); };
    const auto [entry, is_new] = found.try_emplace(ts_node_start_byte(*name), definition);
    if (!is_new && rank(definition) < rank(entry->second)) entry->second = std::move(definition);
}

void find_owners(std::vector<Definition>& definitions) {
    std::vector<const Definition*> open;
    for (Definition& each : definitions) {
        while (!open.empty() && open.back()->place.end < each.place.end) open.pop_back();
        if (!open.empty()) {
            const Definition& around = *open.back();
            each.is_local = around.is_local || around.kind == DefinitionKind::function;
            if (each.owner.empty()) each.owner = around.name;
        }
        open.push_back(&each);
    }
}

Owned<TSTree, ts_tree_delete> parse_tree(std::string_view source, const Language& language,
                                         const std::stop_token& stop) {
    struct Limit {
        const std::stop_token& stop;
        std::chrono::steady_clock::time_point deadline;
    } limit{stop, std::chrono::steady_clock::now() + max_parse_time};
    const auto read = [](void* payload, std::uint32_t at, TSPoint, std::uint32_t* size) {
        const auto& text = *static_cast<std::string_view*>(payload);
        const std::string_view rest = text.substr(std::min<std::size_t>(at, text.size()));
        *size = static_cast<std::uint32_t>(rest.size());
        return rest.data();
    };
    const auto should_end = [](TSParseState* state) {
        const auto& [asked, deadline] = *static_cast<Limit*>(state->payload);
        return asked.stop_requested() || std::chrono::steady_clock::now() > deadline;
    };
    const Owned<TSParser, ts_parser_delete> parser(ts_parser_new());
    ts_parser_set_language(parser.get(), language.grammar());
    return Owned<TSTree, ts_tree_delete>(ts_parser_parse_with_options(
        parser.get(), nullptr, {&source, read, TSInputEncodingUTF8}, {&limit, should_end}));
}

std::vector<std::pair<std::size_t, std::size_t>> find_broken_lines(TSNode root) {
    std::vector<std::pair<std::size_t, std::size_t>> lines;
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    for (bool goes_on = true; goes_on;) {
        const TSNode node = ts_tree_cursor_current_node(&cursor);
        if (ts_node_is_error(node)) {
            lines.emplace_back(ts_node_start_point(node).row + 1, ts_node_end_point(node).row + 1);
        } else if (ts_node_has_error(node) && ts_tree_cursor_goto_first_child(&cursor)) {
            continue;
        }
        while (goes_on && !ts_tree_cursor_goto_next_sibling(&cursor)) goes_on = ts_tree_cursor_goto_parent(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    return lines;
}

}  // namespace

bool ParsedSource::is_broken_at(std::size_t line) const {
    return std::ranges::any_of(broken_lines,
                               [&](const auto& part) { return part.first <= line && line <= part.second; });
}

ParsedSource parse_definitions(std::string_view source, const Language& language, const std::stop_token& stop) {
    if (language.grammar == nullptr) return {};
    const auto tree = parse_tree(source, language, stop);
    if (!tree) return {.is_cut_short = true};
    const TSNode root = ts_tree_root_node(tree.get());
    const TSQuery& query = query_of(language);
    const Owned<TSQueryCursor, ts_query_cursor_delete> cursor(ts_query_cursor_new());
    constexpr std::uint32_t deepest_definition = 24;
    ts_query_cursor_set_max_start_depth(cursor.get(), deepest_definition);
    ts_query_cursor_exec(cursor.get(), &query, root);
    std::map<std::size_t, Definition> found;
    for (TSQueryMatch match; ts_query_cursor_next_match(cursor.get(), &match);) add_match(found, source, query, match);
    ParsedSource parsed{.broken_lines = find_broken_lines(root)};
    for (auto& [at, definition] : found) parsed.definitions.push_back(std::move(definition));
    find_owners(parsed.definitions);
    return parsed;
}

}  // namespace stemma::code
