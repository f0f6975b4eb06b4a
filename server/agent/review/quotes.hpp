#pragma once

#include <vector>

#include "agent/review/reviewer.hpp"

namespace stemma {

/// Looks up each quote in the file, card, chapter or decision that it names, and gives it that source's own name.
/// One without a source is looked for in the reviewed text first. One whose source is unknown is looked for in the
/// decisions, cards and chapters. A contradiction of those of which either side is made up becomes a warning.
void verify_quotes(std::vector<Issue>& issues, const ReviewSubject& subject, const ReviewMeans& means);

}  // namespace stemma
