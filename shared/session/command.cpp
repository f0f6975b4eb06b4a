#include "session/command.hpp"

#include <fmt/format.h>

#include "base/one_of_members.hpp"
#include "base/tagged.hpp"
#include "text/plain.hpp"

namespace stemma {

template class OneOf<AnyCommandPayload>;

namespace {

struct CommandEnvelope {
    CommandId id;
    std::string type;
    int format = format_version;

    void fields(this auto& self, auto& field) {
        field("id", self.id, required);
        field("type", self.type, required);
        field("format", self.format);
    }
};

}  // namespace

CommandTraits traits_of(const CommandPayload& request) {
    return std::visit(
        []<typename T>(const T&) {
            if constexpr (T::comes_from_outside) return T::traits;
            return CommandTraits{Offline::refused, Restored::no};
        },
        request);
}

Json command_to_json(const Command& command) {
    Json json;
    const auto write = [&]<typename T>(const T& request) -> std::string_view {
        if constexpr (T::comes_from_outside) {
            detail::FieldWriter::write(json, request);
            return T::type;
        } else {
            return {};
        }
    };
    if (const std::string_view type = std::visit(write, command.request); !type.empty())
        json.update(write_fields(CommandEnvelope{command.id, std::string(type)}));
    return json;
}

std::vector<std::string_view> command_types() {
    std::vector<std::string_view> types;
    const auto add = [&]<typename T>(std::type_identity<T>) {
        if constexpr (T::comes_from_outside) types.push_back(T::type);
    };
    [&]<typename... All>(std::type_identity<std::variant<All...>>) {
        (add(std::type_identity<All>()), ...);
    }(std::type_identity<AnyCommandPayload>());
    return types;
}

Result<Command> command_from_json(const Json& json) {
    const auto envelope = read_fields<CommandEnvelope>(json);
    if (!envelope) return propagate(envelope);
    if (envelope->format > format_version) {
        return with_status(HttpStatus::bad_request,
                           {ErrorCode::update_needed, "This command is of a later format. Update Stemma's server."});
    }
    if (!is_uuid(envelope->id)) return refuse(ErrorCode::invalid_field, "`id` must be a UUID.");
    auto request = read_tagged<CommandPayload>(envelope->type, json);
    if (!request) {
        return refuse(ErrorCode::unknown_command,
                      fmt::format("There is no command `{}`. docs/api.md lists them.", excerpt(envelope->type, 60)));
    }
    if (!*request) return propagate(*request);
    return Command{envelope->id, std::move(**request)};
}

}  // namespace stemma
