#include <chrono>
#include <fstream>
#include <memory>

#include <httplib.h>

#include "base/fields.hpp"
#include "disk/atomic_files.hpp"
#include "encoding/utf8.hpp"
#include "http/reply.hpp"
#include "http/routes.hpp"
#include "import/import_book.hpp"
#include "import/import_file.hpp"
#include "import/into_relay.hpp"
#include "system/process.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds progress_interval(100);

/// A request's body on disk, since a zip file is read from its end.
class Upload : public TemporaryPath {
public:
    explicit Upload(const fs::path& folder) : TemporaryPath(folder / random_uuid()) { fs::create_directories(folder); }

    /// Whether so many more bytes would still leave the database room to work.
    [[nodiscard]] Result<> check_room(std::uint64_t bytes) const {
        constexpr std::uint64_t kept_free_bytes = 256U << 20U;
        std::error_code ignored;
        const std::uint64_t free = fs::space(path().parent_path(), ignored).available;
        if (free > kept_free_bytes && bytes < free - kept_free_bytes) return {};
        return refuse(ErrorCode::too_large,
                      "The relay's disk has no room for this file. Unpack it, and import its conversations.json.");
    }

    /// `check` is told how many bytes have come.
    [[nodiscard]] Result<> receive(const httplib::ContentReader& read,
                                   const std::function<Result<>(std::uint64_t)>& check) const {
        std::ofstream file(path(), std::ios::binary);
        std::uint64_t bytes = 0;
        Result<> fits;
        const bool is_whole = read([&](const char* data, std::size_t size) {
            fits = check(bytes += size);
            return fits && file.write(data, static_cast<std::streamsize>(size));
        });
        if (!file.flush()) return disk_failure("The upload", "stored", last_system_error());
        if (!fits || is_whole) return fits;
        return refuse(ErrorCode::bad_request, "The file did not arrive whole. Send it again.");
    }
};

Result<std::shared_ptr<Project>> project_asked_for(Relay& relay, const Caller& caller,
                                                   const httplib::Request& request) {
    if (!request.has_param("profile_path"))
        return project_for(relay, caller, request.get_param_value("profile_id"), MemberRole::editor);
    for (const ProjectRecord& project : relay.services().store.projects()) {
        if (project.path == request.get_param_value("profile_path") && caller.role_in({project.id}))
            return project_for(relay, caller, project.id, MemberRole::editor);
    }
    return refuse(ErrorCode::profile_not_found,
                  "That folder is no project yet. Run `stemma serve` in it, and import again.");
}

/// Null if none is named.
Result<std::shared_ptr<Session>> session_asked_for(Relay& relay, const Caller& caller,
                                                   const httplib::Request& request) {
    if (!request.has_param("session_id")) return nullptr;
    const SessionId id = request.get_param_value("session_id");
    return require_session(relay.services().store, caller, id, MemberRole::editor).and_then([&](const Audience&) {
        return relay.find(id);
    });
}

/// A file that has arrived, and is yet to be read.
struct PendingImport {
    Relay& relay;
    std::shared_ptr<Project> project;
    std::shared_ptr<Upload> upload;
    std::string name;
    std::string author;
    bool as_manuscript = false;
    std::shared_ptr<Session> session;  ///< The one that is to get the chapters, if any.

    [[nodiscard]] Json run(const ImportWatcher& watch) const {
        Team& team = relay.services().team;
        const ProjectId& project_id = project->id;
        team.store.record({.account = author, .action = "import", .project_id = project_id});
        // A person's chat history is not for their team until they say so.
        ImportTarget target = into_relay(relay, project, author, team.accounts.is_shared(project_id));
        target.accounts = &team.accounts;
        target.as_manuscript = as_manuscript || session != nullptr;
        if (session)
            target.add_book = [this](Book book) {
                return add_book(*session, std::move(book), {ActorKind::person, author});
            };
        const std::stop_token closing = relay.services().jobs.closing();
        const ImportReport report = import_file(upload->path(), name, target, [&](const ImportProgress& progress) {
            return !closing.stop_requested() && team.accounts.role_in(author, {project_id}) >= MemberRole::editor &&
                   watch(progress);
        });
        release_free_memory();
        return report_to_json(report);
    }

    /// Lines of progress, and then the report. It stops when nobody reads them.
    void stream(httplib::DataSink& sink) const {
        const auto write_line = [&](const Json& json) {
            const std::string line = dump_json(json) + "\n";
            return sink.write(line.data(), line.size());
        };
        std::chrono::steady_clock::time_point due;
        const Json report = run([&](const ImportProgress& progress) {
            if (std::chrono::steady_clock::now() < due) return true;
            due = std::chrono::steady_clock::now() + progress_interval;
            return write_line({{"progress", write_fields(progress)}});
        });
        write_line({{"report", report}});
        sink.done();
    }
};

Result<PendingImport> receive(Relay& relay, const Caller& caller, const fs::path& uploads,
                              const httplib::Request& request, const httplib::ContentReader& read) {
    const Limits& limits = relay.services().limits;
    if (request.is_multipart_form_data())
        return refuse(ErrorCode::bad_request, "Send the file itself as the body, not a form.");
    const auto session = session_asked_for(relay, caller, request);
    if (!session) return propagate(session);
    const auto project = *session ? project_for(relay, caller, (*session)->project().id, MemberRole::editor)
                                  : project_asked_for(relay, caller, request);
    if (!project) return propagate(project);
    if (const auto allowed = relay.services().team.quotas.take_change(caller.name); !allowed) return propagate(allowed);
    const std::string name = fit_title(repair_utf8(request.get_param_value("name")));
    PendingImport job{relay,
                      *project,
                      std::make_shared<Upload>(uploads),
                      name.empty() ? "upload.txt" : name,
                      caller.name,
                      request.has_param("manuscript"),
                      *session};
    const auto check = [&](std::uint64_t whole, std::uint64_t to_come) {
        const Result<> fits = limits.check_import(whole);
        return fits || !is_zip_name(name) ? fits : job.upload->check_room(to_come);
    };
    const std::uint64_t announced = request.get_header_value_u64("Content-Length");
    return check(announced, announced)
        .and_then([&] { return job.upload->receive(read, [&](std::uint64_t bytes) { return check(bytes, 0); }); })
        .transform([&] { return job; });
}

}  // namespace

void add_import_route(httplib::Server& server, Relay& relay, const Access& access, const fs::path& uploads) {
    std::error_code ignored;
    fs::remove_all(uploads, ignored);  // Whatever is there was left by a crash.
    server.Post(std::string(import_route),
                [&relay, &access, uploads](const httplib::Request& request, httplib::Response& response,
                                           const httplib::ContentReader& read) {
                    response.limits_body_itself = true;
                    const auto job = access.identify(request_info_of(request)).and_then([&](const Caller& caller) {
                        return receive(relay, caller, uploads, request, read);
                    });
                    if (!job) return send(response, propagate(job));
                    const auto is_awaited = [&](const ImportProgress&) { return !request.is_connection_closed(); };
                    if (!request.has_param("progress")) return send(response, ApiReply{200, job->run(is_awaited)});
                    response.set_chunked_content_provider("application/x-ndjson",
                                                          [job = *job](std::size_t, httplib::DataSink& sink) {
                                                              job.stream(sink);
                                                              return true;
                                                          });
                });
}

}  // namespace stemma
