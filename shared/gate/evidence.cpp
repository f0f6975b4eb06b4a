#include "gate/evidence.hpp"

#include <algorithm>

#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_quotes_in_finding = 5;
constexpr std::size_t max_quote_bytes = 1500;
constexpr std::size_t max_source_name_bytes = 500;
constexpr std::size_t least_phrase_bytes = 6;
constexpr std::size_t least_lone_word_bytes = 12;

bool is_word_byte(char c) { return is_ascii_alnum(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }

bool is_telling(std::string_view quote) {
    std::size_t words = 0;
    for (std::size_t at = 0; at < quote.size(); ++at) {
        if (is_word_byte(quote[at]) && (at == 0 || !is_word_byte(quote[at - 1]))) ++words;
    }
    const auto bytes = static_cast<std::size_t>(std::ranges::count_if(quote, [](char c) { return c != ' '; }));
    return words > 0 && bytes >= (words == 1 ? least_lone_word_bytes : least_phrase_bytes);
}

/// Without what a model copies along with code: backticks, and the numbers or signs that start each line.
std::string without_margin(std::string_view quote) {
    if (quote.size() > 2 && quote.starts_with('`') && quote.ends_with('`')) quote = quote.substr(1, quote.size() - 2);
    std::string bare;
    for (std::string_view line : split_lines(quote)) {
        const std::size_t after_number = line.find_first_not_of("0123456789");
        if (after_number != line.npos && line[after_number] == '\t') line.remove_prefix(after_number);
        skip_prefix(line, {"+", "-"});
        bare.append(line).push_back('\n');
    }
    return bare;
}

/// `src/a.py`, of "`./src/a.py:12-14`".
std::string source_name(std::string_view path) {
    path = trim(path);
    if (skip_prefix(path, {"`"})) path = take_until(path, "`");
    skip_prefix(path, {"./"});
    const std::size_t end = path.find_last_not_of("0123456789-");
    if (end != path.npos && path[end] == ':') path = path.substr(0, end);
    return excerpt(path, max_source_name_bytes);
}

}  // namespace

std::vector<Evidence> read_evidence(const Json& json) {
    std::vector<Evidence> evidence;
    for (const Json& each : json.is_array() ? json : Json::array({json})) {
        evidence.push_back(each.is_string() ? Evidence{.quote = each.get<std::string>()}
                                            : Evidence{text_member(each, "path"), text_member(each, "quote")});
    }
    return as_claimed(std::move(evidence));
}

std::vector<Evidence> as_claimed(std::vector<Evidence> evidence) {
    std::erase_if(evidence, [](const Evidence& each) { return is_blank(each.path) && is_blank(each.quote); });
    evidence.resize(std::min(evidence.size(), max_quotes_in_finding));
    for (Evidence& each : evidence)
        each = {source_name(each.path), std::string(whole_characters(trim_lines(each.quote), max_quote_bytes))};
    return evidence;
}

EvidenceVerifier::Squeezed EvidenceVerifier::squeeze(std::string_view text) {
    Squeezed squeezed{.line_starts = {0}};
    for (const char c : text) {
        if (c == '\n') squeezed.line_starts.push_back(squeezed.text.size());
        if (static_cast<unsigned char>(c) > ' ') squeezed.text += c;
    }
    return squeezed;
}

void EvidenceVerifier::verify(Evidence& evidence) {
    evidence.verified = false;
    evidence.line.reset();
    if (++quotes_ > max_quotes) return;
    const auto [known, is_new] = sources_.try_emplace(evidence.path);
    if (is_new) known->second = squeeze(source_(evidence.path).value_or(""));
    const auto& [text, line_starts] = known->second;
    for (const std::string& quote : {evidence.quote, without_margin(evidence.quote)}) {
        const std::size_t at = is_telling(one_line(quote)) ? text.find(squeeze(quote).text) : std::string::npos;
        if (at == std::string::npos) continue;
        evidence.line = static_cast<std::size_t>(std::ranges::upper_bound(line_starts, at) - line_starts.begin());
        evidence.verified = true;
        return;
    }
}

}  // namespace stemma
