#include "agent/review/canon.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "chapters/heading.hpp"
#include "context/card_numbers.hpp"
#include "text/number.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

using OriginKind = EvidenceOrigin::Kind;

constexpr std::string_view read_story_tool = "read_story";
constexpr std::string_view search_story_tool = "search_story";
constexpr std::size_t usual_passage_bytes = 450;
constexpr std::size_t max_passage_bytes = 1200;
constexpr std::size_t story_part_bytes = 24'000;
constexpr std::size_t max_story_hits = 25;

/// Paragraphs, and runs of sentences where those are long.
std::vector<std::string_view> passages_of(std::string_view text) {
    std::vector<std::string_view> passages;
    const auto add = [&](std::size_t begin, std::size_t end) {
        for (std::string_view rest = trim(text.substr(begin, end - begin)); !rest.empty();) {
            passages.push_back(whole_characters(rest, max_passage_bytes));
            rest.remove_prefix(std::max<std::size_t>(passages.back().size(), 1));
        }
    };
    std::size_t begin = 0;
    for (const std::string_view sentence : split_sentences(text)) {
        const std::size_t end = place_of(sentence, text).end;
        if (end - begin < usual_passage_bytes && !text.substr(0, end).ends_with("\n\n")) continue;
        add(std::exchange(begin, end), end);
    }
    add(begin, text.size());
    return passages;
}

std::string heading_of(const CanonText& each) {
    if (each.origin.kind == OriginKind::card) return fmt::format("Card {}: {}", each.number, one_line(each.title));
    return fmt::format("{} ({})", one_line(each.title), each.path);
}

/// In lower case, without the marks that a model puts around a name.
std::string bare_name(std::string_view name) {
    return ascii_lower(one_line(trim_marks(name, {"\"", "'", "`", "*", "“", "”", "「", "」", "《", "》", "[", "]"})));
}

bool is_called(const CanonText& each, const std::string& name) {
    const std::string path = '/' + bare_name(each.path);
    return name == bare_name(each.title) || name == bare_name(heading_of(each)) || path.ends_with('/' + name) ||
           path.ends_with('/' + name + ".md");
}

/// By the number in its title or, if that has none, by its place.
bool is_chapter_number(const CanonText& each, std::size_t number) {
    if (each.origin.kind == OriginKind::card || number == 0) return false;
    const auto label = chapter_label(each.title);
    return (label && label->number != 0 ? label->number : each.number) == number;
}

struct StoryPassage {
    const CanonText* chapter = nullptr;
    std::string_view text;
};

CanonExcerpt quote_passages(std::span<const StoryPassage> passages) {
    CanonExcerpt quoted;
    for (const CanonText* last = nullptr; const auto& [source, text] : passages) {
        if (std::exchange(last, source) != source) {
            quoted.text += fmt::format("{}From {}:\n", quoted.ids.empty() ? "" : "\n", heading_of(*source));
            quoted.ids.push_back(source->origin.id);
        }
        quoted.text += fmt::format("> {}\n", one_line(text));
    }
    return quoted;
}

}  // namespace

Canon::Canon(const std::vector<ReadCard>& cards) : names_(cards), card_count_(cards.size()) {
    texts_.reserve(cards.size());
    for (const auto& [idea, content] : cards) {
        if (idea->marks.kind == CardKind::rule) rule_ids_.insert(idea->id);
        texts_.push_back({{OriginKind::card, idea->id},
                          idea->graph.head().id,
                          texts_.size() + 1,
                          content.title,
                          content.title,
                          content.title + "\n\n" + content.body});
    }
}

Canon::Canon(const SessionState& state, const Document& reviewed, const VersionId& version_id, const EventReader& log)
    : Canon(read_cards(state, log)) {
    const auto copy = [&](OriginKind kind, const Document& document, const Version& version, std::size_t number) {
        return CanonText{{kind, document.id}, version.id,    number,
                         version.title,       document.path, read_content(document, version, log).body};
    };
    const std::vector<const Document*> chapters = chapters_of(state);
    const std::size_t before = chapters_before(state, reviewed.id);
    for (std::size_t at = 0; at < before; ++at)
        texts_.push_back(copy(OriginKind::chapter, *chapters[at], chapters[at]->graph.head(), at + 1));
    reviewed_ =
        copy(OriginKind::document, reviewed, reviewed.graph.at(version_id), before < chapters.size() ? before + 1 : 0);
}

