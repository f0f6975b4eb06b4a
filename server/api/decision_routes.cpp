#include <algorithm>
#include <limits>
#include <ranges>

#include <utf8proc.h>

#include "api/api.hpp"
#include "encoding/utf8.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Without case, accents and width.
std::string folded_for_search(std::string_view text) {
    return one_line(compose(repair_utf8(text), UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK));
}

Result<ApiReply> search_decisions(Store& store, const ApiRequest& request) {
    const std::string words = folded_for_search(request.parameter("query"));
    const SessionFilter all{.project_id = request.parameter("id"), .limit = std::numeric_limits<std::int64_t>::max()};
    Json found = Json::array();
    for (const SessionSummary& session : store.sessions(request.caller, all)) {
        for (const Decision& decision : store.standing_decisions(session.id)) {
            if (!holds_words(folded_for_search(decision.text), words)) continue;
            found.push_back({{"id", decision.id},
                             {"kind", name_of(decision.kind)},
                             {"text", decision.text},
                             {"session_id", session.id},
                             {"topic", session.topic}});
        }
    }
    return ApiReply{200, std::move(found)};
}

}  // namespace

ApiRoutes decision_routes(Store& store) {
    return {for_agents_too({"GET", "/api/profiles/:id/decisions", OpenTo::project_viewers,
                            std::bind_front(search_decisions, std::ref(store))})};
}

}  // namespace stemma
