#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/why/ask.hpp"
#include "provenance/code_name.hpp"
#include "provenance/why.hpp"

// The answers to "Why is this here?": for a sentence, from the open session's log, and for code, from the relay.
namespace stemma::app {

struct SentenceQuestion {
    ExplainSentence asked;
    std::optional<WhyAnswer> answer;
    /// To pick from: the title, which has no offset, and then each sentence.
    std::vector<std::string> choices;
    std::vector<std::optional<std::size_t>> offsets;
    bool shows_all_standing = false;
    bool shows_all_read = false;
};

struct CodeQuestion {
    std::string typed;
    std::string asked;
    std::optional<Result<CodeMentions>> found;
};

struct WhyState {
    ProvenanceBuilder builder;  ///< It has had the relay's events only, and only up to the last question.
    std::optional<SentenceQuestion> sentence;
    std::optional<CodeQuestion> code;
};

void update(WhyState& state, UpdateContext& ctx, const Action& action);

/// Each draws nothing unless its question is open.
void why_dialog(const PaneContext& ctx, WhyState& state);
void why_code_dialog(const PaneContext& ctx, WhyState& state);

}  // namespace stemma::app
