#include "http/import_route.hpp"

#include <chrono>
#include <fstream>
#include <memory>

#include <httplib.h>

#include "base/fields.hpp"
#include "http/reply.hpp"
#include "import/import_file.hpp"
#include "import/into_relay.hpp"
#include "system/random.hpp"
#include "workspace/disk.hpp"
#include "workspace/utf8.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds progress_interval(100);

/// A request's body on disk, since a zip file is read from its end.
class Upload {
public:
    explicit Upload(const fs::path& folder) : path_(folder / random_uuid()) { fs::create_directories(folder); }
    Upload(const Upload&) = delete;
    Upload& operator=(const Upload&) = delete;
    ~Upload() {
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

    [[nodiscard]] Result<> receive(const httplib::ContentReader& read, const Limits& limits) const {
        std::ofstream file(path_, std::ios::binary);
        std::uint64_t bytes = 0;
        const bool is_whole = read([&](const char* data, std::size_t size) {
            return limits.check_import(bytes += size) && file.write(data, static_cast<std::streamsize>(size));
        });
        if (!file.flush()) return disk_failure("The upload", "stored", last_system_error());
        if (auto fits = limits.check_import(bytes); !fits || is_whole) return fits;
        return refuse(Fault::invalid, "bad_request", "The file did not arrive whole. Send it again.");
    }

private:
    fs::path path_;
};

Result<std::shared_ptr<Project>> project_asked_for(Relay& relay, const Caller& caller,
                                                   const httplib::Request& request) {
    if (!request.has_param("profile_path"))
        return project_for(relay, caller, request.get_param_value("profile_id"), MemberRole::editor);
    for (const Profile& profile : relay.services().store.profiles()) {
        if (profile.path == request.get_param_value("profile_path") && caller.role_in({profile.id}))
            return project_for(relay, caller, profile.id, MemberRole::editor);
    }
    return refuse(Fault::not_found, "profile_not_found",
                  "That folder is no project yet. Run `stemma serve` in it, and import again.");
}

/// A file that has arrived, and is yet to be read.
struct Job {
    Relay& relay;
    std::shared_ptr<Project> project;
    std::shared_ptr<Upload> upload;
    std::string name;
    std::string author;

    [[nodiscard]] Json run(const ImportWatcher& watch) const {
        People& people = relay.services().people;
        const Id& profile_id = project->profile.id;
        people.store.record({.account = author, .action = "import", .profile_id = profile_id});
        // A person's chat history is not for their team until they say so.
        ImportTarget target = into_relay(relay, project, author, people.accounts.is_shared(profile_id));
        target.accounts = &people.accounts;
        const std::stop_token closing = relay.services().jobs.closing();
        return report_to_json(import_file(upload->path(), name, target, [&](const ImportProgress& progress) {
            return !closing.stop_requested() && people.accounts.role_in(author, {profile_id}) >= MemberRole::editor &&
                   watch(progress);
        }));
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

Result<Job> receive(Relay& relay, const Caller& caller, const fs::path& uploads, const httplib::Request& request,
                    const httplib::ContentReader& read) {
    const Limits& limits = relay.services().limits;
    if (request.is_multipart_form_data())
        return refuse(Fault::invalid, "bad_request", "Send the file itself as the body, not a form.");
    if (auto fits = limits.check_import(request.get_header_value_u64("Content-Length")); !fits) return pass_on(fits);
    const auto project = project_asked_for(relay, caller, request);
    if (!project) return pass_on(project);
    if (const auto allowed = relay.services().people.allowance.take_change(caller.name); !allowed)
        return pass_on(allowed);
    const std::string name = fit_title(repair_utf8(request.get_param_value("name")));
    Job job{relay, *project, std::make_shared<Upload>(uploads), name.empty() ? "upload.txt" : name, caller.name};
    return job.upload->receive(read, limits).transform([&] { return job; });
}

}  // namespace

void add_import_route(httplib::Server& server, Relay& relay, const Access& access, const fs::path& uploads) {
    std::error_code ignored;
    fs::remove_all(uploads, ignored);  // Whatever is there was left by a crash.
    server.Post(std::string(import_route),
                [&relay, &access, uploads](const httplib::Request& request, httplib::Response& response,
                                           const httplib::ContentReader& read) {
                    response.limits_body_itself = true;
                    const auto job = access.identify(visit_of(request)).and_then([&](const Caller& caller) {
                        return receive(relay, caller, uploads, request, read);
                    });
                    if (!job) return send(response, pass_on(job));
                    if (!request.has_param("progress"))
                        return send(response, ApiReply{200, job->run([](const ImportProgress&) { return true; })});
                    response.set_chunked_content_provider("application/x-ndjson",
                                                          [job = *job](std::size_t, httplib::DataSink& sink) {
                                                              job.stream(sink);
                                                              return true;
                                                          });
                });
}

}  // namespace stemma
