#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "text/model_json.hpp"

namespace stemma {

/// A request as JSON text. Its messages are written one at a time, since a conversation would take several times
/// its bytes as one `Json`.
class RequestBody {
public:
    /// `list` is the key of the messages.
    explicit RequestBody(std::string_view list) : text_('{' + dump_json(list) + ":[") {}

    void add(const Json& message) { text_.append(size_++ == 0 ? "" : ",").append(dump_in_schema_order(message)); }
    /// How many messages it has.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// `rest` is an object with the request's other members, of which there must be some.
    [[nodiscard]] std::string finish(const Json& rest) && {
        return std::move(text_.append("],").append(dump_in_schema_order(rest), 1));
    }

private:
    std::string text_;
    std::size_t size_ = 0;
};

}  // namespace stemma
