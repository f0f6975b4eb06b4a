#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "session/card.hpp"
#include "session/decision.hpp"
#include "session/document_path.hpp"
#include "text/passage.hpp"
#include "text/replacement.hpp"

// The cases on which a model is scored. docs/eval.md describes their folders.
namespace stemma::eval {

/// Where a case's design stands in its repository. It has no file there.
inline constexpr std::string_view design_path = "docs/design.md";

struct Fault {
    std::string kind;
    Replacement change;  ///< Plants it in the sound design.
    std::string truth;   ///< A finding that is about it.
    std::string about;   ///< A pattern for its subject.
    std::string says;    ///< A pattern for what is wrong with that.

    void fields(this auto& self, auto& field) {
        field("kind", self.kind, required);
        self.change.fields(field);
        field("truth", self.truth, required);
        field("about", self.about, required);
        field("says", self.says, required);
    }
};

struct EditCase {
    std::string request;
    std::string selection;
    std::string section;
    std::vector<std::string> locked;
    std::string expect;  ///< A pattern that the changed part matches once the request is met.
    Passage bounds;      ///< Of the selection or the section.

    [[nodiscard]] std::string kind() const {
        if (!locked.empty()) return "lock";
        return selection.empty() ? "section" : "selection";
    }
    void fields(this auto& self, auto& field) {
        field("request", self.request, required);
        field("selection", self.selection);
        field("section", self.section);
        field("locked", self.locked);
        field("expect", self.expect, required);
    }
};

struct CaseDecision {
    DecisionKind kind = DecisionKind::chosen;
    std::string text;

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("text", self.text, required);
    }
};

struct CaseCard {
    std::string title;
    std::string text;
    CardMarks marks;

    void fields(this auto& self, auto& field) {
        field("title", self.title, required);
        field("text", self.text, required);
        self.marks.fields(field);
    }
};

/// One that comes before the design, which is then a chapter too.
struct CaseChapter {
    std::string title;
    std::string text;

    void fields(this auto& self, auto& field) {
        field("title", self.title, required);
        field("text", self.text, required);
    }
};

/// Contents by relative path.
using Files = std::map<std::string, std::string>;

struct Case {
    std::string name;
    std::string design;
    Files repository;
    std::string playbook = "design";
    DocType type = DocType::design;
    std::vector<CaseDecision> decisions;
    std::vector<CaseCard> cards;
    std::vector<CaseChapter> chapters;
    std::vector<Fault> faults;
    std::vector<EditCase> edits;

    [[nodiscard]] std::string design_with(const Fault& fault) const;

    void fields(this auto& self, auto& field) {
        field("playbook", self.playbook);
        field("type", self.type);
        field("decisions", self.decisions);
        field("cards", self.cards);
        field("chapters", self.chapters);
        field("faults", self.faults);
        field("edits", self.edits);
    }
};
using Cases = std::vector<Case>;

[[nodiscard]] Cases built_in_cases();

/// A folder of cases, or the folder of one. The error names the file, and what is wrong in it.
[[nodiscard]] Result<Cases> read_cases(const std::filesystem::path& folder);

/// Every sound design, with the first fault of the first case, the second of the next, and so on. No edits, and no
/// stories unless there is nothing else.
[[nodiscard]] Cases short_form(Cases cases);

}  // namespace stemma::eval
