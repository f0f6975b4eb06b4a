#include "lineage/accepted.hpp"

#include <algorithm>
#include <ranges>

namespace stemma {
namespace {

constexpr int most_versions_traced = 40;

std::string body_in(const Reading& reading, const Version& version) {
    return read_content(reading.graph, version, reading.read).body;
}

/// The head or, if that is a merge that the relay has not made, what went into it.
std::vector<VersionId> lasting_versions(const Reading& reading) {
    std::vector<VersionId> lasting;
    for (std::vector<const Version*> open{&reading.graph.head()}; !open.empty();) {
        const Version& version = *open.back();
        open.pop_back();
        if (version.seq <= reading.confirmed || version.parents.size() < 2 || !version.transform.automatic) {
            lasting.push_back(version.id);
            continue;
        }
        for (const std::size_t parent : std::views::reverse(version.parents))
            open.push_back(&reading.graph.versions()[parent]);
    }
    return lasting;
}

/// With no differences: the last version that the reader can have seen.
Accepted nearest_known(const Reading& reading, Seq seq) {
    const auto& versions = reading.graph.versions();
    const std::vector<bool> in_head = reading.graph.ancestry(reading.graph.head().id);
    std::size_t index = versions.size() - 1;
    while (index > 0 && (!in_head[index] || versions[index].seq > seq)) --index;
    return {.seen = {versions[index].id}};
}

std::string stored_text(const Reading& reading, const Accepted& accepted) {
    std::string body = body_in(reading, reading.graph.at(accepted.seen.front()));
    std::vector<Change> changes;
    for (std::size_t done = 0; const auto& [place, text] : accepted.differences) {
        if (place.begin < std::exchange(done, place.end) || place.end < place.begin || place.end > body.size())
            return body;
        changes.push_back({place.begin, place.end, text});
    }
    return apply_changes(body, changes);
}

/// Each with one paragraph of what was added.
std::vector<Hunk> by_paragraph(const std::vector<Hunk>& hunks, std::string_view after) {
    std::vector<Hunk> parts;
    for (Hunk rest : hunks) {
        const std::size_t gap = rest.after.of(after).ends_with('\n') ? 2 : 0;  // It goes with the text before it.
        for (;;) {
            const std::string_view text = rest.after.of(after);
            const std::size_t found = text.find("\n\n", text.find_first_not_of('\n'));
            if (found == text.npos || found + gap >= text.size()) break;
            const std::size_t cut = rest.after.begin + found + gap;
            parts.push_back({rest.before, {rest.after.begin, cut}});
            rest = {{rest.before.end, rest.before.end}, {cut, rest.after.end}};
        }
        parts.push_back(rest);
    }
    return parts;
}

bool collide(Passage one, Passage other) { return one.overlaps(other) || one == other; }

/// The first of `hunks` that does not end before `offset`, on the given side.
auto first_reaching(const std::vector<Hunk>& hunks, Passage Hunk::* side, std::size_t offset) {
    return std::ranges::lower_bound(hunks, offset, {}, [side](const Hunk& hunk) { return (hunk.*side).end; });
}

/// Whether `passage`, on one side of the hunks, collides with one.
bool is_changed(const std::vector<Hunk>& hunks, Passage Hunk::* side, Passage passage) {
    for (auto hunk = first_reaching(hunks, side, passage.begin);
         hunk != hunks.end() && ((*hunk).*side).begin <= passage.end; ++hunk) {
        if (collide((*hunk).*side, passage)) return true;
    }
    return false;
}

/// Where a passage on one side of the hunks is on the other. It takes in none that merely touches it.
Passage across(const std::vector<Hunk>& hunks, Passage Hunk::* from, Passage Hunk::* to, Passage passage) {
    const auto moved = [&](std::size_t offset, bool is_start) {
        auto next = first_reaching(hunks, from, offset);
        while (next != hunks.end() && ((*next).*from).end == offset && (is_start || ((*next).*from).begin < offset))
            ++next;
        if (next != hunks.end() && ((*next).*from).begin < offset)
            return is_start ? ((*next).*to).begin : ((*next).*to).end;
        return next == hunks.begin() ? offset : offset - (next[-1].*from).end + (next[-1].*to).end;
    };
    const std::size_t begin = moved(passage.begin, true);
    return {begin, std::max(begin, moved(passage.end, false))};
}

/// Whose work a version brings to its first parent.
const Version& maker_of(const VersionGraph& graph, const Version& version) {
    const Version* maker = &version;
    while (maker->transform.automatic && !maker->parents.empty()) maker = &graph.versions()[maker->parents.back()];
    return *maker;
}

}  // namespace

bool Reading::is_own(const Version& version) const {
    if (!version.is_edit() || version.transform.type != Author::human || version.transform.name == "changed_on_disk")
        return false;
    return is_by_reader(version);
}

bool Reading::knows(const Accepted& accepted) const {
    return !accepted.seen.empty() &&
           std::ranges::all_of(accepted.seen, [&](const VersionId& id) { return graph.find(id) != nullptr; });
}

Accepted accept_text(std::vector<VersionId> seen, std::string_view body, std::string_view text, Seq seq) {
    Accepted accepted{.seen = std::move(seen), .seq = seq};
    for (const Hunk& hunk : word_hunks(body, text))
        accepted.differences.push_back({hunk.before, std::string(hunk.after.of(text))});
    return accepted;
}

Accepted accept_text(std::vector<VersionId> seen, std::string_view body, std::string_view text, Seq seq,
                     std::span<const MarkedChange> changes) {
    std::vector<Change> back;
    back.reserve(changes.size());
    for (const MarkedChange& change : changes)
        back.push_back({change.hunk.after.begin, change.hunk.after.end, change.hunk.before.of(text)});
    if (apply_changes(body, back) != text) return accept_text(std::move(seen), body, text, seq);
    Accepted accepted{.seen = std::move(seen), .seq = seq};
    for (const Change& change : back) accepted.differences.push_back({change.place(), std::string(change.text)});
    return accepted;
}

Accepted accept_text(const Reading& reading, std::string_view text) { return accept_text(reading, text, text, {}); }

Accepted accept_text(const Reading& reading, std::string_view text, std::string_view compared,
                     std::span<const MarkedChange> changes) {
    std::vector<VersionId> seen = lasting_versions(reading);
    const std::string body = body_in(reading, reading.graph.at(seen.front()));
    return body == compared ? accept_text(std::move(seen), body, text, reading.confirmed, changes)
                            : accept_text(std::move(seen), body, text, reading.confirmed);
}

std::string accepted_text(const Reading& reading, const Accepted& accepted) {
    const VersionGraph& graph = reading.graph;
    const Accepted known = reading.knows(accepted) ? accepted : nearest_known(reading, accepted.seq);
    std::string text = stored_text(reading, known);
    const std::vector<bool> in_head = graph.ancestry(graph.head().id);
    if (reading.moved_head && !in_head[graph.index_of(known.seen.front())])
        return carry_own_edit(text, body_in(reading, graph.at(known.seen.front())), body_in(reading, graph.head()));

    std::vector<bool> is_new = in_head;
    for (const VersionId& id : known.seen) {
        const std::vector<bool> seen = graph.ancestry(id);
        for (std::size_t index = 0; index < seen.size(); ++index) is_new[index] = is_new[index] && !seen[index];
    }
    for (std::size_t index = 0; index < is_new.size(); ++index) {
        const Version& version = graph.versions()[index];
        if (!is_new[index] || !reading.is_own(version)) continue;
        text = carry_own_edit(text, body_in(reading, graph.versions()[version.parents.front()]),
                              body_in(reading, version));
    }
    return text;
}

// Starts from the edited text, and takes back the others' changes that the edit has left alone.
std::string carry_own_edit(std::string_view accepted, std::string_view before, std::string_view after) {
    if (accepted == before || accepted == after) return std::string(after);
    const std::vector<Hunk> own = word_hunks(before, after);
    std::vector<Change> taken_back;
    for (const Hunk& pending : by_paragraph(word_hunks(accepted, before), before)) {
        if (is_changed(own, &Hunk::before, pending.after)) continue;
        Passage place = across(own, &Hunk::before, &Hunk::after, pending.after);
        if (!taken_back.empty()) place.begin = std::max(place.begin, taken_back.back().end);
        taken_back.push_back({place.begin, std::max(place.begin, place.end), pending.before.of(accepted)});
    }
    return apply_changes(after, taken_back);
}

std::vector<const Version*> find_changers(const Reading& reading, std::vector<Passage> passages) {
    const VersionGraph& graph = reading.graph;
    std::vector<const Version*> changers(passages.size());
    const Version* version = &graph.head();
    std::string body = passages.empty() ? "" : body_in(reading, *version);
    for (int step = 0; step < most_versions_traced && !version->parents.empty(); ++step) {
        if (!std::ranges::contains(changers, nullptr)) break;
        const Version& parent = graph.versions()[version->parents.front()];
        const Version& maker = maker_of(graph, *version);
        std::string earlier = body_in(reading, parent);
        const std::vector<Hunk> hunks = word_hunks(earlier, body);
        for (auto&& [passage, changer] : std::views::zip(passages, changers)) {
            // Two diffs may place one deletion on either side of a gap.
            const auto hunk =
                first_reaching(hunks, &Hunk::after, passage.begin - std::min<std::size_t>(passage.begin, 2));
            const bool is_near = hunk != hunks.end() && hunk->after.begin <= passage.end + 2;
            const bool is_met = passage.begin == passage.end ? is_near : is_changed(hunks, &Hunk::after, passage);
            if (changer == nullptr && is_met && !reading.is_own(maker)) changer = &maker;
            passage = across(hunks, &Hunk::after, &Hunk::before, passage);
        }
        version = &parent;
        body = std::move(earlier);
    }
    return changers;
}

}  // namespace stemma
