#include "features/navigation/app_url.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "export/escape.hpp"
#include "markdown/addresses.hpp"

namespace stemma::app {
namespace {

/// By Tab.
constexpr std::array<std::string_view, 4> tab_names{"ideas", "document", "lineage", "map"};

/// Removes the start of `text`, up to and with `separator`, and returns it without.
std::string_view take_part(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

}  // namespace

AppUrl parse_app_url(std::string_view hash) {
    AppUrl url;
    std::string_view path = take_part(hash, '?');
    if (take_part(path, '/') != "#") return url;
    std::string_view part = take_part(path, '/');
    if (part == "s" || part == "p") {
        std::string& id = part == "s" ? static_cast<std::string&>(url.session_id) : url.project_id;
        id = take_part(path, '/');
        part = take_part(path, '/');
    }
    const auto tab = static_cast<std::size_t>(std::ranges::find(tab_names, part) - tab_names.begin());
    if (url.session_id.empty()) {
        url.handoffs = part == "workflows";
    } else if (tab < tab_names.size()) {
        url.tab = static_cast<Tab>(tab);
        url.artifact_id = ArtifactId(take_part(path, '/'));
        url.pane = Pane::document;
    }
    while (!hash.empty()) {
        std::string_view flag = take_part(hash, '&');
        if (flag == "beside") url.pane = Pane::conversation;
        if (flag == "sessions") url.pane = Pane::sessions;
        if (flag == "full") url.whole_window = url.tab == Tab::document;
        if (flag.starts_with("at=")) url.anchor = markdown::percent_decode(flag.substr(3));
        if (flag == "settings") url.settings = true;
        if (take_part(flag, '=') == "comment") url.comment_id = CommentId(flag);
    }
    return url;
}

std::string format_app_url(const AppUrl& url) {
    std::string path;
    if (!url.session_id.empty()) path = "/s/" + url.session_id;
    if (!url.project_id.empty()) path = "/p/" + url.project_id;
    if (url.handoffs) path += "/workflows";
    if (url.tab) path.append("/").append(tab_names.at(std::to_underlying(*url.tab)));
    if (!url.artifact_id.empty()) path += "/" + url.artifact_id;

    std::string query;
    const auto add = [&](std::string_view flag) { query.append(query.empty() ? "?" : "&").append(flag); };
    if (url.tab && url.pane == Pane::conversation) add("beside");
    if (url.pane == Pane::sessions) add("sessions");
    if (url.whole_window) add("full");
    if (!url.anchor.empty()) add("at=" + percent_encode(url.anchor, "-_"));
    if (url.settings) add("settings");
    if (!url.comment_id.empty()) add("comment=" + url.comment_id);
    return "#" + (path.empty() ? "/" : path) + query;
}

}  // namespace stemma::app
