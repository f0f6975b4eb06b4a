#include "context/context.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "chapters/story_so_far.hpp"
#include "comments/thread.hpp"
#include "context/card_numbers.hpp"
#include "context/describe_card.hpp"
#include "context/told.hpp"
#include "lineage/context.hpp"
#include "memory/relevant_decisions.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// A longer document would take up the model's context for the rest of the session.
constexpr std::size_t max_quoted_bytes = 32U << 10U;
constexpr std::size_t max_comments_bytes = 16U << 10U;
constexpr std::size_t never_cut = std::string::npos;

std::string label_of(std::string_view text) {
    constexpr std::size_t max_label_bytes = 120;
    return excerpt(text, max_label_bytes);
}

/// Finds all that a call could be given, and for a chat turn sets aside what its model knows.
class ContextGatherer {
public:
    ContextGatherer(const SessionState& state, const ContextRequest& request, const ContextSources& sources,
                    const EventReader& log)
        : state_(state), request_(request), sources_(sources), log_(log), text_(request.text) {
        if (is_chat()) told_ = ToldContext(state, log);
    }

    ContextPieces gather() && {
        all_.known = request_.quoted;
        add_subjects();
        add_project();
        add_decisions();
        add_standing();
        add_cards();
        if (is_chat()) add_conversation();
        add_other_locks();
        add_story();
        return std::move(all_);
    }

private:
    using enum ContextSection;

    [[nodiscard]] bool is_chat() const { return request_.numbering.has_value(); }

    [[nodiscard]] GivenItem item_of(const Artifact& artifact, const Version& version, GivenWhy why) const {
        const bool is_card = state_.idea_indices.contains(artifact.id);
        const bool is_chapter = !is_card && static_cast<const Document&>(artifact).type == DocType::chapter;
        const GivenKind kind = is_chapter ? GivenKind::chapter : GivenKind::document;
        return {is_card ? GivenKind::card : kind, artifact.id, version.id, label_of(version.title), why};
    }

    void add(ContextPiece piece, bool has_changed = true) {
        if (is_chat() && !has_changed) {
            all_.known.push_back(told_.recall(std::move(piece.item)));
        } else {
            all_.pieces.push_back(std::move(piece));
        }
    }

    void restate(ContextSection section, bool has_changed) {
        if (is_chat() && has_changed) all_.restated.push_back(section);
    }

    void add_subjects() {
        for (const VersionRef& subject : request_.subjects) {
            const Artifact& artifact = *state_.find_artifact(subject.artifact_id);
            const Version& version = artifact.graph.at(subject.version_id);
            const Content content = read_content(artifact, version, log_);
            text_.append("\n").append(content.title).append("\n").append(content.body);
            all_.known.push_back(item_of(artifact, version, GivenWhy::named));
            const bool is_first = subject_ids_.insert(artifact.id).second;
            for (const TextLock& lock : artifact.locks) {
                if (!holds(content, lock.text) || !locked_.insert(artifact.id + lock.text).second) continue;
                add({item_of(artifact, lock), ContextTier::locks, locks, "<locked>\n", std::string(trim(lock.text)),
                     "\n</locked>\n"});
            }
            if (is_first && request_.with_remarks) add_remarks(artifact, version, true);
        }
    }

    static GivenItem item_of(const Artifact& artifact, const TextLock& lock) {
        const AnyId id = lock.place.lock_id.empty() ? derive_id(artifact.id, lock.text) : AnyId(lock.place.lock_id);
        return {GivenKind::lock, id, artifact.graph.head().id, label_of(lock.text)};
    }

    void add_text(GivenKind kind, ContextTier tier, ContextSection section, const std::string& text, bool has_changed) {
        constexpr std::size_t least_bytes = 400;
        restate(section, has_changed && section != map);
        if (!is_blank(text)) add({{kind}, tier, section, "", std::string(trim(text)), "\n", least_bytes}, has_changed);
    }

