#include "agent/turns/reply_writer.hpp"

#include <utility>

namespace stemma {

std::size_t ReplyWriter::reserve_part() {
    settled_count_ = ++part_count_;
    open_part_.reset();
    return part_count_ - 1;
}

void ReplyWriter::write(Delta::Kind kind, std::string_view text) {
    if (text.empty()) return;
    if (open_part_ != kind) {
        ++part_count_;
        open_part_ = kind;
        open_length_ = 0;
    }
    const Delta delta{message_id_, kind, part_count_ - 1, open_length_, std::string(text)};
    open_length_ += text.size();
    session_.change([&](AgentLog& log) { log.stream(delta); });
}

void ReplyWriter::show_so_far(std::string_view text) {
    if (open_part_ && text.size() < open_length_) discard_text();
    write(Delta::Kind::text, text.substr(open_part_ ? open_length_ : 0));
}

void ReplyWriter::discard_text() {
    if (std::exchange(part_count_, settled_count_) == settled_count_) return;
    open_part_.reset();
    session_.change([&](AgentLog& log) { log.stream(Delta{message_id_, Delta::Kind::rewind, part_count_}); });
}

}  // namespace stemma
