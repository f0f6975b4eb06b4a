#include "import/import_book.hpp"

#include <set>

#include <fmt/format.h>

#include "system/random.hpp"

namespace stemma {
namespace {

std::vector<Content> chapters_to_add(const SessionLog& log, std::vector<Content> chapters) {
    std::multiset<std::string> known;
    for (const Document* chapter : chapters_of(log.state())) {
        known.insert(log.head_of(*chapter).body);
        const Version& first = chapter->graph.versions().front();
        if (first.fingerprint != chapter->graph.head().fingerprint)
            known.insert(log.content_of(*chapter, first.id).body);
    }
    std::erase_if(chapters, [&](const Content& chapter) { return !known.extract(chapter.body).empty(); });
    return chapters;
}

}  // namespace

ImportEntry add_book(Session& session, Book book, const Actor& person) {
    ImportEntry entry{.outcome = Arrival::extended, .title = book.title, .warnings = book.warnings};
    const std::size_t in_file = book.chapters.size();
    bool needs_topic = false;
    Result<> added = session.read_log([&](const SessionLog& log) {
        entry.session_id = log.state().id;
        needs_topic = log.state().topic.empty();
        book.chapters = chapters_to_add(log, std::move(book.chapters));
        return book.chapters.empty() ? Result<>() : check_book(book, log.limits(), log.state().documents.size());
    });
    const auto submit = [&](CommandPayload request) {
        return session.submit({random_uuid(), std::move(request)}, person).transform([](Seq /*seq*/) {});
    };
    if (added && needs_topic) added = submit(RenameSession{{}, book.title});
    for (Content& chapter : book.chapters) {
        if (added) added = submit(AddDocument{{}, std::move(chapter.title), std::move(chapter.body), DocType::chapter});
        if (added) ++entry.documents;
    }
    if (!added) {
        entry.outcome = Arrival::skipped;
        entry.reason = added.error().message;
        if (entry.documents > 0)
            entry.reason += fmt::format(" Chapters that came in: {}. Import it again for the rest.", entry.documents);
    } else if (entry.documents == 0) {
        entry.outcome = Arrival::unchanged;
    } else if (entry.documents < in_file) {
        entry.warnings.push_back(fmt::format("Chapters that were here already: {}.", in_file - entry.documents));
    }
    return entry;
}

}  // namespace stemma
