#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/command.hpp"
#include "session/question.hpp"
#include "tools/history_view.hpp"
#include "tools/tool_info.hpp"

namespace stemma {

// All that a model can do. It cannot run a command, skip a review or make a feature, as it has no tool for that.
//
// A tool's `arguments` make both the schema that a model is given and the parser of its calls. What it does is its
// `run_tool` in the relay's agent/tools, without which the relay does not link.

enum class Argument {
    optional,
    required,
    defaulted,  ///< The schema asks for it, after the required ones, but a call without it gets the default.
};

struct ReadFileTool {
    static constexpr ToolInfo info{.name = "read_file",
                                   .description =
                                       "Read a text file of the project, with line numbers. A long file comes in "
                                       "pages; the last line says how to go on.",
                                   .effect = ToolEffect::none,
                                   .label = {.detail = "path"}};
    std::string path;
    std::size_t first_line = 0;
    std::size_t line_count = 0;

    void arguments(auto& argument) {
        argument("path", path, Argument::required, "Relative to the project's root.");
        argument("first_line", first_line, Argument::optional, "From 1.");
        argument("line_count", line_count, Argument::optional);
    }
};

struct ListFilesTool {
    static constexpr ToolInfo info{
        .name = "list_files",
        .description = "List the project's files, the shallowest first. Ignored files and secrets are left out.",
        .effect = ToolEffect::none,
        .label = {.detail = "path"}};
    std::string path;
    std::string glob;
    std::size_t page = 0;

    void arguments(auto& argument) {
        argument("path", path, Argument::optional, "A folder. By default, the session's focus.");
        argument("glob", glob, Argument::optional, "Such as *.py or src/**/*.ts.");
        argument("page", page, Argument::optional);
    }
};

struct SearchFilesTool {
    static constexpr ToolInfo info{
        .name = "search_files",
        .description = "Find the lines of the project's files that match a regular expression.",
        .effect = ToolEffect::none,
        .label = {.detail = "pattern"}};
    std::string pattern;
    std::string path;
    std::string glob;
    std::size_t page = 0;

    void arguments(auto& argument) {
        argument("pattern", pattern, Argument::required, "RE2 syntax. Start with (?i) to ignore case.");
        argument("path", path, Argument::optional, "A folder or a file. By default, the session's focus.");
        argument("glob", glob, Argument::optional, "Such as *.py or src/**/*.ts.");
        argument("page", page, Argument::optional);
    }
};

struct GitHistoryTool {
    static constexpr ToolInfo info{.name = "git_history",
                                   .description =
                                       "Learn when and why something changed: the commits of a path, what one commit "
                                       "changed, or which commit wrote each line of a file.",
                                   .effect = ToolEffect::none,
                                   .label = {.detail = "path"}};
    std::optional<HistoryView> show;
    std::string path;
    std::string commit;
    std::size_t first_line = 0;
    std::size_t page = 0;

    void arguments(auto& argument) {
        argument("show", show, Argument::optional);
        argument("path", path, Argument::optional, "A file or a folder. By default, the session's focus.");
        argument("commit", commit, Argument::optional, "An id from the log. By default, the newest.");
        argument("first_line", first_line, Argument::optional, "For blame.");
        argument("page", page, Argument::optional);
    }
};

struct OracleConsultTool {
    static constexpr ToolInfo info{
        .name = "oracle_consult",
        .description =
            "Get a second opinion from a separate model, which sees only the problem and the files that you name.",
        .effect = ToolEffect::none,
        .label = {.detail = "problem"}};
    std::string problem;
    std::vector<std::string> files;

    void arguments(auto& argument) {
        argument("problem", problem, Argument::required, "The question, with all the background that it needs.");
        argument("files", files, Argument::optional, "Paths or globs.");
    }
};

struct AskQuestionTool : Question {
    static constexpr ToolInfo info{.name = tool_name,
                                   .description =
                                       "Ask the person one question, with options shown as buttons. This ends your "
                                       "turn. They can always answer in their own words, so add no option for that.",
                                   .effect = ToolEffect::conversation,
                                   .label = {.detail = "question"}};
    struct DescribedOption : Option {
        void arguments(auto& argument) {
            argument("label", label, Argument::required, "A few words. Sent as the person's answer.");
            argument("description", description, Argument::optional, "One sentence on what follows from it.");
        }
    };

    void arguments(auto& argument) {
        std::vector<DescribedOption> described;
        argument("question", question, Argument::required);
        argument("options", described, Argument::optional, "Two to five answers, the recommended one first.");
    }
    /// The browser reads stored questions in the same way, which also takes a bare string for an option.
    [[nodiscard]] static Result<AskQuestionTool> parse(const Json& input) {
        return read_question(input).transform([](Question read) { return AskQuestionTool{std::move(read)}; });
    }
};

struct SetPhaseTool {
    static constexpr ToolInfo info{.name = "set_phase",
                                   .description = "Show the person which phase the work is in.",
                                   .effect = ToolEffect::conversation,
                                   .label = {.detail = "phase"}};
    Phase phase = Phase::understand;

    void arguments(auto& argument) { argument("phase", phase, Argument::required); }
};

struct SearchDecisionsTool {
    static constexpr ToolInfo info{.name = "search_decisions",
                                   .description = "Search what the project's earlier sessions and ADRs decided.",
                                   .effect = ToolEffect::none,
                                   .label = {.detail = "query"}};
    std::string query;

