#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/drafts/drafts.hpp"
#include "lineage/anchor_tracker.hpp"

namespace stemma::app {

/// A comment that has not been sent. It is one of the forms' drafts, so it outlasts the page.
struct CommentDraft {
    Anchor anchor;  ///< Its passage is empty for a title.
    std::string quote;
    std::string text;
    std::optional<std::string> replacement;

    [[nodiscard]] bool is_on_title() const { return anchor.passage.begin == anchor.passage.end; }
    [[nodiscard]] bool suggests() const { return replacement && *replacement != quote; }
    [[nodiscard]] bool has_words() const;
};

[[nodiscard]] std::string draft_key(const ArtifactId& artifact_id, const Anchor& anchor);
[[nodiscard]] std::vector<std::string> draft_keys(const FormDrafts& drafts, const ArtifactId& artifact_id);
[[nodiscard]] std::optional<CommentDraft> read_draft(const FormDrafts& drafts, const std::string& key);
void write_draft(FormDrafts& drafts, const std::string& key, const CommentDraft& draft);

/// Of what is being written under a thread.
[[nodiscard]] inline std::string reply_key(const CommentId& comment_id) { return comment_id + "/reply"; }

}  // namespace stemma::app
