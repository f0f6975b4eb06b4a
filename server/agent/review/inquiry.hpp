#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "agent/review/canon.hpp"
#include "agent/review/means.hpp"

namespace stemma {

/// How much a request holds besides the document.
struct Room {
    std::size_t code_bytes = 0;
    bool has_tools = false;
};
/// Each is tried when the model's context has refused the one before, so the evidence shrinks before the document does.
inline constexpr std::array<Room, 4> shrinking_rooms{{{48'000, true}, {12'000, true}, {3'000, false}, {0, false}}};

/// The calls of one review, and what the model has read in them.
class Inquiry {
public:
    /// With a `story`, which outlives it, the tools read that, and the ids of its texts stand for files.
    explicit Inquiry(const ReviewMeans& means, const Canon* story = nullptr);

    /// Whether there is something to read, and the model has not shown that it cannot use tools.
    [[nodiscard]] bool offers_tools() const { return !tools_.empty(); }

    /// The model's last words. One that cannot call tools, or does not stop, is asked again without them. A call
    /// without tools is given what earlier ones read. `shown` are the files that the request quotes.
    [[nodiscard]] Result<std::string> ask(const CompletionRequest& request, std::span<const std::string> shown,
                                          bool with_tools);

    /// Of the last call: what the model wrote, even if the call failed.
    [[nodiscard]] const std::string& so_far() const { return so_far_; }
    /// Whether a shorter request may succeed where the last one failed.
    [[nodiscard]] bool was_too_long() const { return was_too_long_; }
    /// Those that it read, or that a request which it answered quoted.
    [[nodiscard]] std::vector<std::string> files() const { return {files_.begin(), files_.end()}; }

private:
    class ToolRounds;

    [[nodiscard]] Result<std::string> complete(CompletionRequest request);
    void report(ReviewProgress::Step step, const std::string& subject = {}) const;

    const ReviewMeans& means_;
    const Canon* story_;
    std::vector<ToolSpec> tools_;
    std::string readings_;
    std::vector<std::string> shown_;
    std::set<std::string> files_;
    std::string so_far_;
    bool was_too_long_ = false;
};

}  // namespace stemma
