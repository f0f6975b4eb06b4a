#pragma once

#include <stop_token>
#include <string>
#include <string_view>

#include "agent/model_call_context.hpp"

namespace stemma {

/// What every kind of turn works with. Each fills in what it knows of its reply, also when it fails.
struct TurnJob {
    AgentSession& session;
    const Turn& turn;
    const ModelCallContext& model;
    const std::stop_token& stop;
    ReplyEnded& reply;
};

/// The model answers in the conversation, using tools.
[[nodiscard]] Result<> run_chat_turn(const TurnJob& job);

/// The model writes the document in one call, which needs no tools.
[[nodiscard]] Result<> run_document_turn(const TurnJob& job);

/// The model writes a new chapter, likewise.
[[nodiscard]] Result<> run_chapter_turn(const TurnJob& job);

/// Has the model sum up the latest few of the first `count` chapters that lack a summary. A failure ends only that.
void summarise_chapters(const TurnJob& job, std::size_t count);

/// Makes room for a turn whose call did not fit: has the model summarise more of the conversation, and logs that.
/// False if what could be summarised is too little to help.
[[nodiscard]] Result<bool> summarise_more(const TurnJob& job);

// A design should name the files that it touches. The transcript that it is written from holds no tool's result.

/// The end of the prompt for a document. Empty unless the session is about code, and has read some.
[[nodiscard]] std::string remind_of_files(const TurnJob& job);

/// A weak model ignores that reminder. It is then asked apart, and can choose only among files that it has seen.
/// Returns a section to follow `markdown`, or nothing if that names one of them already or the answer is of no use.
[[nodiscard]] std::string ask_for_files(const TurnJob& job, std::string_view markdown);

}  // namespace stemma
