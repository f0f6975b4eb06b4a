#pragma once

#include <string>
#include <vector>

#include "cli/agent_client.hpp"
#include "mcp/stdio_server.hpp"
#include "references/resolver.hpp"
#include "tools/tools.hpp"

// All that a coding agent can do through `stemma mcp`. The relay knows it as an agent, and refuses it the rest.
namespace stemma::agent_tools {

/// What a call has to work with.
struct Context {
    AgentFlags flags;
    const McpCaller& caller;
    const ReferenceResolver& resolver;
    const std::vector<std::filesystem::path>& off_limits;
    const std::string& process_id;  ///< Random, so that two agents never share a plan.

    /// Anew for each call, so that a relay may have stopped or moved since the last. Throws if there is none to be had.
    [[nodiscard]] AgentClient connect() const;
};

struct Info {
    std::string_view name;
    std::string_view description;
    bool read_only = false;
};

// Each tool's `run` gives its result, or throws with a message for the model.

struct ListDesigns {
    static constexpr Info info{"list_designs",
                               "List the designs that people have reviewed and handed off in this project, the newest "
                               "first.",
                               true};
    std::string query;

    void arguments(auto& argument) {
        argument("query", query, Argument::optional, "Words that the title or the path must hold.");
    }
    [[nodiscard]] Json run(const Context& context) const;
};

inline constexpr const char* about_design_id = "The design's id from list_designs, or its path or feature folder.";

struct GetDesign {
    static constexpr Info info{"get_design",
                               "Read a design as it was handed off, before you implement it: its text, what was "
                               "decided and why, the options that were rejected, the review, the comments, and the "
                               "notes for the implementer.",
                               true};
    std::string id;

    void arguments(auto& argument) { argument("id", id, Argument::required, about_design_id); }
    [[nodiscard]] Json run(const Context& context) const;
};

struct SearchDecisions {
    static constexpr Info info{"search_decisions",
                               "Find what the team has chosen, rejected or assumed in this project's finished design "
                               "sessions and ADRs. One with superseded_by no longer holds. Ask before you settle a "
                               "question of design yourself.",
                               true};
    std::string query;

    void arguments(auto& argument) {
        argument("query", query, Argument::optional,
                 "One or two words, with spaces between. A decision must hold each. Without any, all are listed.");
    }
    [[nodiscard]] Json run(const Context& context) const;
};

struct WhyCode {
    static constexpr Info info{"why",
                               "List the designs and decisions that name a file, a folder or a symbol, with the "
                               "sentences that do. Ask before you change code whose reason you do not know.",
                               true};
    std::string name;

    void arguments(auto& argument) {
        argument("name", name, Argument::required, "Such as src/booking.py, src/, book() or Client.send.");
    }
    [[nodiscard]] Json run(const Context& context) const;
};

struct ReportDeviation {
    static constexpr Info info{"report_deviation",
                               "Say where the code departs from a handed-off design, and why. It appears on the design "
                               "for a person to accept or refuse, and get_design shows their answer."};
    struct Code {
        std::string path;
        std::string quote;

        void arguments(auto& argument) {
            argument("path", path, Argument::required);
            argument("quote", quote, Argument::required, "Word for word from that file.");
        }
        void fields(this auto& self, auto& field) {
            field("path", self.path, required);
            field("quote", self.quote, required);
        }
    };
    std::string id;
    std::string description;
    std::string quote;
    std::vector<Code> evidence;

    void arguments(auto& argument) {
        argument("id", id, Argument::required, about_design_id);
        argument("description", description, Argument::required, "What is built instead, and the reason.");
        argument("quote", quote, Argument::optional, "The design's own words that it departs from.");
        argument("evidence", evidence, Argument::optional, "The code that shows it.");
    }
    [[nodiscard]] Json run(const Context& context) const;
};

struct CheckDocument {
    static constexpr Info info{"check_document",
                               "Check the paths, line ranges and names in a markdown text against the project's code. "
                               "Each is found, changed, gone, built, mismatch (there, but not as stated) or absent "
                               "(still to be built, from a dependency, or invented).",
                               true};
    std::string path;
    std::string text;

    void arguments(auto& argument) {
        argument("path", path, Argument::optional, "A markdown file of the project.");
        argument("text", text, Argument::optional, "The markdown itself, if it is in no file.");
    }
    [[nodiscard]] Json run(const Context& context) const;
};

struct SendPlan {
    static constexpr Info info{
        "submit_plan",
        "Put a plan before the person, who can comment on it, edit it, and approve it or request "
        "changes. It changes no file. Then wait for their answer with get_feedback."};
    std::string text;
    std::string thread;

    void arguments(auto& argument) {
        argument("text", text, Argument::required, "The whole plan in markdown, starting with a heading.");
        argument("thread", thread, Argument::optional,
                 "For a revised plan, the thread that its first round was given.");
    }
    [[nodiscard]] Json run(const Context& context) const;
};

inline constexpr const char* about_session_id = "As submit_plan or get_design gave it.";

struct GetFeedback {
    static constexpr Info info{"get_feedback",
                               "Get the person's answer to a submitted plan: pending, approved or changes_requested, "
                               "with their comments and edits. Only approved lets you start on the plan.",
                               true};
    std::string session_id;
    std::uint32_t wait_seconds = 0;

    void arguments(auto& argument) {
        argument("session_id", session_id, Argument::required, "As submit_plan gave it.");
        argument("wait_seconds", wait_seconds, Argument::optional,
                 "How long to wait for an answer. By default, not at all.");
    }
    [[nodiscard]] Json run(const Context& context) const;
};

struct ReplyToComment {
    static constexpr Info info{"reply_to_comment",
                               "Answer a comment on a plan or a design, in its thread. Only a person can resolve it."};
    std::string session_id;
    std::string comment_id;
    std::string text;

    void arguments(auto& argument) {
        argument("session_id", session_id, Argument::required, about_session_id);
        argument("comment_id", comment_id, Argument::required);
        argument("text", text, Argument::required);
    }
    [[nodiscard]] Json run(const Context& context) const;
};

/// What `GET S/{id}` gives.
[[nodiscard]] Json session_detail(AgentClient& relay, const std::string& session_id);
/// Those of the threads in a session's detail that are open.
[[nodiscard]] Json open_comments(const Json& detail);

}  // namespace stemma::agent_tools