std::vector<const CanonText*> Canon::meant_by(std::string_view name) const {
    const std::string bare = bare_name(name);
    if (bare.empty()) return {};
    std::vector<const CanonText*> meant;
    const auto add_where = [&](const auto& fits) {
        for (const CanonText& each : texts_) {
            if (fits(each)) meant.push_back(&each);
        }
        if (fits(reviewed_)) meant.push_back(&reviewed_);
    };
    add_where([&](const CanonText& each) { return is_called(each, bare); });
    constexpr std::string_view itself =
        "|document|the document|this document|chapter|the chapter|this chapter|current "
        "chapter|text|本章|正文|本文|文档|";
    if (itself.contains('|' + bare + '|')) meant.push_back(&reviewed_);
    if (!meant.empty()) return meant;

    const std::size_t number = whole_number(bare);
    if (number > 0 && number <= card_count_) meant.push_back(&texts_[number - 1]);
    const auto label = chapter_label(bare);
    const bool is_chapter = label && label->kind == ChapterLabel::Kind::chapter;
    add_where([&](const CanonText& each) { return is_chapter_number(each, is_chapter ? label->number : number); });
    add_where([&](const CanonText& each) {
        return each.origin.kind != OriginKind::card && bare.contains(bare_name(each.path));
    });
    if (is_chapter && !meant.empty()) return meant;
    for (const std::size_t index : names_.named_in(name)) meant.push_back(&texts_[index]);
    for (const std::size_t given : card_numbers_in(bare, card_count_)) meant.push_back(&texts_[given - 1]);
    // A chapter's name without its number.
    add_where([&](const CanonText& each) {
        const auto own = each.origin.kind == OriginKind::card ? std::nullopt : chapter_label(each.title);
        return own && bare_name(own->name) == bare;
    });
    return meant;
}

CanonExcerpt Canon::passages_for(std::string_view text, std::size_t max_bytes) const {
    const std::vector<std::size_t> cards = max_bytes == 0 ? std::vector<std::size_t>() : names_.named_in(text);
    if (cards.empty()) return {};
    std::vector<StoryPassage> all;
    std::map<std::size_t, std::vector<std::size_t>> mentions;
    for (const CanonText& chapter : std::span(texts_).subspan(card_count_)) {
        for (const std::string_view passage : passages_of(under_heading(chapter.text))) {
            for (const std::size_t card : names_.named_in(passage)) mentions[card].push_back(all.size());
            all.push_back({&chapter, passage});
        }
    }
    std::set<std::size_t> chosen;
    std::set<const CanonText*> headed;
    bool has_more = true;
    for (std::size_t turn = 0; has_more; ++turn) {
        has_more = false;
        for (const std::size_t card : cards) {
            const std::vector<std::size_t>& places = mentions[card];
            if (turn >= places.size()) continue;
            const std::size_t place =
                turn == 1 ? places.front() : places[places.size() - std::max<std::size_t>(turn, 1)];
            const auto& [chapter, words] = all[place];
            const std::size_t bytes =
                words.size() + 3 + (headed.contains(chapter) ? 0 : heading_of(*chapter).size() + 8);
            if (bytes > max_bytes && !chosen.contains(place)) continue;
            has_more = true;
            headed.insert(chapter);
            if (chosen.insert(place).second) max_bytes -= bytes;
        }
    }
    return quote_passages(chosen | std::views::transform([&](std::size_t place) { return all[place]; }) |
                          std::ranges::to<std::vector>());
}

std::vector<ToolSpec> Canon::tools() {
    const auto schema = [](const char* key, const char* meaning) {
        return Json{{"type", "object"},
                    {"properties", {{key, {{"type", "string"}, {"description", meaning}}}}},
                    {"required", {key}}};
    };
    Json read = schema("name", "A card's title, or a chapter's path or title.");
    read["properties"]["part"] = {{"type", "integer"}, {"description", "Which part of a long text, from 1."}};
    return {
        {std::string(read_story_tool), "Read a card or an earlier chapter.", std::move(read), true},
        {std::string(search_story_tool), "Find the cards, and the passages of earlier chapters, that have some words.",
         schema("words", "Each of them must stand in the passage. Put spaces between them."), true}};
}

