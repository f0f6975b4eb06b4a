#include "context/pieces.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::string_view cut_mark = "… (shortened)";
// For the sections' tags, and their lines on what is left out.
constexpr std::size_t framing_bytes = 900;

constexpr std::array<std::string_view, std::tuple_size_v<decltype(CallContext::sections)>> section_tags{
    "",          "project_guide",    "project_map", "project_notes", "standing_decisions",
    "decisions", "background_cards", "ideas",       "earlier_ideas", "",
    "",          "locked_passages",  "findings",    "open_comments", ""};

const std::string& whole_end(const ContextPiece& piece) {
    return piece.whole_after.empty() ? piece.after : piece.whole_after;
}

std::size_t whole_bytes(const ContextPiece& piece) {
    return piece.before.size() + piece.body.size() + whole_end(piece).size();
}

BudgetClaim claim_of(const ContextPiece& piece) {
    const std::size_t most = std::max<std::size_t>(whole_bytes(piece), 1);
    if (!piece.instead.empty()) return {piece.tier, std::min(most, piece.instead.size()), most, false};
    if (piece.least_body == std::string::npos) return {piece.tier, most, most};
    const std::size_t cut = piece.before.size() + std::min(piece.least_body, piece.body.size()) + piece.after.size();
    return {piece.tier, std::min(most, cut + cut_mark.size()), most};
}

/// Also notes in its item what became of it.
std::string write_piece(ContextPiece& piece, std::size_t bytes) {
    if (bytes >= whole_bytes(piece)) return piece.before + piece.body + whole_end(piece);
    if (bytes == 0 || !piece.instead.empty()) {
        piece.item.as = GivenAs::left_out;
        return bytes == 0 ? "" : piece.instead;
    }
    const std::size_t room = bytes - piece.before.size() - piece.after.size();
    if (piece.body.size() <= room) return piece.before + piece.body + piece.after;
    piece.item.as = GivenAs::shortened;
    return std::string(piece.before).append(whole_characters(piece.body, room - cut_mark.size())).append(cut_mark) +
           piece.after;
}

/// A record names each thing that the call was about and was given. Of the rest it names the first few of each kind.
void add_to_record(ContextGiven& given, std::vector<GivenItem> items) {
    constexpr std::size_t max_given = 100;
    constexpr std::size_t max_left_out = 20;
    constexpr std::size_t kinds_of_fate = names_of(GivenAs{}).size();
    std::vector<std::size_t> seen(names_of(GivenKind{}).size() * kinds_of_fate);
    for (GivenItem& item : items) {
        const bool is_left_out = item.as == GivenAs::left_out;
        std::size_t& count =
            seen.at((static_cast<std::size_t>(item.kind) * kinds_of_fate) + static_cast<std::size_t>(item.as));
        if ((item.why != GivenWhy::always && !is_left_out) || count++ < (is_left_out ? max_left_out : max_given)) {
            given.items.push_back(std::move(item));
            continue;
        }
        auto more = std::ranges::find_if(
            given.unlisted, [&](const GivenCount& each) { return each.kind == item.kind && each.as == item.as; });
        if (more == given.unlisted.end()) more = given.unlisted.insert(more, {item.kind, item.as});
        ++more->count;
    }
}

void frame(std::string& text, ContextSection section, std::size_t left_out, const ContextPieces& all) {
    const std::string tag(section_tags.at(static_cast<std::size_t>(section)));
    if (tag.empty() || (text.empty() && !std::ranges::contains(all.restated, section))) return;
    if (left_out > 0) text += "(" + std::to_string(left_out) + " more did not fit.)\n";
    const std::string count =
        section == ContextSection::ideas ? " count=\"" + std::to_string(all.idea_count) + '"' : "";
    text = '<' + tag + count + ">\n" + text + "</" + tag + ">\n";
}

}  // namespace

std::string CallContext::text(std::initializer_list<ContextSection> without) const {
    std::string all;
    for (std::size_t i = 0; i < sections.size(); ++i) {
        if (!std::ranges::contains(without, static_cast<ContextSection>(i))) all += sections.at(i);
    }
    return all;
}

CallContext fit_pieces(ContextPieces all, std::size_t budget) {
    std::vector<BudgetClaim> claims;
    std::vector<std::pair<std::size_t, std::size_t>> order;
    claims.reserve(all.pieces.size());
    order.reserve(all.pieces.size());
    for (const ContextPiece& piece : all.pieces) {
        order.emplace_back(piece.place, claims.size());
        claims.push_back(claim_of(piece));
    }
    std::ranges::sort(order);
    const std::vector<std::size_t> granted = share_budget(claims, budget - std::min(budget, framing_bytes));

    CallContext context{.given = {.unlisted = std::move(all.unlisted), .budget_bytes = budget}};
    std::array<std::size_t, section_tags.size()> left_out{};
    for (const auto& [place, i] : order) {
        ContextPiece& piece = all.pieces[i];
        const auto section = static_cast<std::size_t>(piece.section);
        const bool is_story = piece.section == ContextSection::story;
        context.sections.at(section) +=
            is_story ? all.tell_story(granted[i], all.known) : write_piece(piece, granted[i]);
        if (granted[i] == 0) ++left_out.at(section);
        if (is_story || piece.section == ContextSection::place) continue;
        const GivenItem& item = piece.item;
        const bool is_artifact = piece.section == ContextSection::ideas || piece.section == ContextSection::documents;
        if (item.as == GivenAs::whole && is_artifact) context.shown.push_back({ArtifactId(item.id), item.version_id});
        if (item.as == GivenAs::whole && item.kind == GivenKind::standing_decision)
            context.standing.emplace_back(item.id);
        all.known.push_back(std::move(piece.item));
    }
    for (std::size_t i = 0; i < left_out.size(); ++i)
        frame(context.sections.at(i), static_cast<ContextSection>(i), left_out.at(i), all);
    add_to_record(context.given, std::move(all.known));
    return context;
}

}  // namespace stemma
