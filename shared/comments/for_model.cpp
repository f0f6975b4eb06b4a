#include "comments/for_model.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "comments/placer.hpp"
#include "comments/thread.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/sections.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

constexpr std::size_t surrounding_bytes = 100;
constexpr std::size_t brief_text_bytes = 400;
constexpr std::size_t brief_messages = 4;

/// A little of its line on each side, which tells a short passage from its likes.
std::string_view surroundings(std::string_view body, Passage passage) {
    const std::size_t line = body.substr(0, passage.begin).rfind('\n') + 1;
    const std::size_t begin = std::max(line, passage.begin - std::min(passage.begin, surrounding_bytes));
    const std::size_t end = std::min(body.find('\n', passage.end), passage.end + surrounding_bytes);
    return whole_characters(body, end).substr(whole_characters(body, begin).size());
}

class ThreadDescriber {
public:
    ThreadDescriber(Content content, bool tells_names, bool is_brief)
        : content_(std::move(content)), tells_names_(tells_names), is_brief_(is_brief) {}

    [[nodiscard]] std::string describe(const Comment& comment, CommentThread thread, const AnchorPlace& place) const {
        Json json{{"thread", messages(std::move(thread.messages))}};
        if (thread.replacement) json["suggested_replacement"] = fitted(*thread.replacement);
        if (!place.passage) {
            json["passage_no_longer_in_the_text"] = fitted(thread.quote);
        } else if (comment.is_on_title) {
            json["on_the_title"] = content_.title;
        } else {
            const std::string_view passage = place.passage->of(content_.body);
            const std::string_view around = surroundings(content_.body, *place.passage);
            json["passage"] = fitted(passage);
            if (passage.size() < surrounding_bytes && around != passage) json["passage_within"] = around;
        }
        if (place.is_reworded) json["passage_when_written"] = fitted(thread.quote);
        return markdown::replace_all(dump_json(json), "</", "<\\/") + '\n';
    }

private:
    [[nodiscard]] std::string fitted(std::string_view text) const {
        return is_brief_ ? excerpt(one_line(text), brief_text_bytes) : std::string(text);
    }

    [[nodiscard]] Json messages(std::vector<CommentThread::Message> all) const {
        if (is_brief_ && all.size() > brief_messages) all.erase(all.begin() + 1, all.end() - (brief_messages - 1));
        Json list = Json::array();
        for (const CommentThread::Message& message : all) {
            Json& json = list.emplace_back(Json{{"text", fitted(message.text)}});
            if (tells_names_) json["from"] = name_for_model(message.author.name);
        }
        return list;
    }

    Content content_;
    bool tells_names_;
    bool is_brief_;
};

/// On a relay for one person, nobody has chosen a name.
bool is_by_a_team(std::span<const Comment* const> comments) {
    return std::ranges::any_of(comments, [](const Comment* comment) {
        return std::ranges::any_of(comment->messages,
                                   [](const Comment::Message& each) { return each.author.name != relay_owner; });
    });
}

/// What stands in the place of a passage that was written anew along with its surroundings.
std::string_view rewritten_as(const Alignment& alignment, Passage passage) {
    std::optional<Passage> found;
    for (const AlignedChange& change : alignment.changes()) {
        if (!change.place().overlaps(passage) || is_blank(change.text) || change.kind != AlignedChange::Kind::wording)
            continue;
        const Passage place = place_of(change.text, alignment.after());
        found = Passage{found ? found->begin : place.begin, place.end};
    }
    return trim(found.value_or(Passage{}).of(alignment.after()));
}

/// Nothing if it is not known to have changed.
std::optional<std::string_view> changed_to(const Alignment& alignment, Passage passage) {
    const Carried carried = carry(alignment, passage);
    if (carried.status == Carried::Status::gone) return rewritten_as(alignment, passage);
    if (carried.status != Carried::Status::reworded) return std::nullopt;
    const std::string_view after = carried.place.of(alignment.after());
    return one_line(after) == one_line(passage.of(alignment.before())) ? std::nullopt : std::optional(after);
}

}  // namespace

std::string name_for_model(std::string_view name) {
    constexpr std::size_t max_bytes = 100;
    std::string plain = one_line(account_in(name));
    std::erase_if(plain, [](char c) { return c == '<' || c == '>' || c == '"' || c == '&'; });
    return excerpt(plain, max_bytes);
}

std::string describe_comments(const Artifact& artifact, std::span<const Comment* const> comments,
                              const Version& version, const EventReader& log, Names names, std::size_t max_bytes) {
    if (comments.empty()) return "";
    const std::vector<AnchorPlace> places = place_comments(artifact, comments, version, log);
    const ThreadDescriber describer(read_content(artifact, version, log),
                                    names == Names::told && is_by_a_team(comments), max_bytes != std::string::npos);
    std::string described;
    for (std::size_t i = 0; i < comments.size(); ++i) {
        const std::string line = describer.describe(*comments[i], read_thread(*comments[i], log), places[i]);
        if (described.size() + line.size() > max_bytes)
            return described + fmt::format("({} more are left out.)\n", comments.size() - i);
        described += line;
    }
    return described;
}

CommentBatch::CommentBatch(const SessionState& state, const Task& task, const Version& base, const EventReader& log)
    : log_(log), comments_(comments_named(state, task.comment_ids)) {
    if (comments_.empty()) return;
    const Artifact& artifact = *state.find_artifact(task.inputs.front().artifact_id);
    places_ = place_comments(artifact, comments_, base, log);
    base_ = read_content(artifact, base, log);
}

void CommentBatch::widen(EditScope& scope) const {
    const std::vector<Section> sections = find_sections(base_.body);
    for (std::size_t i = 0; i < comments_.size(); ++i) {
        const std::optional<Passage>& passage = places_[i].passage;
        if (!passage) continue;
        scope.commented.push_back(*passage);
        for (const Section& section : sections) {
            if (!passage->overlaps({section.begin, section.body})) continue;
            scope.request.append("\n").append(section.heading);
            for (const CommentThread::Message& message : read_thread(*comments_[i], log_).messages)
                scope.request.append("\n").append(message.text);
        }
    }
}

EventPayloads CommentBatch::answers(const VersionText& edited) const {
    EventPayloads payloads;
    if (comments_.empty()) return payloads;
    const Alignment alignment(base_.body, edited.content.body);
    for (std::size_t i = 0; i < comments_.size(); ++i) {
        const std::optional<Passage>& passage = places_[i].passage;
        if (!passage) continue;
        const auto answer = [&](std::string_view before, std::string_view after) {
            payloads.emplace_back(
                CommentAnswered{comments_[i]->id, edited.id, std::string(before), std::string(after)});
        };
        if (comments_[i]->is_on_title) {
            if (edited.content.title != base_.title) answer(base_.title, edited.content.title);
        } else if (const auto after = changed_to(alignment, *passage)) {
            answer(passage->of(base_.body), *after);
        }
    }
    return payloads;
}

}  // namespace stemma
