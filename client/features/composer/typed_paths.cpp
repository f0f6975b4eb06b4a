#include "features/composer/typed_paths.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace stemma::app {
namespace {

bool is_alphanumeric(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }

std::string_view up_to_extension(std::string_view word) {
    constexpr std::string_view punctuation = ".,;:!?)]'\"`";
    bool in_extension = false;
    for (std::size_t at = 1; at < word.size(); ++at) {
        const bool ends =
            static_cast<unsigned char>(word[at]) >= 0x80 ||
            (word[at] == '.' ? word.find_first_not_of(punctuation, at) == word.npos : punctuation.contains(word[at]));
        if (in_extension && ends) return word.substr(0, at);
        in_extension = is_alphanumeric(word[at]) && (in_extension || word[at - 1] == '.');
    }
    return word;
}

/// A word names a file by its whole path, or by an end of it that no other has. "@ann" is nobody's `bin/ann`.
void attach(std::string_view word, std::span<const std::string> known, PendingAttachments& pending) {
    if (!pending.looked_up.emplace(word).second) return;
    if (std::ranges::contains(known, word)) return pending.add_project_file(std::string(word));
    const std::string end = "/" + std::string(word);
    const auto has_end = [&](const std::string& path) { return path.ends_with(end); };
    if (word.find_first_of("./") != word.npos && std::ranges::count_if(known, has_end) == 1)
        pending.add_project_file(*std::ranges::find_if(known, has_end));
}

}  // namespace

std::vector<std::string_view> typed_paths(std::string_view draft) {
    constexpr std::size_t longest_word = 200;
    constexpr std::size_t most = 20;
    std::vector<std::string_view> words;
    for (std::size_t at = draft.find('@'); at != draft.npos && words.size() < most; at = draft.find('@', at + 1)) {
        if (at > 0 && is_alphanumeric(draft[at - 1])) continue;  // An e-mail address.
        const std::string_view rest = draft.substr(at + 1, longest_word);
        const std::string_view word = up_to_extension(rest.substr(0, rest.find_first_of("@ \n\t")));
        if (word.size() < longest_word && !word.empty()) words.push_back(word);
    }
    return words;
}

void look_up_typed_paths(std::string_view draft, const PathSuggestions& suggestions, PendingAttachments& pending,
                         Actions& actions) {
    for (const std::string_view word : typed_paths(draft)) {
        if (pending.looked_up.contains(std::string(word))) continue;
        const PathSuggestions::Question question{.words = std::string(word)};
        if (suggestions.answered != question) {
            if (suggestions.wanted != question) actions.push_back(SuggestPaths{question});
            return;
        }
        attach(word, suggestions.paths, pending);
    }
}

void attach_typed_paths(std::string_view draft, std::span<const std::string> known, PendingAttachments& pending) {
    for (const std::string_view word : typed_paths(draft)) attach(word, known, pending);
}

}  // namespace stemma::app
