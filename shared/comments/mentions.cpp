#include "comments/mentions.hpp"

#include "text/plain.hpp"

namespace stemma {
namespace {

/// Chinese puts no space after a name, so only ASCII can make a longer one of it.
bool continues_name(std::string_view name, std::string_view rest) {
    if (!is_ascii_alnum(name.back())) return false;
    skip_prefix(rest, {".", "_", "-", "+", "@"});
    return !rest.empty() && is_ascii_alnum(rest.front());
}

const std::string* member_at(std::string_view text, std::span<const std::string> members) {
    const std::string* longest = nullptr;
    for (const std::string& name : members) {
        const bool fits = !name.empty() && ascii_lower(text.substr(0, name.size())) == ascii_lower(name) &&
                          !continues_name(name, text.substr(name.size()));
        if (fits && (longest == nullptr || name.size() > longest->size())) longest = &name;
    }
    return longest;
}

/// Just after the code that starts at `at`, or after its backticks if nothing closes them.
std::size_t end_of_code(std::string_view text, std::size_t at) {
    const std::string_view marks = text.substr(at, text.find_first_not_of('`', at) - at);
    const std::size_t close = text.find(marks, at + marks.size());
    return (close == std::string_view::npos ? at : close) + marks.size();
}

}  // namespace

std::vector<MemberMention> find_mentions(std::string_view text, std::span<const std::string> members) {
    std::vector<MemberMention> mentions;
    for (std::size_t at = 0; at < text.size();) {
        std::string_view rest = text.substr(at);
        const bool may_mention = (at == 0 || !is_ascii_alnum(text[at - 1])) && skip_prefix(rest, {"@", "＠"});
        if (const std::string* name = may_mention ? member_at(rest, members) : nullptr) {
            mentions.push_back({{at, place_of(rest, text).begin + name->size()}, *name});
            at = mentions.back().place.end;
        } else {
            at = text[at] == '`' ? end_of_code(text, at) : at + 1;
        }
    }
    return mentions;
}

}  // namespace stemma
