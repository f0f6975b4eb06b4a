#include "export/word_comments.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "base/sort.hpp"
#include "base/time.hpp"
#include "export/escape.hpp"
#include "export/word_xml.hpp"
#include "text/plain.hpp"

namespace stemma::word {
namespace {

/// What a comment in Word cannot show by its place alone.
std::string first_message(const Manuscript::Thread& thread) {
    std::string text;
    if (!thread.place) text += fmt::format("On “{}”, which is no longer there:\n", thread.quote);
    if (const auto& replacement = thread.replacement)
        text += replacement->empty() ? "Suggested: delete this.\n" : fmt::format("Suggested: “{}”\n", *replacement);
    return std::string(trim(text + thread.messages.front().text));
}

void cut_run(markdown::Block& block, std::size_t offset) {
    const auto run = std::ranges::upper_bound(block.runs, offset, {}, [](const auto& each) { return each.range.end; });
    if (run == block.runs.end() || run->range.begin >= offset) return;
    markdown::Run rest = *run;
    run->range.end = rest.range.begin = offset;
    block.runs.insert(std::next(run), rest);
}

}  // namespace

void Comments::add(const Manuscript::Passage& passage, const markdown::SourceMap& map, PassageBlocks& text) {
    if (text.blocks.empty()) text.blocks.push_back({.kind = markdown::BlockKind::paragraph});
    const std::size_t top = text.first;
    const std::size_t first = top + (passage.heading.empty() ? 0 : 1);
    const std::size_t earlier = edges_.size();
    for (const Manuscript::Thread& thread : passage.threads()) {
        const auto ranges = map.ranges_of(thread.place.value_or(Passage{}));
        if (ranges.empty()) {
            add_thread(thread, {top, 0}, {top, 0});
        } else {
            add_thread(thread, {first + ranges.front().block, ranges.front().range.begin},
                       {first + ranges.back().block, ranges.back().range.end});
        }
    }
    const auto added = std::span(edges_).subspan(earlier);
    sort_by(added, &Edge::place);
    for (const Edge& edge : added) cut_run(text.blocks.at(edge.place.block - top), edge.place.offset);
}

// Word shows replies as a thread only if all their ranges end before the first of their references.
void Comments::add_thread(const Manuscript::Thread& thread, markdown::ShownPlace from, markdown::ShownPlace to) {
    std::string starts;
    std::string ends;
    std::string references;
    const std::size_t first = count_ + 1;
    for (const CommentThread::Message& message : thread.messages) {
        const std::size_t id = ++count_;
        starts += fmt::format(R"(<w:commentRangeStart w:id="{}"/>)", id);
        ends += fmt::format(R"(<w:commentRangeEnd w:id="{}"/>)", id);
        references += fmt::format(R"(<w:r><w:commentReference w:id="{}"/></w:r>)", id);
        constexpr std::size_t to_the_second = 19;
        comments_ += fmt::format(
            R"(<w:comment w:id="{0}" w:author="{1}" w:date="{2}Z"><w:p w14:paraId="{0:08X}">{3}</w:p></w:comment>)", id,
            escape_markup(message.author.name), to_iso(message.at).substr(0, to_the_second),
            run_xml(id == first ? first_message(thread) : message.text));
        threads_ +=
            fmt::format(R"(<w15:commentEx w15:paraId="{:08X}"{} w15:done="{:d}"/>)", id,
                        id == first ? "" : fmt::format(R"( w15:paraIdParent="{:08X}")", first), thread.is_resolved);
    }
    edges_.push_back({from, std::move(starts)});
    edges_.push_back({to, ends + references});
}

std::string Comments::take_marks(markdown::ShownPlace place) {
    std::string xml;
    for (; taken_ < edges_.size() && edges_[taken_].place <= place; ++taken_) xml += edges_[taken_].xml;
    return xml;
}

std::size_t Comments::next_mark_in(std::size_t block) const {
    const bool is_there = taken_ < edges_.size() && edges_[taken_].place.block == block;
    return is_there ? edges_[taken_].place.offset : std::string::npos;
}

std::string Comments::comments_file() const {
    return xml_file(
        "w:comments",
        fmt::format(R"(xmlns:w="{0}/wordprocessingml/2006/main" xmlns:mc="{0}/markup-compatibility/2006" )"
                    R"(xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" mc:Ignorable="w14")",
                    schemas),
        comments_);
}

std::string Comments::threads_file() const {
    return xml_file("w15:commentsEx", R"(xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml")", threads_);
}

}  // namespace stemma::word