    void add_project() {
        const auto& pending = state_.pending_context;
        if (is_chat() && pending.place) {
            add({.section = place,
                 .body = tagged("branch", state_.checkout.branch) + tagged("commit", state_.checkout.commit) +
                         "<focus>" + (state_.focus.empty() ? "the whole project" : state_.focus + '/') + "</focus>\n",
                 .least_body = never_cut});
        }
        add_text(GivenKind::guide, ContextTier::guide, guide, state_.guidance, pending.guidance);
        if (request_.with_map && state_.map.focus == state_.focus)
            add_text(GivenKind::map, ContextTier::guide, map, state_.map.text, state_.map.told_at == 0);
        add_text(GivenKind::notes, ContextTier::notes, notes, state_.notes, pending.notes);
    }

    // Half a decision could say the opposite, so none is cut. The newest have the first claim.
    void add_decisions() {
        const std::vector<Decision> in_force = state_.decisions_in_force();
        restate(decisions, state_.pending_context.decisions);
        for (std::size_t i = in_force.size(); i-- > 0;) {
            const Decision& decision = in_force[i];
            add({.item = {GivenKind::decision, decision.id, {}, label_of(decision.text)},
                 .tier = ContextTier::decisions,
                 .section = decisions,
                 .body = list_decisions({decision}),
                 .least_body = never_cut,
                 .place = i},
                state_.pending_context.decisions);
        }
    }

    /// Only their ids are logged: their words are not for everyone who can read this session, nor for ever.
    void add_standing() {
        std::unordered_set<std::string> holding;
        for (const StandingDecision& decision : sources_.standing) holding.insert(decision.id);
        std::vector<GivenItem> recalled;
        for (const GivenItem& item : told_.items()) {
            if (item.kind == GivenKind::standing_decision && item.as == GivenAs::whole && holding.contains(item.id))
                recalled.push_back(item);
        }
        StandingDecisions relevant =
            relevant_decisions(sources_.standing, {request_.request, text_, state_.feature_path, sources_.budget / 8});
        // They pile up in a conversation, so a turn that cannot have them all gets only the best.
        constexpr std::size_t at_first = 40;
        constexpr std::size_t later = 5;
        if (is_chat() && relevant.size() < sources_.standing.size())
            relevant.resize(std::min(relevant.size(), recalled.empty() ? at_first : later));
        std::erase_if(relevant, [&](const StandingDecision& decision) {
            const GivenItem* told = told_.find(GivenKind::standing_decision, decision.id);
            return told != nullptr && told->as == GivenAs::whole;
        });
        for (const StandingDecision& decision : relevant) {
            add({.item = {GivenKind::standing_decision, decision.id, {}, {}, GivenWhy::relevant},
                 .tier = ContextTier::standing,
                 .section = standing,
                 .body = line_of(decision),
                 .least_body = never_cut});
        }
        // The record only counts those that were told long ago. One that matters again is told again.
        constexpr std::size_t max_recalled = 150;
        const std::size_t dropped = relevant.empty() ? 0 : recalled.size() - std::min(recalled.size(), max_recalled);
        std::ranges::move(recalled | std::views::drop(dropped), std::back_inserter(all_.known));
        const std::size_t listed = recalled.size() - dropped + relevant.size();
        const std::size_t rest = sources_.standing.size() - std::min(listed, sources_.standing.size());
        const std::size_t long_ago = told_.unlisted(GivenKind::standing_decision, GivenAs::whole) + dropped;
        if (long_ago > 0) all_.unlisted.push_back({GivenKind::standing_decision, GivenAs::whole, long_ago});
        if (rest > long_ago)
            all_.unlisted.push_back({GivenKind::standing_decision, GivenAs::left_out, rest - long_ago});
    }

    /// Each card's number, and for each number the card's index or `npos`.
    [[nodiscard]] std::pair<std::vector<std::size_t>, std::vector<std::size_t>> number_cards() const {
        std::unordered_map<std::string, std::size_t> indices;
        for (std::size_t i = 0; i < cards_.size(); ++i) indices[cards_[i].idea->id] = i;
        std::vector<std::size_t> numbers(cards_.size());
        std::vector<std::size_t> by_number;
        for (const ArtifactId& id : request_.numbering.value_or(state_.visible_ideas())) {
            const auto found = indices.find(id);
            by_number.push_back(found == indices.end() ? std::string::npos : found->second);
            if (found != indices.end()) numbers[found->second] = by_number.size();
        }
        return {std::move(numbers), std::move(by_number)};
    }

