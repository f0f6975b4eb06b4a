#pragma once

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "workspace/project_files.hpp"

namespace stemma {

/// A page's last lines say how to go on, and need room too.
inline constexpr std::size_t page_body_bytes = ProjectFiles::max_page_bytes - 400;

/// Deals lines into pages, and keeps one of them.
class Pager {
public:
    /// `kept_free` bytes of each page are left for the caller.
    explicit Pager(std::size_t page, std::size_t kept_free = 0)
        : wanted_(std::max<std::size_t>(page, 1)), room_(page_body_bytes - kept_free) {}

    /// False once the wanted page is complete.
    bool add(const std::string& line) {
        if (bytes_ + line.size() >= room_) {
            ++page_;
            bytes_ = 0;
        }
        bytes_ += line.size() + 1;
        if (page_ == wanted_) text_.append(line).push_back('\n');
        return page_ <= wanted_;
    }

    /// `things` names what the lines are.
    [[nodiscard]] std::string text(std::string_view things) const {
        if (bytes_ == 0) return fmt::format("[No {}. Ignored and secret files are never shown.]\n", things);
        if (page_ < wanted_) return fmt::format("[There is no page {}. The last page is {}.]\n", wanted_, page_);
        if (page_ == wanted_) return text_;
        return text_ + fmt::format("[More {} follow. Repeat the call with page={}, or narrow the path or glob.]\n",
                                   things, page_);
    }

private:
    std::size_t wanted_;
    std::size_t room_;
    std::size_t page_ = 1;
    std::size_t bytes_ = 0;  ///< On the page that is being dealt.
    std::string text_;
};

}  // namespace stemma
