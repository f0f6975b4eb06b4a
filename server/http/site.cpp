#include <algorithm>
#include <array>
#include <ranges>
#include <vector>

#include <fmt/format.h>
#include <httplib.h>

#include "http/routes.hpp"

namespace stemma {
namespace {

constexpr const char* content_security_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string media_type(std::string_view name) {
    static const std::map<std::string_view, std::string> types{
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".webmanifest", "application/manifest+json"},
    };
    const auto found = types.find(name.substr(std::min(name.rfind('.'), name.size())));
    return found == types.end() ? "application/octet-stream" : found->second;
}

struct Encoding {
    std::string_view name;
    std::string_view suffix;  ///< Of the copies that the build has made.
};

/// The best first.
constexpr std::array<Encoding, 3> encodings{{{"br", ".br"}, {"gzip", ".gz"}, {}}};

/// One file in one encoding.
struct Representation {
    std::string encoding;
    std::string_view bytes;
    std::string tag;
};

bool accepts(const httplib::Request& request, std::string_view encoding) {
    std::string header = request.get_header_value("Accept-Encoding");
    std::erase(header, ' ');
    return encoding.empty() || std::ranges::any_of(header | std::views::split(','), [&](const auto& piece) {
               const std::string_view offer(piece);
               const std::size_t weight = offer.find(';');
               return offer.substr(0, weight) == encoding &&
                      (weight == std::string_view::npos || offer.find_first_of("123456789") != std::string_view::npos);
           });
}

/// It only has to tell builds apart, and SHA-256 of the whole site would be much of the relay's start.
std::string entity_tag(std::string_view bytes) {
    return fmt::format(R"("{:x}-{:x}")", bytes.size(), std::hash<std::string_view>{}(bytes));
}

std::vector<Representation> representations_of(const EmbeddedFiles& site, std::string_view name) {
    std::vector<Representation> all;
    for (const Encoding& encoding : encodings) {
        if (const auto found = site.find(std::string(name).append(encoding.suffix)); found != site.end())
            all.push_back({std::string(encoding.name), found->second, entity_tag(found->second)});
    }
    return all;
}

}  // namespace

void add_site_routes(httplib::Server& server, const EmbeddedFiles& site) {
    for (const std::string_view name : site | std::views::keys) {
        if (name.ends_with(".br") || name.ends_with(".gz")) continue;
        const auto serve = [all = representations_of(site, name), type = media_type(name)](
                               const httplib::Request& request, httplib::Response& response) {
            const auto& [encoding, bytes, tag] =
                *std::ranges::find_if(all, [&](const Representation& each) { return accepts(request, each.encoding); });
            // Checked on every visit, so that the script and the WebAssembly always come from one build.
            response.set_header("Cache-Control", "no-cache");
            response.set_header("ETag", tag);
            response.set_header("Vary", "Accept-Encoding");
            response.set_header("Content-Security-Policy", content_security_policy);
            if (request.get_header_value("If-None-Match") == tag) {
                response.status = 304;
            } else {
                if (!encoding.empty()) response.set_header("Content-Encoding", encoding);
                response.set_content(bytes.data(), bytes.size(), type);
            }
        };
        server.Get(name == "index.html" ? "/" : "/" + std::string(name), serve);
    }
}

}  // namespace stemma
