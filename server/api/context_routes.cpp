#include <ranges>
#include <unordered_map>

#include "api/api.hpp"
#include "context/calls.hpp"

namespace stemma {
namespace {

Json call_json(const Event& record, const EventReader& log) {
    return {{"id", std::get<ContextGiven>(record.payload).job_id},
            {"kind", std::visit([](auto kind) { return name_of(kind); }, kind_of_call(record, log))},
            {"seq", record.seq},
            {"created_at", to_iso(record.at)}};
}

Result<ApiReply> list_calls(Session& session, const ApiRequest& request) {
    constexpr std::size_t calls_per_page = 100;
    return request.number("after", 0).transform([&](Seq after) {
        return session.read_log([&](const SessionLog& log) {
            std::vector<Seq> seqs = recorded_calls(log.state());
            std::erase_if(seqs, [&](Seq seq) { return seq <= after; });
            Json calls = Json::array();
            for (const Seq seq : seqs | std::views::take(calls_per_page))
                calls.push_back(call_json(log.reader()(seq), log.reader()));
            return ApiReply{200, {{"calls", std::move(calls)}, {"more", seqs.size() > calls_per_page}}};
        });
    });
}

/// The log has only the ids of standing decisions. Each gets its words while the caller may read them.
void add_decision_labels(ContextGiven& given, const StandingDecisions& seen) {
    std::unordered_map<std::string, const StandingDecision*> by_id;
    for (const StandingDecision& decision : seen) by_id.emplace(decision.id, &decision);
    for (GivenItem& item : given.items) {
        const auto found = by_id.find(item.id);
        if (item.kind == GivenKind::standing_decision && found != by_id.end()) item.label = found->second->text;
    }
}

Result<ApiReply> get_call(Session& session, const ApiRequest& request) {
    Json call;
    ContextGiven given;
    ApiRequest for_decisions = request;
    session.read_log([&](const SessionLog& log) {
        const Seq seq = context_of(log.state(), request.parameter("call_id"), log.reader());
        if (seq == 0) return;
        const Event record = log.reader()(seq);
        call = call_json(record, log.reader());
        given = std::get<ContextGiven>(record.payload);
        for_decisions.parameters["feature"] = log.state().feature_path;
    });
    if (call.is_null()) return refuse(ErrorCode::not_found, "No model call with a record has this id.");
    add_decision_labels(given, decisions_seen_by(for_decisions, session.project()));
    call["budget_bytes"] = given.budget_bytes;
    call["items"] = write_fields(given.items);
    call["unlisted"] = write_fields(given.unlisted);
    return ApiReply{200, std::move(call)};
}

}  // namespace

ApiRoutes context_routes(Relay& relay) {
    const std::string calls = "/api/brainstorm/sessions/:id/calls";
    return {
        {"GET", calls, OpenTo::session_viewers, std::bind_front(call_in_session, std::ref(relay), list_calls)},
        {"GET", calls + "/:call_id", OpenTo::session_viewers,
         std::bind_front(call_in_session, std::ref(relay), get_call)},
    };
}

}  // namespace stemma