    void arguments(auto& argument) { argument("query", query, Argument::optional, "A few words."); }
};

struct RecordDecisionTool {
    static constexpr ToolInfo info{.name = "record_decision",
                                   .description =
                                       "Add one point to the list of what is settled. The person can edit the list, "
                                       "and the document is checked against it.",
                                   .effect = ToolEffect::conversation};
    DecisionKind kind = DecisionKind::chosen;
    std::string text;

    void arguments(auto& argument) {
        argument("kind", kind, Argument::defaulted,
                 "Use assumed for what you take for granted and the person has not confirmed.");
        argument("text", text, Argument::required,
                 "One sentence that makes sense without the chat, in the person's language.");
    }
};

struct WriteFileTool {
    static constexpr ToolInfo info{.name = "write_file",
                                   .description =
                                       "Save a markdown document in the project's document folder, or replace the "
                                       "whole text of one of this session's. Nothing else can be written.",
                                   .effect = ToolEffect::whole_document,
                                   .label = {.english = "New draft", .chinese = "新草稿", .detail = "path"}};
    std::string path;
    std::string content;

    void arguments(auto& argument) {
        argument("path", path, Argument::required, "Relative to the project's root, ending in .md.");
        argument("content", content, Argument::required, "The whole document, starting with a # title.");
    }
};

struct EditSectionTool {
    static constexpr ToolInfo info{
        .name = "edit_section",
        .description =
            "Replace what stands under one heading of this session's document, subsections included. The rest stays "
            "untouched.",
        .effect = ToolEffect::part_of_document,
        .label = {.english = "Change to “{0}”", .chinese = "修改“{0}”", .argument = "heading", .detail = "path"}};
    std::string path;
    std::string heading;
    std::string content;

    void arguments(auto& argument) {
        argument("path", path, Argument::required);
        argument("heading", heading, Argument::required, "The heading's text.");
        argument("content", content, Argument::required,
                 "The section's new text. Start with a heading only to rename it.");
    }
};

struct EditFileTool {
    static constexpr ToolInfo info{
        .name = "edit_file",
        .description =
            "Replace one exact passage of this session's document. The best way to make a small change, or to take "
            "text out: all else stays untouched.",
        .effect = ToolEffect::part_of_document,
        .label = {.english = "Changed a passage", .chinese = "修改了一段文字", .detail = "path"}};
    std::string path;
    std::string old_text;
    std::string new_text;

    void arguments(auto& argument) {
        argument("path", path, Argument::required);
        argument("old", old_text, Argument::required,
                 "The text to replace, copied exactly. Include enough of its surroundings that the document has it "
                 "only once.");
        argument("new", new_text, Argument::required, "What stands in its place. Empty to delete it.");
    }
};

struct WriteChapterTool {
    static constexpr ToolInfo info{.name = "write_chapter",
                                   .description =
                                       "Have one new chapter of the story written, as soon as your reply ends. Its "
                                       "writer knows the cards, the outline and the earlier chapters. To change a "
                                       "chapter that exists, edit its file.",
                                   .effect = ToolEffect::conversation,
                                   .label = {.english = "New chapter", .chinese = "新章节", .detail = "instructions"}};
    std::size_t number = 0;
    std::string instructions;

    void arguments(auto& argument) {
        argument("number", number, Argument::optional,
                 "The chapter's number in the outline. Leave it out for the next.");
        argument("instructions", instructions, Argument::optional,
                 "What the person wants of this chapter, in their language. Its writer does not see the chat.");
    }
};

struct GenerateIdeasTool {
    static constexpr ToolInfo info{.name = "generate_ideas",
                                   .description =
                                       "Have new ideas written, each as a card beside the chat. Only for new ones: to "
                                       "change a card, use edit_idea.",
                                   .effect = ToolEffect::new_ideas,
                                   .label = {.english = "New ideas", .chinese = "新想法", .detail = "brief"}};
    std::string brief;
    std::size_t count = GenerateIdeas().count;
    CardKind kind = CardKind::idea;

    void arguments(auto& argument) {
        argument("brief", brief, Argument::optional,
                 "All that the writer needs, in the person's language. It does not see the chat.");
        argument("count", count, Argument::optional, "As many as were asked for; 6 by default.");
        argument("kind", kind, Argument::optional);
    }
};

struct EditIdeaTool {
    static constexpr ToolInfo info{.name = "edit_idea",
                                   .description =
                                       "Have one or several existing cards rewritten. Each edit starts from the card's "
                                       "present text, hand edits included, and the earlier versions are kept.",
                                   .effect = ToolEffect::existing_ideas,
                                   .label = {.english = "Change to idea {0}",
                                             .chinese = "修改想法 {0}",
                                             .english_plural = "Changes to ideas {0}",
                                             .argument = "numbers",
                                             .detail = "edit_requirements"}};
    std::vector<std::size_t> numbers;
    std::string edit_requirements;
    std::string agent_instructions;

    void arguments(auto& argument) {
        argument("numbers", numbers, Argument::required, "The cards' numbers. The first card is 1.");
        argument("edit_requirements", edit_requirements, Argument::required,
                 "What the person wants changed, spelled out in detail, in their language. The editor does not see the "
                 "chat.");
        argument("agent_instructions", agent_instructions, Argument::optional,
                 "Your own advice to the editor: what to keep, and what to avoid.");
    }
};

template <typename... Tools>
struct ToolList {};

/// In the order in which a model is offered them.
using AllTools = ToolList<ReadFileTool, ListFilesTool, SearchFilesTool, GitHistoryTool, OracleConsultTool,
                          AskQuestionTool, SetPhaseTool, SearchDecisionsTool, RecordDecisionTool, WriteFileTool,
                          EditSectionTool, EditFileTool, WriteChapterTool, GenerateIdeasTool, EditIdeaTool>;

}  // namespace stemma
