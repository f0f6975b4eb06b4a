#include "provenance/code_mentions.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "markdown/outline.hpp"
#include "sessions/session_log.hpp"
#include "text/splice.hpp"

namespace stemma {
namespace {

constexpr std::size_t most_mentioning = 100;

class MentionList {
public:
    explicit MentionList(const CodeName& name) : name_(name), found_{.name = name.text()} {}

    /// One path is listed once, though forks and the file itself repeat it.
    void add_design(MentioningDesign design, std::string_view text) {
        constexpr std::size_t most_quoted = 5;
        if (listed_.contains(design.path)) return;
        design.mentions = name_.mentions_in(text, design.path);
        design.count = design.mentions.size();
        if (design.count == 0) return;
        if (!design.path.empty()) listed_.insert(design.path);
        design.mentions.resize(std::min(design.count, most_quoted));
        if (design.title.empty()) design.title = title_of_file(design.path, text);
        add(found_.designs, std::move(design));
    }

    void add_files(const ProjectFiles& files, const std::vector<std::string>& folders) {
        for (const std::string& folder : folders) {
            for (const ProjectPath& file : files.markdown_in(folder, std::numeric_limits<std::size_t>::max())) {
                if (const auto text = files.text(file.given)) add_design({.path = file.given}, *text);
            }
        }
    }

    void add_decisions(const MemorySources& sources) {
        for (StandingDecision& decision : gather_decisions(sources)) {
            if (name_.is_in_decision(decision.text)) add(found_.decisions, std::move(decision));
        }
    }

    [[nodiscard]] CodeMentions finish() && { return std::move(found_); }

private:
    static std::string title_of_file(const std::string& path, std::string_view text) {
        const Outline outline = outline_of(text);
        const auto first = std::ranges::find_if(outline.sections, [](const Section& each) { return each.level > 0; });
        return first == outline.sections.end() ? path : node_label(first->heading);
    }

    template <typename T>
    void add(std::vector<T>& list, T item) {
        found_.is_cut |= list.size() == most_mentioning;
        if (list.size() < most_mentioning) list.push_back(std::move(item));
    }

    const CodeName& name_;
    CodeMentions found_;
    std::set<std::string> listed_;
};

std::string stored_body(const std::vector<Seq>& events, const VersionReader& read) {
    std::string body;
    for (const Seq seq : events) {
        VersionRecord version = read(seq);
        if (version.splice) {
            apply_splice(body, *version.splice);
        } else {
            body = std::move(version.body);
        }
    }
    return body;
}

void add_session_designs(MentionList& list, const SessionId& id, Store& store, GraphCache& graphs) {
    const Json documents = store.documents(id);
    if (documents.empty()) return;
    const auto digest = graphs.digest(id);
    if (digest->outline.ties.is_example) return;
    const EventReader log = stored_log_reader(store, id);
    for (const Json& document : documents) {
        const auto head = digest->heads.find(text_member(document, "id"));
        if (head == digest->heads.end()) continue;
        // A plan's path is no file's, and every plan may have the same.
        const bool is_plan = text_member(document, "type") == name_of(DocType::plan);
        list.add_design({text_member(document, "title"), is_plan ? "" : text_member(document, "path"), id, head->first},
                        stored_body(head->second, version_reader(log)));
    }
}

}  // namespace

CodeMentions mentions_in_project(const CodeName& name, const Project& project, const Rights& reader, Store& store,
                                 GraphCache& graphs) {
    MentionList list(name);
    for (const SessionSummary& session : graphs.sessions(reader, project.id)) {
        if (!session.is_private) add_session_designs(list, session.id, store, graphs);
    }
    const bool may_open_files = reader.opens_files_of(project.id);
    if (may_open_files) list.add_files(project.files, project.settings().document_folders);
    MemorySources memory = may_open_files ? project.memory("", "") : project.session_memory("");
    // A session that is still going on has its say too, as its documents do.
    for (SessionDecision& each : memory.sessions) each.stands = true;
    list.add_decisions(memory);
    return std::move(list).finish();
}

CodeMentions mentions_in_folder(const CodeName& name, const std::filesystem::path& root,
                                std::vector<std::filesystem::path> off_limits) {
    const ProjectFiles files(root, std::move(off_limits));
    MentionList list(name);
    list.add_files(files, ProjectSettings().document_folders);
    list.add_decisions({.adrs = decisions_in(DecisionFiles(root, files).adrs())});
    return std::move(list).finish();
}

}  // namespace stemma
