#pragma once

#include "rules/decide.hpp"

namespace stemma {

/// `asked` stands for the messages that the turn takes. Its numbering is that of the ideas on its author's screen.
[[nodiscard]] BriefedTurn brief_model(const SessionState& state, const MessageSent& asked,
                                      const CommandContext& context);

/// The same for a model that is about to lose what it was told.
[[nodiscard]] BriefedTurn brief_model_afresh(SessionState state, const MessageSent& asked,
                                             const CommandContext& context);

/// Whether the next turn should get a new map of the project. A model is told one map for each focus.
[[nodiscard]] bool needs_map(const SessionState& state);

/// The version that the running turn's model last saw. Its write is based on that and not on the head, so that it
/// cannot undo an edit that it knows nothing of.
[[nodiscard]] const Version& base_of_model_write(const SessionState& state, const Document& document);

/// The newest document of this type, which a `write_document` turn rewrites.
[[nodiscard]] const Document* document_to_rewrite(const SessionState& state, DocType type);

}  // namespace stemma
