#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/error.hpp"
#include "base/json.hpp"
#include "lineage/version.hpp"
#include "pictures/pasted.hpp"
#include "session/values.hpp"

namespace stemma {

inline constexpr std::size_t max_attachments = 20;

/// The config file's `[limits]` table.
struct Limits {
    std::size_t message_bytes = 1U << 20U;
    std::size_t idea_bytes = 1U << 20U;
    std::size_t document_bytes = 4U << 20U;
    std::size_t title_bytes = 1000;
    std::size_t notes_bytes = 32U << 10U;
    std::size_t decision_bytes = 2000;
    std::size_t comment_bytes = 64U << 10U;
    std::uint64_t import_bytes = 1U << 30U;
    std::size_t import_session_bytes = 256U << 20U;
    std::size_t json_depth = default_json_depth;
    std::size_t tool_rounds = 40;
    std::size_t tool_calls_per_round = 32;
    std::size_t model_retries = 4;
    /// Generous, since a CPU can take minutes to read a long prompt.
    std::uint32_t model_silence_seconds = 600;
    std::size_t model_context_tokens = 0;  ///< 0 leaves it to the driver.
    // For each person, once the relay has more than one. 0 is no limit.
    std::uint32_t model_calls_per_minute = 60;
    std::uint32_t changes_per_minute = 1200;
    std::uint64_t tokens_per_day = 0;

    void fields(this auto& self, auto& field) {
        field("message_bytes", self.message_bytes);
        field("idea_bytes", self.idea_bytes);
        field("document_bytes", self.document_bytes);
        field("title_bytes", self.title_bytes);
        field("notes_bytes", self.notes_bytes);
        field("decision_bytes", self.decision_bytes);
        field("comment_bytes", self.comment_bytes);
        field("import_bytes", self.import_bytes);
        field("import_session_bytes", self.import_session_bytes);
        field("json_depth", self.json_depth);
        field("tool_rounds", self.tool_rounds);
        field("tool_calls_per_round", self.tool_calls_per_round);
        field("model_retries", self.model_retries);
        field("model_silence_seconds", self.model_silence_seconds);
        field("model_context_tokens", self.model_context_tokens);
        field("model_calls_per_minute", self.model_calls_per_minute);
        field("changes_per_minute", self.changes_per_minute);
        field("tokens_per_day", self.tokens_per_day);
    }

    /// Of a model's reply: the largest document, with room for some thought and for JSON's escapes.
    [[nodiscard]] std::size_t reply_bytes() const { return document_bytes + (1U << 20U); }

    enum class Blank { refused, allowed };
    [[nodiscard]] Result<> check_message(std::string_view text, Blank blank = Blank::refused) const;
    /// A message that has attachments or pictures may be blank. Attachments count towards its size.
    [[nodiscard]] Result<> check_message(std::string_view text, std::span<const AttachedFile> attachments,
                                         std::span<const PictureRef> pictures = {}) const;
    [[nodiscard]] Result<> check_title(std::string_view text, Blank blank = Blank::refused) const;
    [[nodiscard]] Result<> check_notes(std::string_view text) const;
    [[nodiscard]] Result<> check_decision(std::string_view text) const;
    /// Each of a comment's text, quote and replacement, and a reply or a sign-off's text.
    [[nodiscard]] Result<> check_comment(std::string_view text, Blank blank = Blank::refused) const;
    [[nodiscard]] Result<> check_document(const Content& content) const;
    [[nodiscard]] Result<> check_import(std::uint64_t bytes) const;
    /// Either the title or the body may be blank.
    [[nodiscard]] Result<> check_idea(const Content& content) const;
};

}  // namespace stemma
