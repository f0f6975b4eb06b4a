#pragma once

#include <functional>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "agent/agent_session.hpp"
#include "agent/playbook.hpp"

namespace stemma {

/// Checks what a model has written against the project, so that it can mend it before a person reads it. It finds
/// nothing in a story, in a project without code, or where the model may not read files. Nothing here may be called
/// under the session's lock.
class ReferenceProofreader {
public:
    /// `path` is the document's, which need not exist yet.
    ReferenceProofreader(AgentSession& session, const Playbook& playbook, std::string path, std::stop_token stop)
        : session_(session), playbook_(playbook), path_(std::move(path)), stop_(std::move(stop)) {}

    /// What to add to the result of the tool that saves `text` over `before`. `told` keeps a turn from hearing of a
    /// reference twice.
    [[nodiscard]] std::string remarks(const std::string& before, const std::string& text,
                                      std::set<std::string>& told) const;

    /// Is given what to add to the prompt, and gives the text that the new answer would make.
    using AskAgain = std::function<std::optional<std::string>(const std::string&)>;

    /// If `text` has a plainly wrong reference that `before` lacks, asks once more. Gives `text` with the sentences
    /// that the new answer mends, or nothing if it mends none. `answer` is what the model wrote.
    [[nodiscard]] std::optional<std::string> mend(const std::string& before, const std::string& text,
                                                  const std::string& answer, const AskAgain& ask_again) const;

private:
    [[nodiscard]] std::vector<ResolvedReference> resolve(const std::string& text) const;

    AgentSession& session_;
    const Playbook& playbook_;
    std::string path_;
    std::stop_token stop_;
};

}  // namespace stemma
