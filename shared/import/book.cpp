#include "import/book.hpp"

#include <algorithm>

#include "lineage/edit.hpp"

namespace stemma {

// Each line takes several times its size while it is read.
std::size_t most_book_bytes(const Limits& limits) { return limits.import_session_bytes / 8; }

std::unexpected<Error> book_too_long(const Limits& limits) {
    return unusable("It holds more than " + std::to_string(most_book_bytes(limits)) +
                    " bytes of text, an eighth of limits.import_session_bytes. Import it in parts.");
}

Result<> check_book_lines(std::string_view text) {
    constexpr std::ptrdiff_t most_lines = 1'000'000;
    if (std::ranges::count(text, '\n') <= most_lines) return {};
    return unusable("It has more than the limit of 1,000,000 lines. Import it in parts.");
}

Result<> check_book(const Book& book, const Limits& limits, std::size_t documents_so_far) {
    constexpr std::size_t most_book_documents = 1000;
    if (book.chapters.empty()) return unusable("It holds no text.");
    if (book.chapters.size() + documents_so_far > most_book_documents) {
        return unusable("It has " + std::to_string(book.chapters.size()) +
                        " chapters, and a session holds at most 1,000 documents. Import it a volume at a time.");
    }
    for (const Content& chapter : book.chapters) {
        if (const auto fits = limits.check_document(chapter); !fits)
            return unusable("“" + chapter.title + "” cannot be one chapter. " + fits.error().message);
    }
    return {};
}

FoundSession book_to_session(Book book, Timestamp now) {
    AnyId id = derive_id(book.title, "book");
    for (const Content& chapter : book.chapters) id = derive_id(id, chapter.body);
    LogWriter log(SessionId(id), book.title, "story", now);
    for (std::size_t number = 0; Content& chapter : book.chapters) {
        const VersionId version_id(derive_id(id, std::to_string(++number)));
        log.add(
            DocumentCreated{.id = derive_id(version_id, "artifact"),
                            .doc_type = DocType::chapter,
                            .version = first_version({version_id, std::move(chapter), {.name = "import_document"}})},
            now);
    }
    return {std::move(book.title), std::move(log).finish(), std::move(book.warnings)};
}

}  // namespace stemma