    void add_cards() {
        cards_ = read_cards(state_, log_);
        const auto [numbers, by_number] = number_cards();
        all_.idea_count = by_number.size();
        restate(ideas, request_.numbering != state_.numbering);

        std::vector<bool> is_added(cards_.size());
        const auto add_once = [&](std::size_t i, ContextTier tier) {
            if (i >= cards_.size() || is_added[i] || subject_ids_.contains(cards_[i].idea->id)) return;
            is_added[i] = true;
            add_card(cards_[i], numbers[i], tier);
        };
        const CardNames names(cards_);
        for (const std::size_t i : names.named_in(request_.request)) add_once(i, ContextTier::named);
        for (const std::size_t number : card_numbers_in(request_.request, by_number.size()))
            add_once(by_number[number - 1], ContextTier::named);
        for (std::size_t i = 0; i < cards_.size(); ++i) {
            if (cards_[i].idea->marks.pinned) add_once(i, ContextTier::pinned);
        }
        for (const std::size_t i : names.named_in(text_)) add_once(i, ContextTier::named_in_text);
        if (request_.other_cards == OtherCards::titles) add_titles();
        // No text names a rule, yet each must keep it.
        for (std::size_t i = 0; request_.other_cards == OtherCards::bible && i < cards_.size(); ++i) {
            if (cards_[i].idea->marks.kind == CardKind::rule) add_once(i, ContextTier::other_cards);
        }
        for (std::size_t i = 0; request_.other_cards == OtherCards::bible && i < cards_.size(); ++i) {
            if (is_of_bible(cards_[i].idea->marks.kind)) add_once(i, ContextTier::other_cards);
        }
        if (request_.other_cards != OtherCards::whole) return;
        // What the model believes wrongly comes before what it does not know, and then the person's favourites.
        for (std::size_t i = 0; i < cards_.size(); ++i) {
            const Idea& idea = *cards_[i].idea;
            if ((!idea.shown.empty() && idea.shown != idea.graph.head().id) || idea.starred)
                add_once(i, ContextTier::other_cards);
        }
        for (std::size_t i = 0; i < cards_.size(); ++i) add_once(i, ContextTier::other_cards);
    }

    void add_card(const ReadCard& card, std::size_t number, ContextTier tier) {
        const Idea& idea = *card.idea;
        const Version& head = idea.graph.head();
        const GivenWhy unless_pinned = tier == ContextTier::other_cards ? GivenWhy::always : GivenWhy::named;
        GivenItem item = item_of(idea, head, tier == ContextTier::pinned ? GivenWhy::pinned : unless_pinned);
        if (!idea.locks.empty()) with_locks_.push_back(&idea);

        const bool has_same_number = number - 1 < state_.numbering.size() && state_.numbering[number - 1] == idea.id;
        if (is_chat() && has_same_number && idea.shown == head.id) return all_.known.push_back(std::move(item));
        if (is_chat() && has_same_number && idea.passed_over == head.id && item.why != GivenWhy::named) {
            item.as = GivenAs::left_out;
            return all_.known.push_back(told_.recall(std::move(item)));
        }
        ContextPiece piece =
            request_.other_cards == OtherCards::whole ? idea_piece(card, number) : background_piece(card, number);
        piece.item = std::move(item);
        piece.tier = tier;
        if (tier == ContextTier::named) piece.least_body = 0;
        if (tier == ContextTier::other_cards) piece.least_body /= 2;
        add(std::move(piece));
    }

    void add_titles() {
        std::string list;
        for (const ReadCard& card : cards_) list.append(list.empty() ? "- " : "\n- ").append(card.content.title);
        if (!list.empty()) add({{GivenKind::card}, ContextTier::other_cards, titles, "", std::move(list), "\n"});
    }

