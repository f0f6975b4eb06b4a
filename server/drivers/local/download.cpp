#include "drivers/local/download.hpp"

#include <fstream>

#include <fmt/format.h>
#include <re2/re2.h>

#include "disk/atomic_files.hpp"
#include "drivers/provider_errors.hpp"
#include "system/digest.hpp"
#include "system/jobs.hpp"
#include "text/number.hpp"

namespace stemma::local {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto silence_limit = 30s;
constexpr int max_fruitless_tries = 3;

// Named for the version, so that a file that has changed on the hub is not joined to the start of the old one.
fs::path part_of(const ModelSource& source, const HubFile& file) {
    return fs::path(source.file).concat(fmt::format(".{}-{}.part", file.bytes, file.sha256.substr(0, 12)));
}

std::unexpected<Error> refused(const ModelSource& source, int status) {
    const char* cause = status == 404                    ? "has no such file"
                        : status == 401 || status == 403 ? "will not give this file out"
                                                         : "did not send the file";
    return refuse(ErrorCode::download_failed,
                  fmt::format("{} {} (HTTP {} for {}). Check the name, set HF_ENDPOINT to a mirror, or download a GGUF "
                              "file yourself and give its path.",
                              source.hub.text(), cause, status, source.route));
}

Result<> fetch_rest(const ModelSource& source, const HubFile& file,
                    const std::function<void(std::uint64_t)>& on_progress, const std::stop_token& stop) {
    std::uint64_t done = bytes_fetched(source, file);
    std::ofstream part;
    HttpCall call{.route = source.route, .silence_limit = silence_limit, .kind = HttpCall::Kind::download};
    if (done > 0) call.headers["Range"] = fmt::format("bytes={}-", done);
    call.on_stream = [&](std::string_view bytes, const HttpReply& head) {
        if (!part.is_open()) {
            if (head.status != 206) done = 0;  // The server ignores ranges.
            part.open(part_of(source, file), std::ios::binary | (done == 0 ? std::ios::trunc : std::ios::app));
        }
        on_progress(done += bytes.size());
        return (part << bytes) && done <= file.bytes;
    };
    const Result<HttpReply> reply = send_http(source.hub, call, stop);
    if (!part.flush()) return disk_failure(source.file.string(), "written", last_system_error());
    if (!reply) return propagate(reply);
    if (!reply->was_streamed) return refused(source, reply->status);
    return {};
}

Result<> finish(const ModelSource& source, const HubFile& file, const std::stop_token& stop) {
    const fs::path part = part_of(source, file);
    std::ifstream bytes(part, std::ios::binary);
    const bool is_sound =
        bytes_fetched(source, file) == file.bytes && (file.sha256.empty() || digest(bytes, stop) == file.sha256);
    if (stop.stop_requested()) return failure::stopped();
    if (is_sound) {
        fs::rename(part, source.file);
        return {};
    }
    fs::remove(part);
    return refuse(ErrorCode::download_damaged);
}

}  // namespace

Result<HubFile> look_up(const ModelSource& source, const std::stop_token& stop) {
    auto reply = send_http(source.hub,
                           {.route = source.route, .silence_limit = silence_limit, .kind = HttpCall::Kind::head}, stop);
    if (!reply && reply.error().code == ErrorCode::unreachable) {
        reply.error().message = fmt::format(
            "{} cannot be reached. Check the network, set HF_ENDPOINT to a mirror, or give the path of a GGUF file.",
            source.hub.text());
    }
    if (!reply) return propagate(reply);

    HubFile file;
    const std::string length =
        reply->header(reply->headers.contains("x-linked-size") ? "x-linked-size" : "content-length");
    file.bytes = number_at_start<std::uint64_t>(length);
    if (reply->status != 200 || file.bytes == 0) return refused(source, reply->status);
    // Behind a redirect, the tag is the storage's own, which looks the same and is no SHA-256.
    const bool is_linked = reply->headers.contains("x-linked-etag") || reply->headers.contains("location");
    RE2::PartialMatch(reply->header(is_linked ? "x-linked-etag" : "etag"), R"(\b([0-9a-f]{64})\b)", &file.sha256);
    return file;
}

std::uint64_t bytes_fetched(const ModelSource& source, const HubFile& file) {
    std::error_code missing;
    const std::uint64_t bytes = fs::file_size(part_of(source, file), missing);
    return missing ? 0 : bytes;
}

Result<> download(const ModelSource& source, const HubFile& file, const std::function<void(std::uint64_t)>& on_progress,
                  const std::stop_token& stop) {
    fs::create_directories(source.file.parent_path());
    std::uint64_t furthest = bytes_fetched(source, file);
    on_progress(furthest);
    for (int fruitless = 0; furthest < file.bytes;) {
        const Result<> fetched = fetch_rest(source, file, on_progress, stop);
        const std::uint64_t reached = bytes_fetched(source, file);
        fruitless = reached > furthest ? 0 : fruitless + 1;
        furthest = std::max(furthest, reached);
        if (!fetched && fetched.error().code != ErrorCode::connection_lost &&
            fetched.error().code != ErrorCode::model_stalled)
            return fetched;
        if (fruitless == max_fruitless_tries) {
            return refuse(ErrorCode::download_failed,
                          "The download keeps breaking off. Check the network and try again: it goes on from here.");
        }
        if (!sleep_for(fruitless * 1s, stop)) return failure::stopped();
    }
    return finish(source, file, stop);
}

}  // namespace stemma::local
