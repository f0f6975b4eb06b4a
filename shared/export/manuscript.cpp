#include "export/manuscript.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "base/names.hpp"
#include "chapters/heading.hpp"
#include "comments/placer.hpp"
#include "export/escape.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/outline.hpp"
#include "session/question.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using markdown::Syntax;
using Passages = Manuscript::Passages;

std::string as_heading(std::string_view title) { return is_blank(title) ? "Untitled" : one_line(title); }

void add_message(Passages& passages, const Event& event, bool names_people) {
    if (const auto* sent = std::get_if<MessageSent>(&event.payload)) {
        std::string text = sent->content;
        for (const AttachedFile& file : sent->attachments)
            text.append(text.empty() ? "" : "\n\n").append("Attached: ").append(file.name);
        const bool is_named = names_people && event.actor.kind == ActorKind::person;
        passages.push_back({3, is_named ? event.actor.name : "You", std::move(text), Syntax::plain});
        for (const PictureRef& picture : sent->pictures)
            passages.push_back({.text = picture_link(picture), .syntax = Syntax::page});
        return;
    }
    const auto& reply = std::get<ReplyEnded>(event.payload);
    std::string text = readable_text(reply.parts);
    if (is_blank(text)) return;
    passages.push_back({3, is_cut_short(reply.ending) ? "Assistant (cut short)" : "Assistant", std::move(text)});
}

/// It goes through the messages twice: first to learn whether several people wrote.
Manuscript::Part conversation_part(const SessionState& state, const EventReader& log) {
    const std::size_t count = state.messages.size() + state.queue.size();
    return {2 * count, [&, count, people = std::set<std::string>()](std::size_t index, Passages& passages) mutable {
                const std::size_t place = index % count;
                const std::size_t taken = state.messages.size();
                const MessageRef& message = place < taken ? state.messages[place] : state.queue[place - taken];
                if (message.replaced) return;
                if (index >= count) return add_message(passages, log(message.seq), people.size() > 1);
                if (message.role != Role::user || people.size() > 1) return;
                if (const Actor actor = log(message.seq).actor; actor.kind == ActorKind::person)
                    people.insert(actor.name);
            }};
}

/// Its current text, with its threads.
Manuscript::Passage passage_of(const Artifact& artifact, const EventReader& log) {
    Manuscript::Passage passage{.text = read_content(artifact, artifact.graph.head(), log).body};
    if (artifact.comments.empty()) return passage;
    passage.threads = [&] {
        const std::vector<AnchorPlace> places = CommentPlacer().place(artifact, artifact.graph.head(), log);
        std::vector<Manuscript::Thread> threads;
        threads.reserve(places.size());
        for (std::size_t index = 0; index < places.size(); ++index) {
            const Comment& comment = artifact.comments[index];
            threads.push_back({read_thread(comment, log), places[index].passage, comment.is_resolved});
        }
        return threads;
    };
    return passage;
}

/// It has a heading if `level` is not 0.
void add_document(Manuscript& manuscript, int level, const Document& document, const EventReader& log) {
    manuscript.has_threads |= !document.comments.empty();
    manuscript.parts.push_back({1, [&document, &log, level](std::size_t, Passages& passages) {
                                    Manuscript::Passage& passage = passages.emplace_back(passage_of(document, log));
                                    passage.level = level;
                                    if (level > 0) passage.heading = "Document: " + document.path;
                                    passage.syntax = Syntax::page;
                                    passage.document_id = document.id;
                                }});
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
        manuscript.has_threads |= !idea.comments.empty();
        manuscript.parts.push_back(
            {1, [&idea, &log, level, number = ++number](std::size_t, Passages& passages) {
                 Manuscript::Passage& passage = passages.emplace_back(passage_of(idea, log));
                 passage.level = level;
                 passage.heading =
                     std::to_string(number) + ". " + as_heading(idea.title()) + (idea.starred ? " ★" : "");
                 passage.syntax = Syntax::plain;
                 if (idea.marks != CardMarks{})
                     passages.push_back({.text = marks_text(idea.marks), .syntax = Syntax::plain});
             }});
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
        manuscript.add({level, comparison.question.empty() ? "Comparison" : "Comparison: " + comparison.question,
                        std::move(table)});
    }
}

