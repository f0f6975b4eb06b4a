#include "import/markdown_session.hpp"

#include "lineage/edit.hpp"
#include "text/plain.hpp"

namespace stemma {

FoundSession read_markdown_file(std::string_view markdown, std::string_view file_name, Timestamp now) {
    std::string body = normalize_text(markdown);
    const std::string title = document_title(body, fit_title(file_name.substr(0, file_name.rfind('.'))));
    LogWriter log(derive_id(derive_id(trim(body), "markdown"), title), title, "design", now);
    // It has no path yet: the relay gives it one in the project's document folder.
    log.add(DocumentCreated{.id = derive_id(log.session_id(), "artifact"),
                            .version = first_version({derive_id(log.session_id(), "version"),
                                                      {title, std::move(body)},
                                                      {.name = "import_document"}})},
            now);
    return {title, std::move(log).finish()};
}

}  // namespace stemma
