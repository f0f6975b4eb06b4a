#include "import/script_writer.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "import/foreign_chain.hpp"
#include "import/script_writer_rows.hpp"
#include "lineage/edit.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using script_writer::Kind;
using script_writer::Row;
using script_writer::Source;

/// One wording of an idea: an artifact, or one item of a collection.
struct Wording {
    ForeignVersion link;
    const Row* row = nullptr;
    const Json* data = nullptr;
    std::string field_path;  ///< Where a hand edit of a single field went.
    bool broken = false;
    std::optional<std::size_t> idea;  ///< Set once it has come in, like `content`.
    Content content;
};

std::string item_id(std::string_view collection_id, std::size_t index) {
    return fmt::format("{}[{}]", collection_id, index);
}

const Json::array_t& items_of(const Row& collection) {
    return collection.data.is_array() ? collection.data.get_ref<const Json::array_t&>()
                                      : array_member(collection.data, "ideas");
}

/// `before`, with whichever fields the wording has.
Content content_after(Content before, const Wording& wording) {
    const auto take = [&](std::string& field, std::string_view key) {
        if (member(*wording.data, key).is_string()) field = normalize_text(text_member(*wording.data, key));
    };
    take(wording.field_path.ends_with("title") ? before.title : before.body, "text");
    for (const char* key : {"idea_title", "title"}) take(before.title, key);
    for (const char* key : {"idea_text", "body"}) take(before.body, key);
    before.title = trim(before.title);
    return before;
}

class Project {
public:
    Project(const std::string& id, const std::vector<const Row*>& rows, Timestamp now)
        : rows_(rows), now_(now), session_id_(derive_id(id.empty() ? rows.front()->id : id, "script-writer")) {
        for (const Row* row : rows) rows_by_id_.emplace(row->id, row);
        for (const Row* row : rows) add_wordings(*row);
        for (const auto& [type, count] : left_out_)
            warnings_.push_back(
                fmt::format("Left out, as they are not ideas: {} of type `{}`.", count, fit_title(type)));
        warn_of_broken_links();
        place_wordings();
    }

    FoundSession session() && {
        if (ideas_.empty()) {
            const std::string cause = warnings_.empty() ? "" : " " + warnings_.front();
            return {.log = unusable("The graph holds no idea that can be read." + cause)};
        }
        const Wording& first = wordings_[ideas_.front().front()];
        const std::string title = fit_title(is_blank(first.content.title) ? first.content.body : first.content.title);
        LogWriter log(session_id_, title, "story", rows_.front()->at.value_or(now_));
        write_versions(log);
        write_heads(log);
        return {title, std::move(log).finish(), std::move(warnings_)};
    }

private:
    void warn(std::string_view id, std::string_view problem) {
        warnings_.push_back(fmt::format("Version `{}` {}.", fit_title(id), problem));
    }

    void add_wordings(const Row& row) {
        const Timestamp at = row.at.value_or(0);
        if (row.kind == Kind::other) ++left_out_[row.type];
        if (row.kind == Kind::collection) {
            const Json::array_t& items = items_of(row);
            if (items.empty()) warn(row.id, "is a collection without a readable idea");
            for (std::size_t i = 0; i < items.size(); ++i)
                wordings_.push_back({{item_id(row.id, i), {}, at}, &row, &items[i]});
        }
        if ((row.kind != Kind::idea && row.kind != Kind::input) || is_brief(row)) return;

        Wording wording{{VersionId(row.id), {}, at}, &row, &row.data};
        for (const Source& source : row.making.sources) follow(source, wording, true);
        if (row.making.failed) warn(row.id, "comes from a transform that failed or was cancelled");
        wording.broken |= row.making.failed;
        wordings_.push_back(std::move(wording));
    }

    [[nodiscard]] const Row* row_of(const Source& source) const {
        const auto found = rows_by_id_.find(source.artifact_id);
        return found == rows_by_id_.end() ? nullptr : found->second;
    }

    /// Whether it is what a person typed to ask for ideas, and no idea itself.
    [[nodiscard]] bool is_brief(const Row& row) const {
        const auto is_no_idea = [&](const Source& each) { return row_of(each) && row_of(each)->kind == Kind::other; };
        return row.kind == Kind::input && std::ranges::all_of(row.making.sources, is_no_idea);
    }

    void follow(const Source& source, Wording& wording, bool through_patches) {
        const Row* from = row_of(source);
        std::string parent = source.artifact_id;
        if (from != nullptr && (from->kind == Kind::other || is_brief(*from))) return;
        if (from != nullptr && from->kind == Kind::patch) {
            // A patch is a model's proposal. The idea that results from its approval descends from what it patched.
            if (!through_patches) return;
            for (const Source& patched : from->making.sources) follow(patched, wording, false);
            return;
        }
        if (from != nullptr && from->kind == Kind::collection) {
            const auto path = parse_path(source.path);
            if (!path || *path >= items_of(*from).size()) {
                warn(wording.link.id, fmt::format("has the path `{}`, which leads to no idea", fit_title(source.path)));
                wording.broken = true;
                return;
            }
            parent = item_id(from->id, *path);
        }
        if (wording.field_path.empty()) wording.field_path = source.path;
        if (!std::ranges::contains(wording.link.parents, parent)) wording.link.parents.push_back(std::move(parent));
    }

    void warn_of_broken_links() {
        std::vector<ForeignVersion> links;
        links.reserve(wordings_.size());
        for (const Wording& wording : wordings_) links.push_back(wording.link);
        if (links.empty()) return;
        const auto chain = validate_chain(links, "[0]");
        for (const Error& warning : chain ? chain->warnings : std::vector{chain.error()})
            warnings_.push_back(warning.message);
    }

