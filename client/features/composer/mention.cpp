#include "features/composer/mention.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "features/composer/words.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {

void Mention::follow(std::string_view draft, std::optional<ui::TextRange> caret, const PendingAttachments& pending,
                     const SyncState& sync, Actions& actions) {
    constexpr std::size_t longest_word = 200;
    *this = {};
    const std::string_view before = draft.substr(0, caret ? caret->end : 0);
    const std::size_t at = before.find_last_of("@ \n\t");
    if (at == before.npos || before[at] != '@' || before.size() - at > longest_word) return;
    if (at > 0 && std::isalnum(static_cast<unsigned char>(before[at - 1])) != 0) return;  // An e-mail address.
    // A path that has ended, or several that were pasted, are looked up instead of being offered.
    const auto is_pending = [&](std::string_view word) {
        return word.data() + word.size() != before.data() + before.size() &&
               !pending.looked_up.contains(std::string(word));
    };
    const auto words = typed_paths(before.substr(at));
    if (!words.empty() && words.front() != before.substr(at + 1)) return;
    if (!sync.is_offline() && std::ranges::any_of(typed_paths(before), is_pending)) return;
    word_ = {at + 1, before.size()};
    actions.push_back(
        SuggestPaths{{.words = std::string(before.substr(at + 1)), .within = sync.open ? sync.open->state.focus : ""}});
}

// The answer to an earlier keystroke stays until the next has come, so that the list does not flicker.
std::span<const std::string> Mention::offered_paths(const PathSuggestions& suggestions) const {
    if (!word_ || !suggestions.answered || suggestions.answered->wants_folders) return {};
    return suggestions.paths;
}

std::vector<std::string> Mention::keys(const PathSuggestions& suggestions) const {
    if (offered_paths(suggestions).empty()) return {};
    return {"ArrowUp", "ArrowDown", "Escape"};
}

std::optional<std::string> Mention::show(ui::Ui& ui, ui::NodeId key_taker, const PathSuggestions& suggestions) {
    if (ui.key_pressed(key_taker, "Escape")) *this = {};
    const std::span<const std::string> offered = offered_paths(suggestions);
    if (offered.empty()) return std::nullopt;
    if (ui.key_pressed(key_taker, "ArrowDown")) ++marked_;
    if (ui.key_pressed(key_taker, "ArrowUp")) marked_ += offered.size() - 1;
    marked_ %= offered.size();
    const auto picked = ui::option_list(ui, ui::words<ComposerWords>().files, offered, ui::Icon{"file-text"}, marked_);
    ui::divider(ui);
    return picked.transform([&](std::size_t index) { return offered[index]; });
}

bool Mention::take_enter(bool pressed, const PathSuggestions& suggestions) {
    holds_enter_ |= pressed;
    return (suggestions.is_current() || offered_paths(suggestions).empty()) && std::exchange(holds_enter_, false);
}

std::optional<std::string> Mention::marked_path(const PathSuggestions& suggestions) const {
    const std::span<const std::string> offered = offered_paths(suggestions);
    return marked_ < offered.size() ? std::optional(offered[marked_]) : std::nullopt;
}

void Mention::complete(std::string& draft, const std::string& path) {
    if (word_ && word_->end <= draft.size()) draft.replace(word_->begin, word_->end - word_->begin, path + ' ');
    *this = {};
}

}  // namespace stemma::app
