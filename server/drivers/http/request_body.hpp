#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "drivers/driver.hpp"

namespace stemma {

/// A request as JSON text. Its messages are written one at a time, since a conversation would take several times
/// its bytes as one `Json`.
class RequestBody {
public:
    /// `list` is the key of the messages, which will be made from `history`.
    RequestBody(std::string_view list, std::span<const ChatMessage> history);

    void add(const Json& message);
    /// How many messages it has.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// `rest` is an object with the request's other members, of which there must be some.
    [[nodiscard]] std::string finish(const Json& rest) &&;

private:
    std::string text_;
    std::size_t size_ = 0;
};

}  // namespace stemma
