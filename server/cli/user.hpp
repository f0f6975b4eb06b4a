#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/serve_flags.hpp"

namespace stemma {

struct UserFlags {
    enum class Verb { list, invite, reset, grant, revoke, budget, sign_out, remove };

    Verb verb = Verb::list;
    ServeFlags relay;  ///< Its `folder` is the project; by default, the one served last.
    std::string name;
    std::string role = "editor";
    std::optional<std::uint64_t> tokens_per_day;
};

/// Acts as the relay's owner, through the running relay if there is one. Throws, with a message for a person, if it
/// cannot.
void run_user_command(const UserFlags& flags);

}  // namespace stemma
