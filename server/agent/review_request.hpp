#pragma once

#include "agent/agent_session.hpp"
#include "drivers/driver.hpp"

namespace stemma {

/// All that the reviewer is given, which is never the chat. Each but the text is a section of a prompt, or empty.
struct ReviewMaterial {
    std::string system;
    std::string text;
    std::string decisions;
    std::string missing_paths;
    std::string earlier_findings;
    std::string difference;
    std::string comments;
    std::string comments_in_brief;  ///< For a reviewer whose context is too small for the text.

    [[nodiscard]] CompletionRequest whole() const;
    /// For the faults that lie within one part of the text, and a summary of it.
    [[nodiscard]] CompletionRequest part(std::string_view part_text) const;
    /// For what only the whole can lack, judged from the summaries of its parts.
    [[nodiscard]] CompletionRequest overall(const std::vector<Verdict>& parts) const;
};

[[nodiscard]] ReviewMaterial review_material(const AgentLog& log, const Workspace& workspace,
                                             const RunningReview& review, std::string_view checklist);

}  // namespace stemma
