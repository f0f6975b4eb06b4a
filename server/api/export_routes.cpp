#include "api/api.hpp"
#include "export/escape.hpp"
#include "export/export.hpp"

namespace stemma {

ApiRoutes export_routes(Relay& relay, const EmbeddedFiles& site) {
    const auto get_export = [&relay, &site](const ApiRequest& request) -> Result<ApiReply> {
        const SessionId id = request.parameter("id");
        const auto session = relay.find(id);
        if (!session) return propagate(session);
        const auto choice =
            read_export_choice(request.parameter("format"), request.parameter("part"), request.parameter("include"));
        if (!choice) return propagate(choice);
        auto file = export_session(relay.services().store, id, *choice, site, (*session)->workspace().files);
        if (!file) return propagate(file);
        return ApiReply{.download = {{"attachment; filename*=UTF-8''" + percent_encode(file->name, "-."),
                                      std::move(file->media_type)}},
                        .stream = std::move(file->write)};
    };
    return {{"GET", "/api/brainstorm/sessions/:id/export", OpenTo::session_viewers, get_export, "export"}};
}

}  // namespace stemma
