#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "memory/standing_decision.hpp"
#include "references/reference.hpp"

// From a file or a symbol to the texts that name it.
namespace stemma {

struct CodeMention {
    std::string text;  ///< The reference, as it is written.
    std::size_t line = 0;
    std::string sentence;

    void fields(this auto& self, auto& field) {
        field("text", self.text);
        field("line", self.line);
        field("sentence", self.sentence);
    }
};

/// A session's document, or else a file of the project.
struct MentioningDesign {
    std::string title;
    std::string path;
    SessionId session_id;
    ArtifactId artifact_id;
    std::size_t count = 0;
    std::vector<CodeMention> mentions;  ///< The first few.

    void fields(this auto& self, auto& field) {
        field("title", self.title);
        field("path", self.path);
        field("session_id", self.session_id);
        field("artifact_id", self.artifact_id);
        field("count", self.count);
        field("mentions", self.mentions);
    }
};

struct CodeMentions {
    std::string name;
    std::vector<MentioningDesign> designs;  ///< The newest session first, and then the files.
    StandingDecisions decisions;
    bool is_cut = false;  ///< There are more than these.

    void fields(this auto& self, auto& field) {
        field("name", self.name);
        field("designs", self.designs, required);
        field("decisions", self.decisions);
        field("more", self.is_cut);
    }
};

/// What a person asks about: `src/a.py`, `src/`, `a.py:10`, `book()` or `Client.send`. A bare word may be any of them.
class CodeName {
public:
    [[nodiscard]] static Result<CodeName> read(std::string_view asked);

    /// As it was asked.
    [[nodiscard]] const std::string& text() const { return text_; }

    /// The references to it in a document at `path`, as `find_references` finds them.
    [[nodiscard]] std::vector<CodeMention> mentions_in(std::string_view markdown, std::string_view path) const;
    /// A decision is plain text, so there a name that can only be code needs no backticks.
    [[nodiscard]] bool is_in_decision(std::string_view text) const;

private:
    [[nodiscard]] bool is_path_in(const Reference& reference, std::string_view document_path) const;
    [[nodiscard]] bool is_symbol_in(const Reference& reference) const;

    std::string text_;
    std::string path_;
    std::string owner_;
    std::string symbol_;
};

}  // namespace stemma
