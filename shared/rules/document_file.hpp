#pragma once

#include "session/state.hpp"

// When a document's text goes to its file.
namespace stemma {

/// Why a document's changes are kept from its file. What is saved to the file is still taken in.
enum class Withheld {
    no,
    private_session,     ///< Others can read the project's folder.
    handed_off_feature,  ///< The record beside the file vouches for the text that is in it.
    plan,                ///< An agent's plan reaches the project only through a handoff.
    example,             ///< So do the documents that come with an example.
};
[[nodiscard]] Withheld why_withheld(const SessionState& state, const Document& document);

/// The version that the file has yet to be given, or nothing: the head or, if that is withheld, only the one that a
/// person has just said Yes to.
[[nodiscard]] VersionId version_to_write(const SessionState& state, const Document& document);

/// Whether the session is private, and the document may have a file that Stemma made.
[[nodiscard]] bool may_have_file_to_remove(const SessionState& state, const Document& document);

/// Whether the head has the text that the file held when writing was paused, alone or merged.
[[nodiscard]] bool has_taken_held_text(const Document& document);

}  // namespace stemma