    /// Parents before children, and otherwise the oldest first. What descends from a broken version is never reached.
    void place_wordings() {
        std::unordered_map<std::string_view, std::vector<std::size_t>> children;
        std::vector<std::size_t> awaited_parents;
        std::set<std::size_t> ready;
        for (std::size_t i = 0; i < wordings_.size(); ++i) {
            const ForeignVersion& link = wordings_[i].link;
            wordings_[i].broken |= !indices_.emplace(link.id, i).second;
            for (const VersionId& parent : link.parents) children[parent].push_back(i);
            if (awaited_parents.emplace_back(link.parents.size()) == 0) ready.insert(i);
        }
        while (!ready.empty()) {
            const std::size_t i = ready.extract(ready.begin()).value();
            if (wordings_[i].broken || !place(i)) continue;
            for (const std::size_t child : children[wordings_[i].link.id]) {
                if (--awaited_parents[child] == 0) ready.insert(child);
            }
        }
        if (const std::size_t lost = wordings_.size() - order_.size(); lost > 0)
            warnings_.push_back(fmt::format("Versions left out: {}. Each idea shows its last valid one.", lost));
    }

    bool place(std::size_t index) {
        Wording& wording = wordings_[index];
        std::vector<VersionId>& parents = wording.link.parents;
        const Wording* parent = parents.empty() ? nullptr : &wordings_[indices_.at(parents.front())];
        wording.content = content_after(parent == nullptr ? Content{} : parent->content, wording);
        if (!wording.data->is_object() || (is_blank(wording.content.title) && is_blank(wording.content.body))) {
            warn(wording.link.id, "has no readable text");
            return false;
        }
        if (parent == nullptr) ideas_.emplace_back();
        wording.idea = parent == nullptr ? ideas_.size() - 1 : parent->idea;
        std::erase_if(parents, [&](const VersionId& id) { return wordings_[indices_.at(id)].idea != wording.idea; });
        ideas_[wording.idea.value()].push_back(index);
        order_.push_back(index);
        return true;
    }

    [[nodiscard]] VersionId version_id(std::string_view foreign_id) const { return derive_id(session_id_, foreign_id); }
    [[nodiscard]] ArtifactId idea_id(std::size_t idea) const {
        return derive_id(version_id(wordings_[ideas_[idea].front()].link.id), "idea");
    }

    [[nodiscard]] std::string brief_of(const Row& row) const {
        for (const Source& source : row.making.sources) {
            const Row* from = row_of(source);
            if (from != nullptr && is_brief(*from)) return text_member(from->data, "text");
        }
        return {};
    }

    void write_versions(LogWriter& log) const {
        std::optional<std::string> last_origin;
        for (const std::size_t index : order_) {
            const Wording& wording = wordings_[index];
            const Row& row = *wording.row;
            const ArtifactId id = idea_id(wording.idea.value());
            VersionRecord version = first_version({version_id(wording.link.id), wording.content, row.making.transform});
            if (version.transform.context) version.transform.context->source_artifact_id = id;
            for (const VersionId& parent : wording.link.parents) version.parents.push_back(version_id(parent));
            if (!version.parents.empty()) {
                log.add(VersionAdded{id, std::move(version)}, row.at);
                continue;
            }
            const std::string& origin = row.kind == Kind::collection ? row.id : row.making.transform_id;
            if (std::exchange(last_origin, origin) != origin)
                log.add(CollectionCreated{derive_id(id, "collection"), version.transform.type, brief_of(row)}, row.at);
            log.add(IdeaCreated{id, std::move(version)}, row.at);
        }
    }

    void write_heads(LogWriter& log) const {
        for (std::size_t idea = 0; idea < ideas_.size(); ++idea) {
            if (ideas_[idea].size() == 1) continue;
            std::vector<ForeignVersion> links;
            for (const std::size_t index : ideas_[idea]) links.push_back(wordings_[index].link);
            const std::size_t head = validate_chain(links, "[0]").value().versions.back();
            log.add(HeadPlaced{idea_id(idea), version_id(links[head].id)}, std::nullopt);
        }
    }

    const std::vector<const Row*>& rows_;
    Timestamp now_;
    SessionId session_id_;
    std::unordered_map<std::string_view, const Row*> rows_by_id_;
    std::map<std::string, std::size_t> left_out_;
    std::vector<Wording> wordings_;
    std::unordered_map<std::string, std::size_t> indices_;  ///< Of `wordings_`, as are the two below.
    std::vector<std::size_t> order_;
    std::vector<std::vector<std::size_t>> ideas_;
    std::vector<std::string> warnings_;
};

}  // namespace

bool is_script_writer_graph(const ObjectView& item) {
    return (item.contains("artifacts") && !item.contains("chat_messages") && !item.contains("messages")) ||
           item.contains("jsondocs");
}

std::vector<FoundSession> read_script_writer(const Json& tables, Timestamp now) {
    const std::vector<Row> rows = script_writer::read_rows(tables);
    std::map<std::string, std::vector<const Row*>> projects;
    for (const Row& row : rows) projects[row.project_id].push_back(&row);
    std::vector<FoundSession> found;
    found.reserve(projects.size());
    for (const auto& [id, its_rows] : projects) found.push_back(Project(id, its_rows, now).session());
    if (found.empty()) found.push_back({.log = unusable("The graph has no artifacts.")});
    return found;
}

}  // namespace stemma
