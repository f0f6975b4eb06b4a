#include "lineage/authorship.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>

#include "base/sort.hpp"
#include "text/diff.hpp"
#include "text/sentences.hpp"

namespace stemma {
namespace {

/// Reading a text costs about this much less than comparing it.
constexpr std::size_t reads_per_comparison = 64;

}  // namespace

std::size_t title_writer(const std::vector<Version>& versions, std::size_t index) {
    for (;;) {
        const Version& version = versions[index];
        const auto same = std::ranges::find_if(
            version.parents, [&](std::size_t parent) { return versions[parent].title == version.title; });
        if (same == version.parents.end()) return index;
        index = *same;
    }
}

AuthorshipTracer::AuthorshipTracer(const VersionGraph& graph, const Version& version, const VersionReader& read)
    : start_(graph.index_of(version.id)), body_(read_content(graph, version, read).body) {
    Visit& visit = visits_[start_] = {.body = body_};
    for (const std::string_view piece : split_sentences(body_)) {
        pieces_.push_back(place_of(piece, body_));
        if (!is_gap(piece)) visit.traces.push_back({pieces_.size() - 1, pieces_.back().begin});
    }
    writers_.resize(pieces_.size(), start_);
}

/// What `splice` has put into the child, widened to where sentences are sure to start in the parent too: at a line, or
/// with a whole sentence of the same text in between.
Passage AuthorshipTracer::changed_sentences(const Visit& child, const Splice& splice) {
    const std::string_view body = child.body;
    const std::size_t end = body.size() - splice.keep_end;
    const auto first = std::ranges::lower_bound(child.traces, splice.keep_start, {}, &Trace::offset);
    const auto next = std::ranges::upper_bound(child.traces, end, {}, &Trace::offset);
    const Passage around{first - child.traces.begin() < 2 ? 0 : first[-2].offset,
                         child.traces.end() - next < 2 ? body.size() : next[1].offset};
    const std::size_t line_end = Passage{end, around.end}.of(body).find('\n');
    return {around.begin + (Passage{around.begin, splice.keep_start}.of(body).rfind('\n') + 1),
            line_end == std::string_view::npos ? around.end : end + line_end + 1};
}

/// Hands `parent` the traces of the sentences that it has too. Returns how many bytes it compared.
std::size_t AuthorshipTracer::pass_back(Visit& child, Visit& parent, const Splice& splice) const {
    if (!std::ranges::is_sorted(child.traces, {}, &Trace::offset)) sort_by(child.traces, &Trace::offset);
    const Passage changed = changed_sentences(child, splice);
    const std::string_view before =
        Passage{changed.begin, parent.body.size() - (child.body.size() - changed.end)}.of(parent.body);
    std::vector<Change> changes = diff_sentences(before, changed.of(child.body));
    std::unordered_map<std::string_view, std::size_t> moved;  // Where the parent has what the child took away.
    for (Change& change : changes) {
        change.begin += changed.begin;
        change.end += changed.begin;
        for (const auto piece : split_sentences(change.place().of(parent.body)))
            moved.emplace(piece, place_of(piece, parent.body).begin);
    }

    auto next = changes.begin();
    std::size_t old_done = 0;  // The ends of the last change that starts at or before the trace.
    std::size_t new_done = 0;
    parent.traces.reserve(parent.traces.size() + child.traces.size());
    for (const Trace& trace : std::exchange(child.traces, {})) {
        for (; next != changes.end() && new_done + next->begin - old_done <= trace.offset; ++next) {
            new_done += next->begin - old_done + next->text.size();
            old_done = next->end;
        }
        if (trace.offset >= new_done) {
            parent.traces.push_back({trace.sentence, old_done + trace.offset - new_done});
        } else if (const auto found = moved.find(pieces_[trace.sentence].of(body_)); found != moved.end()) {
            parent.traces.push_back({trace.sentence, found->second});
        } else {
            child.traces.push_back(trace);
        }
    }
    return before.size() + changed.end - changed.begin;
}

bool AuthorshipTracer::advance(const VersionGraph& graph, const VersionReader& read, std::size_t bytes) {
    // The newest first, so that each version is visited once, however many paths lead to it.
    for (std::size_t work = 0; !visits_.empty() && work < bytes;) {
        const auto newest = visits_.extract(std::prev(visits_.end()));
        Visit& visit = newest.mapped();
        const Version& version = graph.versions()[newest.key()];
        for (const std::size_t parent : version.parents) {
            if (visit.traces.empty()) break;
            const auto [found, is_new] = visits_.try_emplace(parent);
            Visit& earlier = found->second;
            if (is_new) earlier.body = read_content(graph, graph.versions()[parent], read).body;
            const bool is_stored = version.splice_depth > 0 && parent == version.parents.front();
            work += earlier.body.size() / reads_per_comparison +
                    pass_back(visit, earlier,
                              is_stored ? read(version.seq).splice.value() : splice_between(earlier.body, visit.body));
        }
        for (const Trace& trace : visit.traces) writers_[trace.sentence] = newest.key();
    }
    return visits_.empty();
}

Authorship AuthorshipTracer::result(const VersionGraph& graph) const {
    Authorship authorship{.title = {graph.versions()[start_].title, title_writer(graph.versions(), start_)}};
    std::vector<Credit>& credits = authorship.body;
    std::string leading_gap;
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        const std::string_view piece = pieces_[index].of(body_);
        if (!is_gap(piece) && (credits.empty() || credits.back().version != writers_[index]))
            credits.push_back({std::exchange(leading_gap, {}), writers_[index]});
        (credits.empty() ? leading_gap : credits.back().text) += piece;
    }
    if (!leading_gap.empty()) credits.push_back({leading_gap, start_});
    return authorship;
}

Authorship trace_authorship(const VersionGraph& graph, const Version& version, const VersionReader& read) {
    AuthorshipTracer tracer(graph, version, read);
    tracer.advance(graph, read, std::numeric_limits<std::size_t>::max());
    return tracer.result(graph);
}

}  // namespace stemma
