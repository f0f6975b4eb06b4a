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
    StandingDecisions found =
        gather_decisions({.sessions = store.decisions(request.parameter("id"), request.caller.private_reader())});
    std::erase_if(found,
                  [&](const StandingDecision& each) { return !holds_words(folded_for_search(each.text), words); });
    return ApiReply{200, write_fields(found)};
}

}  // namespace

ApiRoutes decision_routes(Store& store) {
    return {for_agents_too({"GET", "/api/profiles/:id/decisions", OpenTo::project_viewers,
                            std::bind_front(search_decisions, std::ref(store))})};
}

}  // namespace stemma
