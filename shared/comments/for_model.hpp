#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "session/state.hpp"

// Comments on their way to a model, and what its edit did for them.
namespace stemma {

/// Whether a model is told who said what.
enum class Names { withheld, told };

/// A person's name, such that it can neither open nor close a tag of a prompt.
[[nodiscard]] std::string name_for_model(std::string_view name);

/// A line of JSON for each thread, with its passage as `version` has it. Nothing in them can close a tag. With
/// `max_bytes`, long texts are shortened, and the threads that do not fit are only counted.
[[nodiscard]] std::string describe_comments(const Artifact& artifact, std::span<const Comment* const> comments,
                                            const Version& version, const EventReader& log, Names names,
                                            std::size_t max_bytes = std::string::npos);

/// The comments that a task was sent, as they stand in the version that it edits.
class CommentBatch {
public:
    CommentBatch(const SessionState& state, const Task& task, const Version& base, const EventReader& log);

    /// Lets an edit drop the commented sentences. A comment speaks for a whole section only if it is on its heading.
    void widen(EditScope& scope) const;
    /// One for each comment whose passage `edited` has changed.
    [[nodiscard]] EventPayloads answers(const VersionText& edited) const;

private:
    const EventReader& log_;
    std::vector<const Comment*> comments_;
    std::vector<AnchorPlace> places_;
    Content base_;
};

}  // namespace stemma
