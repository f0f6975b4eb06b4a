#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "base/json_scanner.hpp"
#include "import/json_view.hpp"

namespace stemma {

/// Cuts a stream of JSON into items: the elements of an outermost array, or outermost objects. It holds one item at a
/// time, and one that is damaged does not spoil the next.
class JsonSplitter {
public:
    /// The item lasts only for the call.
    using Receiver = std::function<void(const Result<JsonView>&)>;

    JsonSplitter(std::size_t max_item_bytes, std::size_t max_depth, Receiver receive)
        : max_item_bytes_(max_item_bytes), max_depth_(max_depth), receive_(std::move(receive)) {}

    /// `text` may end anywhere. Fails at what can start no item.
    [[nodiscard]] Result<> feed(std::string_view text);
    /// Fails if the stream was cut short.
    [[nodiscard]] Result<> finish() const;

private:
    /// Takes the start of `text` for as far as the present item goes.
    void continue_item(std::string_view& text);
    [[nodiscard]] Result<JsonView> checked_item();

    std::size_t max_item_bytes_;
    std::size_t max_depth_;
    Receiver receive_;
    std::string item_;
    std::size_t item_bytes_ = 0;  ///< Also those past the limit, which are not kept.
    JsonScanner scanner_;
    bool in_array_ = false;
    bool in_item_ = false;
};

}  // namespace stemma