Manuscript::Passage thread_passage(const Comment& comment, const EventReader& log) {
    constexpr std::size_t quote_bytes = 100;
    const CommentThread thread = read_thread(comment, log);
    std::string text = thread.replacement ? "Suggested: “" + *thread.replacement + "”\n\n" : "";
    for (const CommentThread::Message& message : thread.messages)
        text.append(message.author.name).append(": ").append(message.text).append("\n\n");
    const std::string heading =
        fmt::format("“{}”{}", excerpt(one_line(thread.quote), quote_bytes), comment.is_resolved ? " (resolved)" : "");
    return {.level = 3, .heading = heading, .text = std::move(text), .syntax = Syntax::plain, .lists_threads = true};
}

void add_threads(Manuscript& manuscript, const Artifact& artifact, const EventReader& log) {
    if (artifact.comments.empty()) return;
    manuscript.add({.level = 2, .heading = "Comments: " + as_heading(artifact.title()), .lists_threads = true});
    manuscript.parts.push_back({artifact.comments.size(), [&](std::size_t index, Passages& passages) {
                                    passages.push_back(thread_passage(artifact.comments[index], log));
                                }});
}

Manuscript titled(const std::string& title) {
    Manuscript manuscript{title};
    manuscript.add({1, title});
    return manuscript;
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

}  // namespace

void Manuscript::add(Passage passage) {
    parts.push_back(
        {1, [passage = std::move(passage)](std::size_t, Passages& passages) { passages.push_back(passage); }});
}

Steps Manuscript::for_each_passage(std::function<Steps(const Passage&)> take) const {
    std::size_t total = 0;
    for (const Part& part : parts) total += part.count;
    for (std::size_t done = 0; const Part& part : parts) {
        for (std::size_t index = 0; index < part.count; ++index, ++done) {
            Passages passages;
            part.read(index, passages);
            co_yield {done, total};
            for (const Passage& passage : passages) co_yield {done, total, take(passage)};
        }
    }
}

Manuscript session_manuscript(const SessionState& state, const EventReader& log) {
    Manuscript manuscript = titled(as_heading(state.topic));
    if (!state.messages.empty() || !state.queue.empty()) manuscript.add({2, "Conversation"});
    manuscript.parts.push_back(conversation_part(state, log));
    if (const std::vector<Decision> decisions = state.decisions_in_force(); !decisions.empty())
        manuscript.add({2, "Decisions", as_markdown(list_decisions(decisions))});
    if (!state.visible_ideas().empty()) manuscript.add({2, "Ideas"});
    add_ideas(manuscript, 3, state, log);
    add_comparisons(manuscript, 2, state);
    for (const Document& document : state.documents) {
        add_document(manuscript, 2, document, log);
        add_threads(manuscript, document, log);
    }
    for (const Idea& idea : state.ideas) {
        if (!idea.hidden) add_threads(manuscript, idea, log);
    }
    return manuscript;
}

Manuscript ideas_manuscript(const SessionState& state, const EventReader& log) {
    Manuscript manuscript = titled(is_blank(state.topic) ? "Ideas" : as_heading(state.topic));
    add_ideas(manuscript, 2, state, log);
    add_comparisons(manuscript, 2, state);
    return manuscript;
}

Manuscript document_manuscript(const Document& document, const EventReader& log) {
    Manuscript manuscript{as_heading(document.title())};
    add_document(manuscript, 0, document, log);
    return manuscript;
}

Manuscript book_manuscript(const SessionState& state, const EventReader& log) {
    Manuscript book = titled(as_heading(state.topic));
    book.is_book = true;
    const auto chapters = chapters_of(state);
    book.parts.push_back(
        {chapters.size(),
         [&log, chapters, notes = std::set<std::string>()](std::size_t index, Passages& passages) mutable {
             if (index == 0) notes.clear();
             const Document& chapter = *chapters[index];
             const Content content = read_content(chapter, chapter.graph.head(), log);
             passages.push_back(
                 {.text = with_own_notes(chapter_in_book(as_heading(content.title), content.body), index + 1, notes),
                  .syntax = Syntax::page,
                  .document_id = chapter.id});
         }});
    return book;
}

}  // namespace stemma