std::pair<std::string, bool> Canon::subject_of(const ToolCall& call) {
    std::string subject;
    for (const char* key : {"name", "words", "path", "query", "pattern", "title"}) {
        const Json& value = member(call.input, key);
        if (subject.empty()) subject = value.is_number() ? dump_json(value) : text_member(call.input, key);
    }
    return {std::move(subject), call.name == search_story_tool};
}

Result<CanonExcerpt> Canon::answer(const ToolCall& call) const {
    const auto [subject, is_search] = subject_of(call);
    if (!is_search && call.name != read_story_tool) {
        return refuse(ErrorCode::invalid_field,
                      fmt::format("The only tools are {} and {}.", read_story_tool, search_story_tool));
    }
    if (is_blank(subject)) return refuse(ErrorCode::invalid_field, is_search ? "Give `words`." : "Give a `name`.");
    if (is_search) return search(one_line(subject));
    const Json& part = member(call.input, "part");
    return read(subject,
                part.is_number_unsigned() ? part.get<std::size_t>() : whole_number(text_member(call.input, "part")));
}

Result<CanonExcerpt> Canon::read(const std::string& name, std::size_t part) const {
    const std::vector<const CanonText*> meant = meant_by(name);
    if (meant.empty()) {
        return refuse(ErrorCode::artifact_not_found,
                      fmt::format("No card or earlier chapter has that name. Try {}.", search_story_tool));
    }
    const CanonText& found = *meant.front();
    std::string_view rest = found.text;
    std::string_view shown;
    std::size_t number = 0;
    for (; !rest.empty() && number < std::max<std::size_t>(part, 1); ++number) {
        shown = whole_characters(rest, story_part_bytes);
        rest.remove_prefix(std::max<std::size_t>(shown.size(), 1));
    }
    return CanonExcerpt{fmt::format("{}\n\n{}{}", heading_of(found), shown,
                                    rest.empty() ? "" : fmt::format("\n\nIt goes on in part {}.", number + 1)),
                        {found.origin.id}};
}

CanonExcerpt Canon::search(const std::string& words) const {
    std::vector<StoryPassage> hits;
    for (const CanonText& each : texts_) {
        if (!holds_words(each.text, words)) continue;
        const bool is_card = each.origin.kind == OriginKind::card;
        if (is_card && each.text.size() <= max_passage_bytes) {
            hits.push_back({&each, each.text});
            continue;
        }
        for (const std::string_view passage : passages_of(each.text)) {
            if (holds_words(passage, words)) hits.push_back({&each, passage});
        }
    }
    if (hits.empty()) return {"No card or earlier chapter has all of those words in one passage."};
    // The latest say how things stand, so those in the middle go.
    const std::size_t left_out = hits.size() - std::min(hits.size(), max_story_hits);
    const auto middle = hits.begin() + static_cast<std::ptrdiff_t>((hits.size() - left_out) / 2);
    hits.erase(middle, middle + static_cast<std::ptrdiff_t>(left_out));
    CanonExcerpt found = quote_passages(hits);
    if (left_out > 0)
        found.text += fmt::format("\n{} passages in between are left out. Add a word to narrow it.", left_out);
    return found;
}

std::vector<std::string> Canon::rules_among(std::vector<std::string> card_ids) const {
    std::erase_if(card_ids, [&](const std::string& id) { return !rule_ids_.contains(id); });
    return card_ids;
}

StoryCheck Canon::check_of(std::span<const std::string> ids) const {
    const std::set<std::string> shown(ids.begin(), ids.end());
    StoryCheck checked;
    for (const CanonText& each : texts_) {
        if (!shown.contains(each.origin.id)) continue;
        if (each.origin.kind == OriginKind::card) {
            checked.cards.push_back({ArtifactId(each.origin.id), each.version_id});
        } else {
            ++checked.chapters;
        }
    }
    return checked;
}

}  // namespace stemma
