#include "export/manuscript.hpp"

#include <algorithm>
#include <format>
#include <set>
#include <utility>

#include "base/names.hpp"
#include "chapters/heading.hpp"
#include "comments/placer.hpp"
#include "export/escape.hpp"
#include "markdown/addresses.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/outline.hpp"
#include "session/question.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using markdown::Syntax;

std::string as_heading(std::string_view title) { return is_blank(title) ? "Untitled" : one_line(title); }

void add_message(Manuscript& manuscript, const Event& event) {
    if (const auto* sent = std::get_if<MessageSent>(&event.payload)) {
        std::string text = sent->content;
        for (const AttachedFile& file : sent->attachments)
            text.append(text.empty() ? "" : "\n\n").append("Attached: ").append(file.name);
        manuscript.passages.push_back(
            {3, event.actor.kind == ActorKind::person ? event.actor.name : "You", std::move(text), Syntax::plain});
        for (const PictureRef& picture : sent->pictures)
            manuscript.passages.push_back({.text = picture_link(picture), .syntax = Syntax::page});
        return;
    }
    const auto& reply = std::get<ReplyEnded>(event.payload);
    std::string text = readable_text(reply.parts);
    if (is_blank(text)) return;
    manuscript.passages.push_back(
        {3, is_cut_short(reply.ending) ? "Assistant (cut short)" : "Assistant", std::move(text)});
}

std::vector<Manuscript::Thread> threads_of(const Artifact& artifact, const EventReader& log) {
    const std::vector<AnchorPlace> places = CommentPlacer().place(artifact, artifact.graph.head(), log);
    std::vector<Manuscript::Thread> threads;
    threads.reserve(places.size());
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Comment& comment = artifact.comments[index];
        threads.push_back({read_thread(comment, log), places[index].passage, comment.is_resolved});
    }
    return threads;
}

std::string marks_text(const CardMarks& marks) {
    std::string text;
    const auto add = [&](std::string_view label, std::string_view value) {
        if (!value.empty()) text.append(text.empty() ? "" : " · ").append(label).append(value);
    };
    add("", marks.pinned ? "Pinned" : "");
    add("Kind: ", marks.kind == CardKind::idea ? "" : name_of(marks.kind));
    add("Also called: ", comma_list(marks.aliases));
    add("Tags: ", comma_list(marks.tags));
    return text;
}

void add_ideas(Manuscript& manuscript, int level, const SessionState& state, const EventReader& log) {
    std::size_t number = 0;
    for (const std::size_t index : state.idea_order) {
        const Idea& idea = state.ideas[index];
        if (idea.hidden) continue;
        Content content = read_content(idea, idea.graph.head(), log);
        const std::string heading = std::to_string(++number) + ". " + as_heading(content.title);
        manuscript.passages.push_back({level,
                                       idea.starred ? heading + " ★" : heading,
                                       std::move(content.body),
                                       Syntax::plain,
                                       {},
                                       threads_of(idea, log)});
        if (idea.marks != CardMarks{})
            manuscript.passages.push_back({.text = marks_text(idea.marks), .syntax = Syntax::plain});
    }
}

std::string table_cell(std::string_view text) {
    std::string cell = " ";
    for (const char byte : as_markdown_heading(one_line(text))) cell.append(byte == '|' ? "\\" : "") += byte;
    return cell + " |";
}

/// A hidden card has no column.
void add_comparisons(Manuscript& manuscript, int level, const SessionState& state) {
    for (const IdeaComparison& comparison : state.comparisons) {
        std::vector<ArtifactId> options = comparison.options;
        std::erase_if(options, [&](const ArtifactId& id) { return state.find_idea(id)->hidden; });
        if (options.empty() || comparison.criteria.empty()) continue;
        std::string table = "| Criterion |";
        std::string rule = "\n|---|";
        for (const ArtifactId& id : options) {
            table += table_cell(as_heading(state.find_idea(id)->title()));
            rule += "---|";
        }
        table += rule;
        for (const Criterion& criterion : comparison.criteria) {
            table.append("\n|").append(table_cell(criterion.name));
            for (const ArtifactId& id : options) {
                const ComparisonCell* cell = comparison.find_cell(id, criterion.id);
                table += table_cell(cell != nullptr ? std::string_view(cell->text) : "");
            }
        }
        manuscript.passages.push_back(
            {level, comparison.question.empty() ? "Comparison" : "Comparison: " + comparison.question,
             std::move(table)});
    }
}

