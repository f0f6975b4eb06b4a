#include "net/http_client.hpp"

#include <charconv>
#include <filesystem>
#include <memory>
#include <mutex>
#include <utility>

#include <curl/curl.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "disk/data_folder.hpp"
#include "net/transport_errors.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

using Clock = std::chrono::steady_clock;

constexpr long connect_limit_seconds = 10;
constexpr std::size_t max_reply_mebibytes = 128;

template <typename T, auto Free>
using Owned = std::unique_ptr<T, decltype([](T* object) { Free(object); })>;

bool is_this_machine(const BaseUrl& base) {
    static const RE2 loopback(R"(https?://(localhost|127\.[\d.]+|\[::1\])(:\d+)?)");
    return RE2::FullMatch(base.origin, loopback);
}

/// The libraries that Stemma is built with look for certificates in the toolchain's folder, not the system's.
std::string certificates_file() {
    if (std::string named = environment_variable("SSL_CERT_FILE"); !named.empty()) return named;
    for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                               "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (std::error_code ignored; std::filesystem::exists(bundle, ignored)) return bundle;
    }
    return "";
}

class Transfer {
public:
    Transfer(const BaseUrl& base, const HttpCall& call) : base_(base), call_(call) {
        set(CURLOPT_URL, (base.text() + call.route).c_str());
        set(CURLOPT_USERAGENT, "stemma");
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_CONNECTTIMEOUT, connect_limit_seconds);
        set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
        set(CURLOPT_FOLLOWLOCATION, call.kind == HttpCall::Kind::api ? 0L : 1L);
        set(CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
        if (call.kind == HttpCall::Kind::head) set(CURLOPT_NOBODY, 1L);
        if (is_this_machine(base)) set(CURLOPT_PROXY, "");
        trust_certificates();
        if (!call.json.empty()) set(CURLOPT_POSTFIELDS, call.json.c_str());

        add_header("Expect:");  // `100-continue` holds up servers that ignore it.
        if (!call.json.empty()) add_header("Content-Type: application/json");
        for (const auto& [name, value] : call.headers) add_header(fmt::format("{}: {}", name, value));
        set(CURLOPT_HTTPHEADER, headers_.get());
        // The callbacks only gather, since nothing may be thrown through curl.
        set(CURLOPT_HEADERFUNCTION, gather);
        set(CURLOPT_HEADERDATA, &head_);
        set(CURLOPT_WRITEFUNCTION, gather);
        set(CURLOPT_WRITEDATA, &arrived_);
        curl_multi_add_handle(loop_.get(), curl_.get());
    }
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer() { curl_multi_remove_handle(loop_.get(), curl_.get()); }

    Result<HttpReply> run(const std::stop_token& stop) {
        constexpr int poll_ms = 250;
        const std::stop_callback on_stop(stop, [this] { curl_multi_wakeup(loop_.get()); });
        for (auto last_heard = Clock::now(); !stop.stop_requested();) {
            int running = 0;
            curl_multi_perform(loop_.get(), &running);
            if (!head_.empty() || !arrived_.empty()) {
                read_head();
                if (!pass_on_body()) return std::move(reply_);
                last_heard = Clock::now();
            }
            if (call_.kind == HttpCall::Kind::api && received_ > max_reply_mebibytes << 20U) return too_large();
            if (running == 0) return outcome();
            if (Clock::now() - last_heard >= call_.silence_limit) return failure::stalled(call_.silence_limit);
            curl_multi_poll(loop_.get(), nullptr, 0, poll_ms, nullptr);
        }
        return failure::stopped();
    }

private:
    static std::size_t gather(char* data, std::size_t /*one*/, std::size_t size, void* bytes) {
        static_cast<std::string*>(bytes)->append(data, size);
        return size;
    }

    void set(CURLoption option, auto value) { curl_easy_setopt(curl_.get(), option, value); }
    void add_header(const std::string& line) { headers_.reset(curl_slist_append(headers_.release(), line.c_str())); }

    template <typename T>
    [[nodiscard]] T info(CURLINFO which) const {
        T value{};
        curl_easy_getinfo(curl_.get(), which, &value);
        return value;
    }

    void trust_certificates() {
        if (const std::string file = certificates_file(); !file.empty()) {
            set(CURLOPT_CAINFO, file.c_str());
            set(CURLOPT_PROXY_CAINFO, file.c_str());
        }
        if (const std::string folder = environment_variable("SSL_CERT_DIR"); !folder.empty())
            set(CURLOPT_CAPATH, folder.c_str());
    }

    void read_head() {
        for (const std::string_view line : split_lines(head_)) {
            if (const std::size_t colon = line.find(':'); colon != line.npos)
                reply_.headers[ascii_lower(line.substr(0, colon))] = trim(line.substr(colon + 1));
        }
        head_.clear();
        reply_.status = static_cast<int>(info<long>(CURLINFO_RESPONSE_CODE));
        // Not every server labels its stream, so anything but a document counts as one.
        const std::string type = ascii_lower(reply_.header("content-type"));
        reply_.was_streamed = call_.on_stream && reply_.status / 100 == 2 && !type.starts_with("application/json") &&
                              !type.starts_with("text/html");
    }

