#include "references/document_history.hpp"

#include <algorithm>
#include <set>

#include "references/code_index.hpp"
#include "text/plain.hpp"

namespace stemma::references {
namespace {

constexpr int most_renames = 8;

struct DocumentChange {
    std::string commit;
    std::string id;  ///< Empty where it was deleted.
};
using ChangesByDocument = std::map<std::string, std::vector<DocumentChange>>;
/// A name that documents have or had, and which they are.
using DocumentsByName = std::multimap<std::string, std::string>;

/// Adds the changes under these names, and gives the names that the documents had before them.
Result<DocumentsByName> add_changes(const Commits& commits, const DocumentsByName& names, ChangesByDocument& changes) {
    std::set<std::string> paths;
    for (const auto& [name, document] : names) paths.insert(name);
    const auto log = commits.log(paths);
    if (!log) return propagate(log);
    std::set<std::string> additions;
    for (const Commit& commit : *log) {
        for (const ChangedFile& file : commit.changes) {
            for (auto [each, end] = names.equal_range(file.path); each != end; ++each) {
                changes[each->second].push_back({commit.id, file.id});
                if (file.old_id.empty()) additions.insert(commit.id);
            }
        }
    }
    return commits.show(additions, "*.md").transform([&](const std::vector<Commit>& added) {
        std::set<std::pair<std::string, std::string>> older;
        for (const Commit& commit : added) {
            for (const ChangedFile& file : commit.changes) {
                for (auto [each, end] = names.equal_range(file.path); each != end && file.old_path != file.path; ++each)
                    older.emplace(file.old_path, each->second);
            }
        }
        return DocumentsByName(older.begin(), older.end());
    });
}

Result<std::map<std::string, std::string>> read_texts(const Commits& commits, const ChangesByDocument& changes) {
    std::map<std::string, std::string> texts;
    for (const auto& [document, list] : changes) {
        for (const DocumentChange& change : list) texts.try_emplace(change.id);
    }
    texts.erase("");
    std::vector<std::string> ids;
    ids.reserve(texts.size());
    for (const auto& [id, text] : texts) ids.push_back(id);
    const auto read = commits.read(ids, CodeIndex::max_searched_bytes, [&](std::size_t index, std::string bytes) {
        texts.at(ids[index]) = normalize_text(decode_source(std::move(bytes)).value_or(""));
    });
    return read.transform([&] { return std::move(texts); });
}

}  // namespace

Result<std::map<std::string, DocumentHistory>> read_histories(const Commits& commits,
                                                              const std::map<std::string, std::string_view>& texts) {
    DocumentsByName names;
    for (const auto& [path, text] : texts) names.emplace(path, path);
    ChangesByDocument changes;
    std::map<std::string, std::size_t> under_present_name;
    for (int round = 0; round < most_renames && !names.empty(); ++round) {
        auto older = add_changes(commits, names, changes);
        if (!older) return propagate(older);
        names = std::move(*older);
        for (const auto& [path, list] : changes) under_present_name.try_emplace(path, list.size());
    }
    const auto old_texts = read_texts(commits, changes);
    if (!old_texts) return propagate(old_texts);
    const std::set<std::string> ends = commits.cut_off();
    std::map<std::string, DocumentHistory> histories;
    for (const auto& [path, list] : changes) {
        DocumentHistory& history = histories[path];
        const std::string& newest = list.front().id;
        bool is_present = !newest.empty() && old_texts->at(newest) == normalize_text(texts.at(path));
        for (std::size_t at = 0; at < list.size(); ++at) {
            // A merge only brings in a text that another commit wrote.
            is_present = is_present && list[at].id == newest && at < under_present_name.at(path);
            if (is_present) history.base = list[at].commit;
            if (!list[at].id.empty()) history.revisions.push_back({list[at].commit, old_texts->at(list[at].id)});
            history.is_cut_off |= ends.contains(list[at].commit);
        }
        history.is_base_cut_off = ends.contains(history.base);
    }
    return histories;
}

}  // namespace stemma::references
