#include "api/api.hpp"
#include "team/audit_csv.hpp"

namespace stemma {
namespace {

constexpr std::int64_t max_audit_page = 1000;

Result<ApiReply> read_audit(TeamStore& store, const ApiRequest& request) {
    const auto before = request.number("before", 0);
    const auto limit = request.number("limit", 100);
    if (!before || !limit) return propagate(before ? limit : before);
    return ApiReply{200, write_fields(store.audit({request.caller.name, request.parameter("id"), *before,
                                                   std::min(*limit, max_audit_page)}))};
}

Result<ApiReply> export_audit(TeamStore& store, const ApiRequest& request) {
    AuditFilter filter{request.caller.name, request.parameter("id"), 0, max_audit_page};
    // The first page is read at once, so that the file ends with this moment.
    return ApiReply{.download = {{R"(attachment; filename="stemma-audit.csv")", "text/csv; charset=utf-8"}},
                    .stream = [&store, filter, page = store.audit(filter)](const TextSink& write) mutable {
                        if (!write(audit_csv_header())) return false;
                        for (; !page.empty(); page = store.audit(filter)) {
                            if (!write(audit_csv_rows(page))) return false;
                            filter.before = page.back().id;
                        }
                        return true;
                    }};
}

}  // namespace

ApiRoutes audit_routes(Team& team) {
    const auto read = std::bind_front(read_audit, std::ref(team.store));
    const auto write_out = std::bind_front(export_audit, std::ref(team.store));
    return {
        {"GET", "/api/audit", OpenTo::relay_owner, read},
        {"GET", "/api/audit/export", OpenTo::relay_owner, write_out, "export_audit"},
        {"GET", "/api/profiles/:id/audit", OpenTo::project_owners, read},
        {"GET", "/api/profiles/:id/audit/export", OpenTo::project_owners, write_out, "export_audit"},
    };
}

}  // namespace stemma