void add_threads(Manuscript& manuscript, const Artifact& artifact, const EventReader& log) {
    constexpr std::size_t quote_bytes = 100;
    if (!artifact.comments.empty())
        manuscript.passages.push_back(
            {.level = 2, .heading = "Comments: " + as_heading(artifact.title()), .lists_threads = true});
    for (const Comment& comment : artifact.comments) {
        const CommentThread thread = read_thread(comment, log);
        std::string text = thread.replacement ? std::format("Suggested: “{}”\n\n", *thread.replacement) : "";
        for (const CommentThread::Message& message : thread.messages)
            text += std::format("{}: {}\n\n", message.author.name, message.text);
        const std::string heading = std::format("“{}”{}", excerpt(one_line(thread.quote), quote_bytes),
                                                comment.is_resolved ? " (resolved)" : "");
        manuscript.passages.push_back(
            {.level = 3, .heading = heading, .text = std::move(text), .syntax = Syntax::plain, .lists_threads = true});
    }
}

bool ends_inside_code(const std::string& text) {
    return markdown::parse(text + "\n\nafter", Syntax::message).blocks.back().kind == markdown::BlockKind::code;
}

/// Closes the code block in which a reply was cut off.
std::string with_fence_closed(std::string text) {
    for (const char mark : {'`', '~'}) {
        const std::size_t longest = longest_run(text, mark);
        if (longest < 3 || !ends_inside_code(text)) continue;
        std::string closed = text + '\n' + std::string(longest, mark);
        if (!ends_inside_code(closed)) return closed;
    }
    return text;
}

/// Its own headings rank below the chapter's.
std::string chapter_in_book(std::string_view title, std::string_view body) {
    const std::string_view prose = under_heading(body);
    std::string text = std::string("## ").append(title).append("\n\n");
    std::size_t done = 0;
    for (const Section& section : outline_of(prose).sections) {
        text.append(prose.substr(done, section.begin - done));
        text.append(std::clamp<std::size_t>(section.level + 1, 3, 6), '#').append(" ");
        text.append(one_line(section.heading)).append("\n");
        done = section.body;
    }
    return text.append(prose.substr(done));
}

/// Each chapter may have a `[^1]`, and in one file the first would stand for all.
std::string with_own_notes(std::string text, std::size_t number, std::set<std::string>& taken) {
    const std::string written = text;
    for (const auto& definition : outline_of(written).definitions) {
        const std::string_view source = trim(definition.place.of(written));
        const std::string label(source.substr(0, source.find(']') + 1));
        if (label.starts_with("[^") && !taken.insert(label).second)
            text = markdown::replace_all(text, label, "[^chapter" + std::to_string(number) + '-' + label.substr(2));
    }
    return text;
}

/// `first` is the number of blocks before these.
void rename_anchors(std::vector<markdown::Block>& blocks, std::size_t first) {
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (!blocks[index].anchor.empty()) places.emplace(std::exchange(blocks[index].anchor, {}), index);
    }
    for (markdown::Block& block : blocks) {
        for (markdown::Link& link : block.links) {
            if (!link.address.starts_with('#')) continue;
            const auto place = places.find(markdown::anchor_named(link.address.substr(1)));
            const std::size_t index = place == places.end() ? 0 : place->second;
            blocks[index].anchor = "place" + std::to_string(first + index);
            link.address = '#' + blocks[index].anchor;
        }
    }
}

}  // namespace

std::set<std::string> insets_in(const Manuscript& manuscript) {
    std::set<std::string> keys;
    for (const Manuscript::Passage& passage : manuscript.passages) {
        if (passage.syntax != Syntax::page) continue;
        for (const markdown::Block& block : markdown::parse(passage.text, passage.syntax).blocks) {
            for (const markdown::Inset& inset : block.insets) keys.insert(inset_key(inset, passage.document_id));
        }
    }
    return keys;
}

std::vector<Stretch> stretches_of(const markdown::Block& block, markdown::Range range, const Pictures& pictures) {
    std::vector<Stretch> stretches;
    for (const markdown::Run& run : block.runs_in(range)) {
        const markdown::Inset* inset = inset_at(block, run.range.begin);
        const auto found = inset == nullptr ? pictures.end() : pictures.find(inset->source);
        if (found == pictures.end()) {
            stretches.push_back({&run});
        } else if (run.range.begin == inset->range.begin) {
            Picture picture = found->second;
            picture.description = inset->range.of(block.text);
            if (inset->width > 0) {
                picture.height *= static_cast<float>(inset->width) / std::max(picture.width, 1.F);
                picture.width = static_cast<float>(inset->width);
            }
            stretches.push_back({&run, inset, std::move(picture)});
        }
    }
    return stretches;
}

const Picture* picture_of(const markdown::Block& block, const Pictures& pictures) {
    const auto found = block.is_diagram() ? pictures.find(block.text) : pictures.end();
    return found == pictures.end() ? nullptr : &found->second;
}

std::set<std::string> diagrams_in(const Manuscript& manuscript) {
    std::set<std::string> sources;
    for (const Manuscript::Passage& passage : manuscript.passages) {
        if (!ascii_lower(passage.text).contains("mermaid")) continue;
        for (markdown::Block& block : markdown::parse(passage.text, passage.syntax).blocks) {
            if (block.is_diagram()) sources.insert(std::move(block.text));
        }
    }
    return sources;
}