    /// The documents with what has been said of them, and the files of earlier messages.
    void add_conversation() {
        for (GivenItem item : told_.items()) {
            if (item.kind != GivenKind::file || std::ranges::contains(request_.quoted, item.id, &GivenItem::id))
                continue;
            item.why = GivenWhy::always;
            all_.known.push_back(std::move(item));
        }
        if (const std::size_t more = told_.unlisted(GivenKind::file, GivenAs::whole); more > 0)
            all_.unlisted.push_back({GivenKind::file, GivenAs::whole, more});
        const std::string asked = ascii_lower(request_.request);
        const auto is_named = [&](const Document& document) {
            return asked.contains(ascii_lower(document.path)) ||
                   (!document.title().empty() && asked.contains(ascii_lower(document.title())));
        };
        for (const bool named : {true, false}) {
            for (const Document& document : state_.documents | std::views::reverse) {
                if (is_named(document) == named) add_document(document, named);
            }
        }
        bool has_news = false;
        for (const Document& document : state_.documents) {
            if (!document.locks.empty()) with_locks_.push_back(&document);
            has_news = has_news || has_new_remarks(document);
        }
        restate(findings, has_news && told_.count(GivenKind::finding) > 0);
        restate(comments, has_news && told_.count(GivenKind::comment) > 0);
        for (const Document& document : state_.documents | std::views::reverse)
            add_remarks(document, document.graph.head(), has_news);
    }

    void add_document(const Document& document, bool is_named) {
        const Version& head = document.graph.head();
        GivenItem item = item_of(document, head, is_named ? GivenWhy::named : GivenWhy::always);
        if (document.shown != head.id) item.as = GivenAs::left_out;
        if (document.shown == head.id || (document.passed_over == head.id && !is_named))
            return all_.known.push_back(std::move(item));

        const std::string tag = "<document path=\"" + document.path + '"';
        ContextPiece piece{.item = std::move(item),
                           .tier = ContextTier::documents,
                           .section = documents,
                           .instead = tag + '>' + label_of(head.title) +
                                      ": not quoted here. Read the file before you change it.</document>\n",
                           .place = static_cast<std::size_t>(&document - state_.documents.data())};
        // A manuscript would crowd out the conversation.
        if (document.type == DocType::chapter && !is_named && &document != newest_document_) {
            piece.body = piece.instead;
            return add(std::move(piece));
        }
        std::string body = read_content(document, head, log_).body;
        const std::size_t max_bytes = std::min(max_quoted_bytes, sources_.budget * 3 / 4);
        const bool is_whole = body.size() <= max_bytes || document.shown.empty();
        if (!is_whole)
            body = describe_difference(read_content(document, document.graph.at(document.shown), log_).body, body);
        if (body.size() <= max_bytes) piece.item.as = GivenAs::whole;
        piece.body = body.size() > max_bytes
                         ? piece.instead
                         : tag + (is_whole ? ">\n" : " only=\"changes\">\n") + body + "\n</document>\n";
        add(std::move(piece));
    }

    [[nodiscard]] std::vector<Issue> open_findings(const Artifact& artifact) const {
        const Document* document =
            state_.idea_indices.contains(artifact.id) ? nullptr : &static_cast<const Document&>(artifact);
        std::vector<Issue> open = document == nullptr ? std::vector<Issue>() : document->last_verdict.issues;
        std::erase_if(open, [](const Issue& each) { return !each.dismissal.empty(); });
        return open;
    }

    /// Its id tells whether they are the ones that were told, and its label is their number.
    static GivenItem remarks_item(GivenKind kind, const Artifact& artifact, std::string_view key, std::size_t count) {
        return {kind, derive_id(artifact.id, key), artifact.graph.versions().front().id, std::to_string(count)};
    }

    static std::string key_of_threads(const std::vector<const Comment*>& threads) {
        std::string key;
        for (const Comment* thread : threads) key += thread->messages.back().id;
        return key;
    }

