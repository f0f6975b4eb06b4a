#include <algorithm>
#include <ranges>

#include "api/api.hpp"
#include "export/export.hpp"
#include "markdown/parse.hpp"

namespace stemma {
namespace {

/// One answer for what is missing, hidden or not shown, so that nobody learns which.
std::unexpected<Error> no_such_picture() {
    return refuse(ErrorCode::file_not_found,
                  "The document shows no such picture. It must be a PNG, JPEG, GIF, WebP or SVG file in the project "
                  "that git does not ignore.");
}

bool shows_picture(const std::string& body, const std::string& address) {
    return std::ranges::any_of(markdown::parse(body, markdown::Syntax::page).blocks, [&](const markdown::Block& block) {
        return std::ranges::any_of(block.insets, [&](const markdown::Inset& inset) {
            return inset.kind == markdown::Inset::Kind::picture && inset.source == address;
        });
    });
}

}  // namespace

ApiRoutes picture_routes(Relay& relay) {
    const auto get_picture = [&relay](const ApiRequest& request) -> Result<ApiReply> {
        const SessionId id = request.parameter("id");
        const std::string address = request.parameter("address");
        const auto session = relay.find(id);
        if (!session) return propagate(session);
        // Whoever may read a session may see all that was pasted into it. By its file name a browser knows to keep it.
        for (const std::string& file : pasted_files_in(address) | std::views::take(1)) {
            if (auto bytes = relay.services().store.picture(id, file))
                return ApiReply{.download = {{"attachment; filename=" + file, media_type_of(file), std::move(*bytes)}}};
        }
        // An editor may read the project anyway, and sees a picture before their edit has reached the relay.
        const bool may_browse =
            require_session(relay.services().store, request.caller, id, MemberRole::editor).has_value();
        std::string body;
        const auto path = (*session)->read_log([&](const SessionLog& log) -> std::optional<std::string> {
            const Document* document = log.state().find_document(ArtifactId(request.parameter("document")));
            if (document == nullptr) return std::nullopt;
            if (!may_browse) body = read_content(*document, document->graph.head(), log.reader()).body;
            return document->path;
        });
        if (!path || (!may_browse && !shows_picture(body, address))) return no_such_picture();
        auto picture = read_picture((*session)->workspace().files, *path, address);
        if (!picture) return picture.error().code == ErrorCode::file_too_large ? propagate(picture) : no_such_picture();
        return ApiReply{.download = {{"attachment", std::move(picture->media_type), std::move(picture->bytes)}}};
    };
    return {{"GET", "/api/brainstorm/sessions/:id/picture", OpenTo::session_viewers, get_picture}};
}

}  // namespace stemma
