#include "net/framing.hpp"

#include <utility>

#include "text/plain.hpp"

namespace stemma {

std::vector<std::string> LineSplitter::add(std::string_view chunk) {
    std::vector<std::string> lines;
    for (const char c : chunk) {
        const bool completes_crlf = std::exchange(after_carriage_return_, c == '\r') && c == '\n';
        if (c != '\r' && c != '\n') {
            unfinished_ += c;
        } else if (!completes_crlf) {
            lines.push_back(std::exchange(unfinished_, {}));
        }
    }
    return lines;
}

std::vector<std::string> EventSplitter::add(std::string_view chunk) {
    std::vector<std::string> events;
    for (std::string_view line : lines_.add(chunk)) {
        skip_prefix(line, {"\uFEFF"});
        if (line.empty() && data_) {
            events.push_back(*std::exchange(data_, std::nullopt));
        } else if (skip_prefix(line, {"data:"})) {
            skip_prefix(line, {" "});
            (data_ ? data_->append("\n") : data_.emplace()).append(line);
        }
    }
    return events;
}

}  // namespace stemma
