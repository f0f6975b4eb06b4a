#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/time.hpp"
#include "handoff/preview.hpp"
#include "session/state.hpp"

// What a handoff carries, and the forms in which its targets take it.
namespace stemma {

struct Package {
    Handoff handoff;
    std::string source_path;  ///< The session's document.
    std::string text;         ///< The stored version that was reviewed, not the file.
    std::string sha256;       ///< Of `text`.
    Timestamp created_at = 0;
    PictureBytes pictures;  ///< The pasted ones that `text` shows. They go beside it.
    std::string origins;    ///< The record's section on how `text` came to be.

    /// Where a coding agent finds `text`: the copy in the target's folder or, without one, the document.
    [[nodiscard]] std::string reviewed_path() const;
    [[nodiscard]] std::string path_of(std::string_view name) const;
};

/// `sha256` is the delivery's, which a handoff has only once it has ended.
[[nodiscard]] Package package_of(const SessionState& state, const HandoffAttempt& attempt, const EventReader& log);

inline constexpr std::string_view copy_name = "brainstorm.md";
inline constexpr std::string_view record_name = "handoff.md";
inline constexpr std::string_view meta_name = ".meta.json";
/// A record's first line, by which a later handoff knows that it may replace the file.
inline constexpr std::string_view record_mark = "<!-- Written by Stemma. The next handoff replaces this file. -->\n";

/// The essentials are for a target that takes only so many characters.
enum class RecordDetail { all, essentials };

// discussion.cpp

/// The sign-offs and the comments, each as a section if there are any.
[[nodiscard]] std::string discussion_sections(const Discussion& discussion, RecordDetail detail);

// record.cpp

/// The references whose code changed between the review, or the document's last commit, and the Yes.
[[nodiscard]] std::vector<std::string> changed_references(const Handoff& handoff);
/// The issue, the hash, the review, what people said and the decisions, in markdown.
[[nodiscard]] std::string record_of(const Package& package);
/// The record, then the reviewed text.
[[nodiscard]] std::string message_of(const Package& package);
/// The same if it fits. If not, without the origins; then the record alone, which names the text; then without
/// warnings, notes and the comments' words.
[[nodiscard]] Result<std::string> message_within(const Package& package, std::size_t max_characters);

// layouts.cpp

/// The files of the target's folder, the one most worth reading first. None for a target that calls out.
[[nodiscard]] std::vector<TextFile> files_of(const Package& package);

// kickoff.cpp

/// What starts a coding agent on the handoff. It holds paths, and nothing that a person or a model wrote.
[[nodiscard]] std::string agent_prompt(const Package& package);
/// `agent` with the prompt as its one argument, for a POSIX shell.
[[nodiscard]] std::string agent_command(const Package& package, std::string_view agent);

// download.cpp

/// One file to take to another machine: the folder as a tar archive that unpacks at a project's root, or the message.
[[nodiscard]] TextFile download_of(const Package& package);

}  // namespace stemma
