#include "cli/session_list.hpp"

#include <iostream>

#include <fmt/format.h>

#include "cli/relay_client.hpp"
#include "disk/paths.hpp"
#include "store/store.hpp"
#include "system/or_throw.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t short_id_length = 8;
constexpr std::string_view sessions_route = "/api/brainstorm/sessions";

/// A project's sessions: as the owner sees them on this machine's relay, and as an agent does on a hosted one.
class SessionFinder {
public:
    explicit SessionFinder(const AgentFlags& flags) : agent_(or_throw(AgentClient::connect(flags))) {
        if (flags.relay.empty()) owner_ = RelayClient::await(flags.local.data_folder());
    }

    [[nodiscard]] const AgentClient& relay() const { return agent_; }

    /// The newest first, each with its documents and its address.
    [[nodiscard]] Json sessions() {
        constexpr std::size_t page_size = 1000;
        Json all = Json::array();
        for (bool has_more = true; has_more;) {
            const std::string route =
                fmt::format("{}?profile_id={}&include=documents&limit={}&before={}", sessions_route,
                            agent_.project_id(), page_size, all.empty() ? "" : text_member(all.back(), "id"));
            Json page = owner_ ? owner_->call("GET", route, {}) : or_throw(agent_.call(route));
            has_more = page.size() == page_size;
            for (Json& session : page) {
                session["address"] = agent_.address_of(text_member(session, "id"));
                all.push_back(std::move(session));
            }
        }
        return all;
    }

    /// Starts a session on a file of the project.
    void take_in(const std::string& path) const {
        if (!owner_) throw std::runtime_error("No shared session has this file. Open it in the app.");
        const Json session = owner_->call("POST", std::string(sessions_route), {{"profile_id", agent_.project_id()}});
        const std::string route = fmt::format("{}/{}", sessions_route, text_member(session, "id"));
        try {
            std::ignore = owner_->call("POST", route + "/commands",
                                       {{"id", random_uuid()}, {"type", "open_document"}, {"path", path}});
        } catch (const std::runtime_error&) {
            std::ignore = owner_->call("DELETE", route, {});
            throw;
        }
    }

private:
    AgentClient agent_;
    std::optional<RelayClient> owner_;
};

void print_session(const Json& session) {
    const std::string topic = text_member(session, "topic");
    std::cout << fmt::format("{}  {}  {}  ({}{})\n", text_member(session, "id").substr(0, short_id_length),
                             text_member(session, "updated_at").substr(0, std::string_view("YYYY-MM-DD").size()),
                             topic.empty() ? "Untitled" : printable(topic), printable(text_member(session, "status")),
                             member(session, "private") == true ? ", private" : "");
    for (const Json& document : member(session, "documents")) {
        const bool is_plan = text_member(document, "type") == name_of(DocType::plan);
        std::cout << fmt::format("          {}: {}\n", is_plan ? "plan" : printable(text_member(document, "path")),
                                 printable(text_member(document, "gate")));
    }
    std::cout << "          " << text_member(session, "address") << '\n';
}

struct SessionPlace {
    SessionId session_id;
    ArtifactId artifact_id;
};

std::optional<SessionPlace> place_of_file(const Json& sessions, const std::string& path) {
    for (const Json& session : sessions) {
        const std::string feature = text_member(session, "feature_path");
        for (const Json& document : member(session, "documents")) {
            if (text_member(document, "path") == path || (!feature.empty() && is_within(path, feature)))
                return SessionPlace{text_member(session, "id"), text_member(document, "id")};
        }
    }
    return std::nullopt;
}

std::optional<SessionPlace> place_of_id(const Json& sessions, const std::string& start) {
    std::optional<SessionPlace> place;
    for (const Json& session : sessions) {
        if (!text_member(session, "id").starts_with(start)) continue;
        if (place) throw std::runtime_error("Several sessions have an id that starts so. Give more of it.");
        place = {text_member(session, "id")};
    }
    return place;
}

/// From the project's root, as the shell would find it unless only the project has it.
std::string path_in_project(const fs::path& root, const fs::path& given) {
    const fs::path file = fs::weakly_canonical(fs::exists(given) ? fs::absolute(given) : root / given);
    if (!is_within(file.native(), root.native()))
        throw std::runtime_error(fmt::format("{} is outside the project, {}. Name its project with --root.",
                                             printable(given.native()), root.string()));
    return file.lexically_relative(root);
}

SessionPlace find_place(SessionFinder& finder, const fs::path& root, const std::string& wanted, const std::string& id) {
    const Json sessions = finder.sessions();
    const auto by_id = fs::exists(wanted) ? std::nullopt : place_of_id(sessions, id);
    if (by_id) return *by_id;
    const std::string path = path_in_project(root, wanted);
    auto place = place_of_file(sessions, path);
    if (!place && is_markdown(path) && fs::is_regular_file(root / path)) {
        finder.take_in(path);
        place = place_of_file(finder.sessions(), path);
    }
    if (!place)
        throw std::runtime_error(printable(wanted) +
                                 " is no session and no markdown file of this project. See `stemma list`.");
    return *place;
}

}  // namespace

std::optional<fs::path> known_project(const ServeFlags& flags, const SessionId& session_id) {
    if (!fs::exists(flags.database_file())) return std::nullopt;
    Store store(flags.database_file());
    const fs::path here = flags.project_folder();
    const auto its_project = store.project_of(session_id);
    std::optional<fs::path> nearest;
    for (const auto& [id, path] : store.projects()) {
        if (id == its_project) return path;
        const bool fits = flags.folder.empty() ? is_within(here.native(), path.native()) : here == path;
        if (fits && (!nearest || is_within(path.native(), nearest->native()))) nearest = path;
    }
    return nearest;
}

void list_project_sessions(const AgentFlags& flags, bool as_json) {
    AgentFlags project = flags;
    // A look at a folder does not make it a project.
    if (flags.relay.empty()) project.local.folder = known_project(flags.local).value_or("");
    const bool is_known = !flags.relay.empty() || !project.local.folder.empty();
    const Json sessions = is_known ? SessionFinder(project).sessions() : Json::array();
    if (as_json) {
        std::cout << dump_json(sessions) << '\n';
        return;
    }
    if (sessions.empty()) std::cout << "This project has no sessions. `stemma open` opens the app on it.\n";
    for (const Json& session : sessions) print_session(session);
}

void open_in_app(const AgentFlags& flags, const std::string& wanted) {
    std::string_view named = trim(wanted);
    if (named.contains("#/s/")) {
        take_until(named, "#/s/");
        named = named.substr(0, named.find_first_of("/?"));
    }
    const std::string id = ascii_lower(named);
    AgentFlags project = flags;
    const auto known = flags.relay.empty() ? known_project(flags.local, SessionId(id)) : std::nullopt;
    project.local.folder = known.value_or(flags.local.project_folder());
    SessionFinder finder(project);
    const SessionPlace place = id.empty() ? SessionPlace{} : find_place(finder, project.local.folder, wanted, id);
    std::cout << finder.relay().address_of(place.session_id, place.artifact_id) << '\n';
    if (!flags.local.no_open) finder.relay().open(place.session_id, place.artifact_id);
}

}  // namespace stemma
