#include "agent/model_call_context.hpp"
#include "api/api.hpp"
#include "eval/reviewer_tests.hpp"
#include "system/clock.hpp"

namespace stemma {
namespace {

using SharedTests = std::shared_ptr<eval::ReviewerTests>;

struct ReviewerToTest {
    std::optional<std::string> model;  ///< By default the project's reviewer. Empty for the conversation's model.

    void fields(this auto& self, auto& field) { field("model", self.model); }
};

Result<ApiReply> start_reviewer_test(Relay& relay, const SharedTests& tests, const ApiRequest& request) {
    const Services& services = relay.services();
    const ProjectId id = request.parameter("id");
    const auto wanted = request.body.is_null() ? ReviewerToTest{} : read_fields<ReviewerToTest>(request.body);
    if (!wanted) return propagate(wanted);
    const auto model = services.models.model_of(id, wanted->model.value_or(services.store.settings(id).reviewer_model));
    if (!model) return propagate(model);
    Team& team = services.team;
    const auto may_review = [&relay, &team, name = request.caller.name] {
        return relay.check_taking_work().and_then([&] { return team.quotas.take_model_calls(name, 1); });
    };
    const auto charge = [&team, id, name = request.caller.name](const Usage& usage) {
        count_tokens(usage);
        if (usage.total() > 0) team.store.add_usage(name, id, now(), usage);
    };
    return tests->start(id, {*model, services.limits, may_review, charge}, services.jobs).transform([&] {
        return ApiReply{.status = 202, .body = write_fields(tests->last(id)), .audit_detail = model->name};
    });
}

/// With `after`, it waits a while for more than that many reviews to have ended.
Result<ApiReply> await_reviewer_test(Relay& relay, const SharedTests& tests, const ApiRequest& request) {
    using namespace std::chrono_literals;
    const auto after = request.number("after", -1);
    if (!after) return propagate(after);
    for (const auto deadline = std::chrono::steady_clock::now() + 20s;;) {
        const ReviewerTest test = tests->last(request.parameter("id"));
        const bool has_news =
            test.state != ReviewerTest::State::running || std::cmp_not_equal(test.score.reviews(), *after);
        if (has_news || std::chrono::steady_clock::now() >= deadline || request.is_abandoned() ||
            !sleep_for(100ms, relay.services().jobs.closing()))
            return ApiReply{200, write_fields(test)};
    }
}

}  // namespace

ApiRoutes reviewer_test_routes(Relay& relay) {
    const auto tests = std::make_shared<eval::ReviewerTests>();
    const auto stop = [tests](const ApiRequest& request) {
        tests->stop(request.parameter("id"));
        return ApiReply{200, write_fields(tests->last(request.parameter("id")))};
    };
    const std::string route = "/api/profiles/:id/reviewer-test";
    return {
        {"POST", route, OpenTo::relay_owner, std::bind_front(start_reviewer_test, std::ref(relay), tests),
         "test_reviewer"},
        {"GET", route, OpenTo::relay_owner, std::bind_front(await_reviewer_test, std::ref(relay), tests)},
        {"DELETE", route, OpenTo::relay_owner, stop},
    };
}

}  // namespace stemma
