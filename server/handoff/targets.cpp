#include "handoff/targets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/names.hpp"
#include "net/http_client.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// The end of a sentence, or null.
const char* why_unusable(const TargetConfig& target, const HandoffTargets& earlier) {
    constexpr std::uint32_t one_day = 86'400;
    if (target.name.empty() || target.name != one_line(target.name))
        return "needs a `name` on one line, without spare spaces.";
    if (earlier.find(target.name)) return "has a name that is taken.";
    if (target.url.empty() == target.command.empty()) return "needs either a `url` or a `command`.";
    if (target.timeout_seconds == 0 || target.timeout_seconds > one_day)
        return "needs a `timeout_seconds` from 1 to 86400.";
    if (target.kind() == TargetKind::http) {
        return parse_base_url(target.url) ? nullptr
                                          : "needs a `url` like http://127.0.0.1:8420, without a password or query.";
    }
    const bool names_program = !is_blank(target.command.front()) && !target.command.front().contains('{');
    return names_program ? nullptr : "must start its `command` with a program, which can hold no placeholder.";
}

}  // namespace

Result<> check_targets(const std::vector<TargetConfig>& targets) {
    HandoffTargets earlier;
    for (const TargetConfig& target : targets) {
        if (const char* problem = why_unusable(target, earlier))
            return refuse(ErrorCode::invalid_config, fmt::format("The target `{}` {}", target.name, problem));
        earlier.configured.push_back(target);
    }
    return {};
}

std::vector<TargetInfo> HandoffTargets::list() const {
    std::vector<TargetInfo> targets;
    for (const TargetKind kind : {TargetKind::feature, TargetKind::spec_kit, TargetKind::openspec}) {
        targets.push_back({std::string(name_of(kind)), kind});
    }
    for (const TargetConfig& target : configured) targets.push_back({target.name, target.kind()});
    return targets;
}

Result<TargetInfo> HandoffTargets::find(std::string_view name) const {
    for (const TargetInfo& target : list()) {
        if (ascii_lower(target.name) == ascii_lower(trim(name))) return target;
    }
    return refuse(ErrorCode::unknown_target,
                  fmt::format("There is no target `{}`. Choose one of {}, or add it to the relay's config file.",
                              excerpt(name, 60), comma_list(list(), &TargetInfo::name)));
}

const TargetConfig& HandoffTargets::config_of(const TargetInfo& target) const {
    return *std::ranges::find(configured, target.name, &TargetConfig::name);
}

}  // namespace stemma
