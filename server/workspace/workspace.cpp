#include "workspace/workspace.hpp"

#include "disk/paths.hpp"
#include "rules/document_file.hpp"
#include "system/clock.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"
#include "workspace/slug.hpp"

namespace stemma {

std::string Workspace::free_path(const SessionState& state, const std::string& wanted, const Document* named) const {
    return documents().free_path(wanted, [&](const std::string& path) {
        const Document* own = state.document_at(path);
        return (own != nullptr && own != named) || is_shared_by_another(state, path);
    });
}

const Document* Workspace::withheld_document(const SessionState& state, std::string_view path) const {
    const auto confined = confine(root, trim(path));
    const Document* document = confined ? state.document_at(confined->given) : nullptr;
    return document != nullptr && why_withheld(state, *document) != Withheld::no ? document : nullptr;
}

ProjectFiles Workspace::files_for(const SessionState& state) const {
    std::vector<std::string> paths;
    for (const Document& document : state.documents) {
        // A file at the path of a withheld document is somebody else's.
        if (why_withheld(state, document) == Withheld::no) paths.push_back(document.path);
    }
    return files.with_documents(paths);
}

// A story that is renamed keeps its folder.
std::string Workspace::path_for_chapter(const SessionState& state, const std::string& title) const {
    const std::string folder = settings().document_folders.front();
    for (const Document* chapter : chapters_of(state)) {
        if (!chapter->found_on_disk && chapter->path.starts_with(folder + "/chapters/"))
            return std::string(folder_part(chapter->path)) + slugify(title) + ".md";
    }
    return chapter_path(folder, slugify(state.topic), slugify(title));
}

std::string Workspace::path_for(const SessionState& state, DocType type, const std::string& title) const {
    if (type == DocType::chapter) return free_path(state, path_for_chapter(state, title));
    std::string in_feature = feature_document_path(state.feature_path);
    if (!state.feature_path.empty() && belongs_in_feature(type) && state.document_at(in_feature) == nullptr)
        return in_feature;
    return free_path(state,
                     document_path(settings().document_folders.front(), type, slugify(title), local_time(now())));
}

}  // namespace stemma
