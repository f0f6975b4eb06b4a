#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "agent/review/means.hpp"

// The code that a reviewer is handed, so that one without tools can judge too.
namespace stemma {

struct Excerpt {
    std::string_view section;  ///< The tag that it goes under.
    std::string reference;     ///< The one that it is there for, if any.
    std::vector<std::string> paths;
    std::string text;
};

/// The most telling first: the cited definitions and lines; their callers; definitions that are named like what the
/// document means to add; the start of each cited file; and the passages that best match `text`.
[[nodiscard]] std::vector<Excerpt> gather_excerpts(std::span<const ResolvedReference> references, std::string_view text,
                                                   const ReviewMeans& means);

struct ShownCode {
    std::string text;  ///< Sections of a prompt.
    std::vector<std::string> paths;
    std::size_t left_out = 0;  ///< How many excerpts were cut short or did not fit.
};

/// As many as fit in about `max_bytes`, in their order. None takes more than a share, unless there is room for all.
[[nodiscard]] ShownCode fit_excerpts(std::span<const Excerpt> excerpts, std::size_t max_bytes);

}  // namespace stemma
