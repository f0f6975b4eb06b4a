#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "text/model_json.hpp"
#include "tools/tools.hpp"

// A tool's `arguments` make both the schema that a model is given and the parser of its calls.
namespace stemma {

template <typename T>
Json argument_schema() {
    if constexpr (detail::is_a<T, std::optional>) {
        return argument_schema<typename T::value_type>();
    } else if constexpr (detail::is_a<T, std::vector>) {
        return {{"type", "array"}, {"items", argument_schema<typename T::value_type>()}};
    } else if constexpr (Named<T>) {
        return {{"type", "string"}, {"enum", names_of(T{})}};
    } else if constexpr (std::same_as<T, std::string>) {
        return {{"type", "string"}};
    } else if constexpr (std::integral<T>) {
        return {{"type", std::same_as<T, bool> ? "boolean" : "integer"}};
    } else {
        Json schema{{"type", "object"}};
        std::map<Argument, std::vector<const char*>> names;
        auto add = [&]<typename Value>(const char* name, const Value&, Argument need, const char* about = nullptr) {
            schema["properties"][name] = argument_schema<Value>();
            if (about != nullptr) schema["properties"][name]["description"] = about;
            schema[property_order_key].push_back(name);
            names[need].push_back(name);
        };
        T().arguments(add);
        for (const Argument need : {Argument::required, Argument::defaulted}) {
            for (const char* name : names[need]) schema["required"].push_back(name);
        }
        return schema;
    }
}

template <typename Tool>
Result<Tool> parse_arguments(const Json& input) {
    if constexpr (requires { Tool::parse(input); }) {
        return Tool::parse(input);
    } else {
        std::string problem;
        detail::FieldReader field(input, problem);
        auto read = [&](const char* name, auto& value, Argument need, const char* /*about*/ = nullptr) {
            field(name, value, need == Argument::required ? required : Need::optional);
        };
        Tool tool;
        tool.arguments(read);
        if (!problem.empty()) return refuse(ErrorCode::invalid_field, std::move(problem));
        return tool;
    }
}

}  // namespace stemma