    [[nodiscard]] bool has_new_remarks(const Document& document) const {
        const auto differs = [&](GivenKind kind, const std::string& key) {
            const VersionId& first = document.graph.versions().front().id;
            if (!key.empty())
                return told_.find(kind, derive_id(document.id, key)) == nullptr && told_.count(kind) < 100;
            return told_.count(kind) > 0 && std::ranges::any_of(told_.items(), [&](const GivenItem& item) {
                       return item.kind == kind && item.version_id == first;
                   });
        };
        return differs(GivenKind::finding, list_findings(open_findings(document))) ||
               differs(GivenKind::comment, key_of_threads(open_comments(document)));
    }

    void add_remarks(const Artifact& artifact, const Version& version, bool has_changed) {
        const std::string heading = is_chat() ? "On " + static_cast<const Document&>(artifact).path + ":\n" : "";
        if (const std::string list = list_findings(open_findings(artifact)); !list.empty()) {
            const auto count = std::ranges::count(open_findings(artifact), FindingSource::model, &Issue::source);
            add({remarks_item(GivenKind::finding, artifact, list, static_cast<std::size_t>(count)),
                 ContextTier::remarks, findings, heading, std::string(trim(list)), "\n"},
                has_changed);
        }
        const std::vector<const Comment*> threads = open_comments(artifact);
        if (threads.empty()) return;
        const std::string told =
            has_changed ? describe_comments(artifact, threads, version, log_, sources_.names, max_comments_bytes) : "";
        add({remarks_item(GivenKind::comment, artifact, key_of_threads(threads), threads.size()), ContextTier::remarks,
             comments, heading, std::string(trim(told)), "\n"},
            has_changed);
    }

    /// Those of the cards and documents that the call hears of.
    void add_other_locks() {
        const auto is_new = [&](const Artifact& artifact) {
            return !artifact.lock_changes.empty() && artifact.lock_changes.back() > told_.seq();
        };
        const bool has_changed = std::ranges::any_of(state_.ideas, is_new) ||
                                 std::ranges::any_of(state_.documents, is_new) ||
                                 (!with_locks_.empty() && told_.count(GivenKind::lock) == 0);
        restate(locked_elsewhere, has_changed && told_.count(GivenKind::lock) > 0);
        for (const Artifact* artifact : with_locks_) {
            const Content content = read_content(*artifact, artifact->graph.head(), log_);
            for (const TextLock& lock : artifact->locks) {
                if (!holds(content, lock.text)) continue;
                add({item_of(*artifact, lock), ContextTier::locks, locked_elsewhere,
                     "- In \"" + label_of(content.title) + "\": ", lock.text, "\n"},
                    has_changed);
            }
        }
    }

    void add_story() {
        std::size_t count = request_.chapters_before.value_or(0);
        const Document* subject =
            request_.subjects.empty() ? nullptr : state_.find_document(request_.subjects.front().artifact_id);
        if (!request_.chapters_before && subject != nullptr && subject->type == DocType::chapter)
            count = chapters_before(state_, subject->id);
        if (count == 0) return;
        const StorySoFar longest = story_so_far(state_, count, sources_.budget / 2, log_);
        add({.tier = ContextTier::story, .section = story, .body = longest.text});
        all_.tell_story = [&state = state_, &log = log_, count, longest](std::size_t bytes,
                                                                         std::vector<GivenItem>& items) {
            StorySoFar told = bytes >= longest.text.size() ? longest : story_so_far(state, count, bytes, log);
            std::ranges::move(told.items, std::back_inserter(items));
            return std::move(told.text);
        };
    }

    const SessionState& state_;
    const ContextRequest& request_;
    const ContextSources& sources_;
    const EventReader& log_;
    const Document* newest_document_ = state_.closing_document();
    ToldContext told_;
    std::string text_;
    std::vector<ReadCard> cards_;
    std::unordered_set<std::string> subject_ids_;
    std::unordered_set<std::string> locked_;
    std::vector<const Artifact*> with_locks_;
    ContextPieces all_;
};

}  // namespace

CallContext choose_context(const SessionState& state, const ContextRequest& request, const ContextSources& sources,
                           const EventReader& log) {
    return fit_pieces(ContextGatherer(state, request, sources, log).gather(), sources.budget);
}

}  // namespace stemma
