#include "context/card_names.hpp"

#include <algorithm>

#include "markdown/characters.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t max_name_bytes = 240;
constexpr std::size_t max_aliases_in_a_body = 32;

struct Letter {
    char32_t folded = 0;
    bool is_capital = false;
};

char32_t lower_case(char32_t c) {
    const auto is_in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    if (is_in('A', 'Z') || (is_in(0xC0, 0xDE) && c != 0xD7) || is_in(0x391, 0x3A9) || is_in(0x410, 0x42F))
        return c + 0x20;
    if (is_in(0x400, 0x40F)) return c + 0x50;
    if (is_in(0x100, 0x137) || is_in(0x14A, 0x177) || is_in(0x1E00, 0x1EFF)) return c | 1U;
    return is_in(0x139, 0x148) || is_in(0x179, 0x17E) ? c + (c & 1U) : c;
}

/// In lower case and half width, with one space for each run of white space.
std::vector<Letter> letters_of(std::string_view text) {
    std::vector<Letter> letters;
    letters.reserve(text.size());
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (is_continuation_byte(text[at])) continue;
        char32_t c = byte < 0x80 ? byte : markdown::first_code_point(text.substr(at, 4));
        if (c >= 0xFF01 && c <= 0xFF5E) c -= 0xFEE0;
        if (c == 0x2019) c = '\'';
        if (c == 0x30FB || c == 0x2022) c = 0xB7;
        if (c < ' ' || c == 0xA0 || c == 0x3000) c = ' ';
        if (c == ' ' && (letters.empty() || letters.back().folded == ' ')) continue;
        letters.push_back({lower_case(c), lower_case(c) != c});
    }
    return letters;
}

/// Of a script that puts spaces between its words.
bool is_spaced_letter(char32_t c) {
    if (c < 0x80) return is_ascii_alnum(static_cast<char>(c));
    return c >= 0xC0 && c < 0x2000 && (c < 0xE00 || c >= 0xF00);
}

bool is_inside_word(const std::vector<Letter>& letters, std::size_t at) {
    return at > 0 && at < letters.size() && is_spaced_letter(letters[at - 1].folded) &&
           is_spaced_letter(letters[at].folded);
}

bool is_among(std::string_view word, std::string_view words) { return words.contains(' ' + ascii_lower(word) + ' '); }

std::string_view without_marks(std::string_view text) {
    return trim_marks(text,
                      {"*", "_", "\"", "`", "-", "#", ">", ".", "“", "”", "「", "」", "《", "》", "。", "‘", "’"});
}

/// What lies between the separators, less what is blank.
std::vector<std::string_view> split_at(std::string_view text, std::initializer_list<std::string_view> separators) {
    std::vector<std::string_view> parts;
    const char* begin = text.data();
    const auto end_part = [&](const char* end) {
        if (const auto part = without_marks({begin, end}); !part.empty()) parts.push_back(part);
    };
    while (!text.empty()) {
        const char* here = text.data();
        if (skip_prefix(text, separators)) {
            end_part(here);
            begin = text.data();
        } else {
            text.remove_prefix(1);
        }
    }
    end_part(text.data());
    return parts;
}

std::vector<std::string_view> split_list(std::string_view text) {
    return split_at(text, {",", ";", "/", "，", "、", "；", "／", " or ", "(", ")", "（", "）"});
}

/// From lines such as "Aliases: Wren, the pilot" and "- **别名**：晚晚".
std::vector<std::string_view> aliases_in(std::string_view body) {
    constexpr std::size_t max_label_bytes = 32;
    std::vector<std::string_view> aliases;
    for (std::string_view line : split_lines(body)) {
        const std::string_view start = line.substr(0, max_label_bytes);
        const std::size_t colon = std::min(start.find(':'), start.find("："));
        if (colon == std::string_view::npos) continue;
        const std::string label = '|' + ascii_lower(without_marks(line.substr(0, colon))) + '|';
        constexpr std::string_view labels =
            "|alias|aliases|aka|a.k.a|also known as|also called|known as|nickname|nicknames|"
            "别名|別名|又名|别称|昵称|小名|绰号|外号|化名|";
        if (!labels.contains(label)) continue;
        line.remove_prefix(colon);
        skip_prefix(line, {":", "："});
        for (const std::string_view alias : split_list(line)) {
            if (aliases.size() < max_aliases_in_a_body && !is_among(alias, " none n a 无 暂无 "))
                aliases.push_back(alias);
        }
    }
    return aliases;
}

std::uint64_t edge_of(std::size_t node, char32_t c) { return (std::uint64_t{node} << 32U) | c; }

}  // namespace

std::vector<ReadCard> read_cards(const SessionState& state, const EventReader& log) {
    std::vector<ReadCard> cards;
    cards.reserve(state.ideas.size());
    for (const ArtifactId& id : state.visible_ideas()) {
        const Idea* idea = state.find_idea(id);
        cards.push_back({idea, read_content(*idea, idea->graph.head(), log)});
    }
    return cards;
}