    /// False when no more is wanted.
    bool pass_on_body() {
        const std::string bytes = std::exchange(arrived_, {});
        received_ += bytes.size();
        if (reply_.was_streamed) return bytes.empty() || call_.on_stream(bytes, reply_);
        reply_.body += bytes;
        return call_.kind == HttpCall::Kind::api || reply_.body.size() < max_reply_mebibytes << 20U;
    }

    Result<HttpReply> outcome() {
        int more = 0;
        const CURLMsg* message = curl_multi_info_read(loop_.get(), &more);
        const CURLcode code = message == nullptr ? CURLE_FAILED_INIT : message->data.result;
        if (code != CURLE_OK) return explain(code);
        if (reply_.headers.contains("retry-after"))
            reply_.retry_after = std::chrono::seconds(info<curl_off_t>(CURLINFO_RETRY_AFTER));
        const std::string exact = reply_.header("retry-after-ms");
        if (std::uint32_t ms = 0; std::from_chars(exact.data(), exact.data() + exact.size(), ms).ec == std::errc())
            reply_.retry_after = std::chrono::milliseconds(ms);
        return std::move(reply_);
    }

    static std::unexpected<Error> too_large() {
        return refuse(ErrorCode::reply_too_large,
                      fmt::format("The server's reply passed the limit of {} MiB. Retry, or use another model.",
                                  max_reply_mebibytes));
    }

    [[nodiscard]] std::unexpected<Error> explain(CURLcode code) const {
        const auto failed = [&](ErrorCode name, fmt::format_string<const std::string&> message) {
            return refuse(name, fmt::format(message, base_.origin));
        };
        if (const long status = info<long>(CURLINFO_HTTP_CONNECTCODE); status != 0 && status != 200)
            return failure::proxy_failed(fmt::format("refused to reach {} (HTTP {})", base_.origin, status));
        switch (code) {
            case CURLE_COULDNT_RESOLVE_PROXY:
            case CURLE_UNSUPPORTED_PROTOCOL:
            case CURLE_PROXY: return failure::proxy_failed("cannot be reached");
            case CURLE_COULDNT_RESOLVE_HOST:
            case CURLE_COULDNT_CONNECT:
            case CURLE_OPERATION_TIMEDOUT:
                if (info<long>(CURLINFO_USED_PROXY) != 0) return failure::proxy_failed("cannot be reached");
                return failed(ErrorCode::unreachable,
                              "Nothing answers at {}. Check that the server is running and the address is right.");
            case CURLE_SSL_CONNECT_ERROR:
                return failed(ErrorCode::tls_failed,
                              "No secure connection could be made to {}. If the server speaks plain HTTP, begin its "
                              "address with http://.");
            case CURLE_SSL_CACERT_BADFILE:
            case CURLE_PEER_FAILED_VERIFICATION:
                return failed(ErrorCode::tls_failed,
                              "The certificate of {} is not trusted, or is for another name. Install the system's "
                              "ca-certificates or, for a private authority, name its certificate in SSL_CERT_FILE.");
            default:
                return failed(ErrorCode::connection_lost,
                              "The connection to {} broke before the reply was complete. Retry.");
        }
    }

    const BaseUrl& base_;
    const HttpCall& call_;
    HttpReply reply_;
    std::string head_;
    std::string arrived_;
    std::size_t received_ = 0;
    Owned<curl_slist, curl_slist_free_all> headers_;
    Owned<CURL, curl_easy_cleanup> curl_{curl_easy_init()};
    Owned<CURLM, curl_multi_cleanup> loop_{curl_multi_init()};
};

}  // namespace

Result<BaseUrl> parse_base_url(std::string_view text) {
    static const RE2 pattern(R"(((?i:https?)://(?:[\w.-]+|\[[[:xdigit:]:]+\])(?::(\d{1,5}))?)((?:/[\w.~%@:+-]+)*)/*)");
    BaseUrl base;
    std::string port;
    // The text is not repeated in the message: it may be a key, pasted into the wrong field.
    if (!RE2::FullMatch(trim(text), pattern, &base.origin, &port, &base.path) ||
        (!port.empty() && std::stoi(port) > 65535)) {
        return refuse(ErrorCode::invalid_base_url);
    }
    base.origin = ascii_lower(base.origin);
    return base;
}

Result<HttpReply> send_http(const BaseUrl& base, const HttpCall& call, const std::stop_token& stop) {
    static std::once_flag started;
    std::call_once(started, curl_global_init, CURL_GLOBAL_DEFAULT);
    return Transfer(base, call).run(stop);
}

}  // namespace stemma
