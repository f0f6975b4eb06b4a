#pragma once

#include "agent/review/excerpts.hpp"
#include "agent/review/reviewer.hpp"
#include "context/context.hpp"
#include "gate/verdict.hpp"

namespace stemma {

/// A request, and the files that it quotes.
struct ReviewCall {
    CompletionRequest request;
    std::vector<std::string> files;
};

/// All that the reviewer is given, as requests. `code_bytes` bounds the code and the references in one.
class ReviewMaterial {
public:
    /// `subject` and `checked` outlive it.
    ReviewMaterial(const ReviewSubject& subject, const CodeCheck& checked, std::vector<Excerpt> excerpts);

    [[nodiscard]] ReviewCall whole(std::size_t code_bytes, bool has_tools) const;
    /// For the faults that lie within one part of the text, and a summary of it.
    [[nodiscard]] ReviewCall part(std::string_view part_text) const;
    /// For what only the whole can lack, judged from the summaries of its parts.
    [[nodiscard]] ReviewCall overall(const std::vector<Verdict>& parts) const;

private:
    /// The references that stand in `text`, and the code for them.
    struct Facts {
        ShownCode code;
        std::string references;
        std::vector<std::string> doubtful;
    };
    [[nodiscard]] Facts facts_for(std::string_view text, std::size_t code_bytes) const;
    [[nodiscard]] ReviewCall request(std::string prompt_text, const Facts& facts, const ReviewContext& context,
                                     bool has_tools) const;

    const ReviewSubject& subject_;
    const CodeCheck& checked_;
    std::vector<Excerpt> excerpts_;
    std::string earlier_findings_;
};

[[nodiscard]] ReviewContext as_review_context(const CallContext& context);

/// For a request that has room for `code_bytes` of code. Without a `source`, just those decisions.
[[nodiscard]] ReviewContext review_context(const ReviewContextSource& source, const std::vector<Decision>& decisions,
                                           std::size_t code_bytes);

/// A section of a prompt with the file that says what it is for. Nothing if the section is empty.
[[nodiscard]] std::string explained(const std::string& section, std::string_view instruction);

}  // namespace stemma