CardNames::CardNames(const std::vector<ReadCard>& cards) : card_count_(cards.size()) {
    for (std::size_t i = 0, first = 0; i < cards.size(); ++i) {
        if (cards[i].idea != cards[first].idea) first = i;
        add_card(cards[i], first);
    }
}

void CardNames::add_card(const ReadCard& card, std::size_t index) {
    const CardMarks& marks = card.idea->marks;
    const auto add_name = [&](std::string_view name, Claim claim) {
        add(name, index, claim);
        if (ascii_lower(name).starts_with("the ")) add(name.substr(4), index, Claim::guessed);
    };
    for (const std::string& alias : marks.aliases) add_name(trim(alias), Claim::full);
    for (const std::string_view alias : aliases_in(card.content.body)) add_name(alias, Claim::full);

    const std::string_view title = without_marks(card.content.title);
    add(title, index, Claim::full);
    auto parts = split_at(title, {"(", ")", "（", "）", ":", "：", "—", " – ", " - ", " | ", " aka ", " a.k.a. "});
    constexpr std::string_view kinds = " character place rule event option idea 人物 角色 地点 规则 事件 方案 设定 ";
    if (parts.size() > 1 && is_among(parts.front(), kinds)) parts.erase(parts.begin());
    if (parts.empty()) return;
    add_name(parts.front(), Claim::full);
    if (marks.kind == CardKind::character) add_parts(parts.front(), index);
    for (const std::string_view rest : std::span(parts).subspan(1)) {
        for (const std::string_view name : split_list(rest)) add_name(name, Claim::guessed);
    }
}

void CardNames::add_parts(std::string_view name, std::size_t index) {
    constexpr std::string_view no_names =
        " the a an of and old young little mr mrs ms miss dr sir lady lord king queen prince princess captain "
        "professor doctor father mother aunt uncle saint jr sr ";
    const auto words = split_at(name, {" ", ",", "，", "·", "・", "•"});
    for (const std::string_view word : words) {
        const std::vector<Letter> letters = letters_of(word);
        if (letters.size() < 2 || is_among(word, no_names)) continue;
        const bool is_spaced = is_spaced_letter(letters.front().folded);
        if (words.size() > 1 && (!is_spaced || letters.front().is_capital || word.data() == name.data()))
            add(word, index, Claim::guessed);
        // The given name of 林晚秋 or 欧阳晚秋. One character alone stands in too many words.
        constexpr std::size_t two_characters = 6;
        if (!is_spaced && words.size() == 1 && letters.size() >= 3 && letters.size() <= 4 &&
            word.size() == 3 * letters.size())
            add(word.substr(word.size() - two_characters), index, Claim::guessed);
    }
}

void CardNames::add(std::string_view name, std::size_t index, Claim claim) {
    if (name.size() > max_name_bytes) return;
    const std::vector<Letter> letters = letters_of(name);
    const bool is_one_character = letters.size() == 1;
    if (letters.empty() || std::ranges::all_of(name, is_ascii_digit) || (is_one_character && claim == Claim::guessed))
        return;
    std::size_t node = 0;
    for (const Letter& letter : letters) {
        const auto [edge, is_new] = edges_.try_emplace(edge_of(node, letter.folded), nodes_.size());
        if (is_new) nodes_.emplace_back();
        node = edge->second;
    }
    constexpr std::string_view also_words = " a i will may mark grace hope rose faith bill long white black green ";
    if (is_among(name, also_words) && letters.front().is_capital && (claim == Claim::guessed || is_one_character))
        nodes_[node].needs_capital = true;
    std::vector<std::size_t>& holders = claim == Claim::full ? nodes_[node].cards : nodes_[node].guesses;
    if (holders.empty() || holders.back() != index) holders.push_back(index);
}

std::vector<std::size_t> CardNames::named_in(std::string_view text) const {
    const std::vector<Letter> letters = letters_of(text);
    std::vector<std::size_t> named;
    std::vector<bool> has_card(card_count_);
    std::vector<bool> has_name(nodes_.size());
    for (std::size_t begin = 0, end = 1; begin < letters.size(); begin = end++) {
        if (is_inside_word(letters, begin)) continue;
        std::size_t longest = 0;
        for (std::size_t at = begin, node = 0; at < letters.size(); ++at) {
            const auto edge = edges_.find(edge_of(node, letters[at].folded));
            if (edge == edges_.end()) break;
            node = edge->second;
            const Name& name = nodes_[node];
            if ((name.cards.empty() && name.guesses.size() != 1) || is_inside_word(letters, at + 1) ||
                (name.needs_capital && !letters[begin].is_capital))
                continue;
            longest = node;
            end = at + 1;
        }
        if (longest == 0 || has_name[longest]) continue;
        has_name[longest] = true;
        const Name& name = nodes_[longest];
        for (const std::size_t card : name.cards.empty() ? name.guesses : name.cards) {
            if (!has_card[card]) named.push_back(card);
            has_card[card] = true;
        }
    }
    return named;
}

}  // namespace stemma