Manuscript session_manuscript(const SessionState& state, const EventReader& log) {
    Manuscript manuscript{as_heading(state.topic), {{1, as_heading(state.topic)}}};
    if (!state.messages.empty() || !state.queue.empty()) manuscript.passages.push_back({2, "Conversation"});
    std::set<std::string> people;
    std::vector<std::size_t> by_people;
    for (const auto* messages : {&state.messages, &state.queue}) {
        for (const MessageRef& message : *messages) {
            if (message.replaced) continue;
            const Event event = log(message.seq);
            if (message.role == Role::user && event.actor.kind == ActorKind::person) {
                people.insert(event.actor.name);
                by_people.push_back(manuscript.passages.size());
            }
            add_message(manuscript, event);
        }
    }
    if (people.size() == 1) {
        for (const std::size_t index : by_people) manuscript.passages[index].heading = "You";
    }
    if (const std::vector<Decision> decisions = state.decisions_in_force(); !decisions.empty())
        manuscript.passages.push_back({2, "Decisions", as_markdown(list_decisions(decisions))});
    if (!state.visible_ideas().empty()) manuscript.passages.push_back({2, "Ideas"});
    add_ideas(manuscript, 3, state, log);
    add_comparisons(manuscript, 2, state);
    for (const Document& document : state.documents) {
        manuscript.passages.push_back({2, "Document: " + document.path,
                                       read_content(document, document.graph.head(), log).body, Syntax::page,
                                       document.id, threads_of(document, log)});
        add_threads(manuscript, document, log);
    }
    for (const Idea& idea : state.ideas) {
        if (!idea.hidden) add_threads(manuscript, idea, log);
    }
    return manuscript;
}

Manuscript ideas_manuscript(const SessionState& state, const EventReader& log) {
    const std::string title = is_blank(state.topic) ? "Ideas" : as_heading(state.topic);
    Manuscript manuscript{title, {{1, title}}};
    add_ideas(manuscript, 2, state, log);
    add_comparisons(manuscript, 2, state);
    return manuscript;
}

Manuscript document_manuscript(const Document& document, const EventReader& log) {
    return {as_heading(document.title()),
            {{.text = read_content(document, document.graph.head(), log).body,
              .syntax = Syntax::page,
              .document_id = document.id,
              .threads = threads_of(document, log)}}};
}

Manuscript book_manuscript(const SessionState& state, const EventReader& log) {
    Manuscript book{as_heading(state.topic), {{1, as_heading(state.topic)}}, true};
    std::set<std::string> notes;
    for (const Document* chapter : chapters_of(state)) {
        const Content content = read_content(*chapter, chapter->graph.head(), log);
        book.passages.push_back({.text = with_own_notes(chapter_in_book(as_heading(content.title), content.body),
                                                        book.passages.size(), notes),
                                 .syntax = Syntax::page,
                                 .document_id = chapter->id});
    }
    return book;
}

std::string to_markdown(const Manuscript& manuscript) {
    std::string text;
    const auto add = [&](std::string_view piece) { text.append(text.empty() ? "" : "\n").append(piece) += '\n'; };
    for (const Manuscript::Passage& passage : manuscript.passages) {
        if (!passage.heading.empty())
            add(std::string(static_cast<std::size_t>(passage.level), '#') + ' ' + as_markdown_heading(passage.heading));
        if (is_blank(passage.text)) continue;
        const std::string written = passage.text.substr(0, passage.text.find_last_not_of('\n') + 1);
        add(with_fence_closed(passage.syntax == Syntax::plain ? as_markdown(written) : written));
    }
    return text;
}

void add_blocks(std::vector<markdown::Block>& blocks, const Manuscript::Passage& passage) {
    constexpr int deepest_heading = 6;
    if (!passage.heading.empty()) {
        blocks.push_back({.kind = markdown::BlockKind::heading,
                          .text = passage.heading,
                          .runs = {{.range = {0, passage.heading.size()}}},
                          .level = passage.level});
    }
    if (is_blank(passage.text)) return;
    std::vector<markdown::Block> own = markdown::parse(passage.text, passage.syntax).blocks;
    rename_anchors(own, blocks.size());
    for (markdown::Block& block : own) {
        for (markdown::Inset& inset : block.insets) inset.source = inset_key(inset, passage.document_id);
        if (block.level > 0) block.level = std::min(block.level + passage.level, deepest_heading);
        blocks.push_back(std::move(block));
    }
}

std::vector<markdown::Block> to_blocks(const Manuscript& manuscript) {
    std::vector<markdown::Block> blocks;
    for (const Manuscript::Passage& passage : manuscript.passages) add_blocks(blocks, passage);
    return blocks;
}

}  // namespace stemma
