#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "session/state.hpp"

// The chapters that an outline plans, and which of them are written.
namespace stemma {

struct PlannedChapter {
    std::string title;  ///< Without markup.
    Passage place;      ///< All that the outline says of it.
};

/// From its headings, a list, a table or plain lines. None if it is no outline.
[[nodiscard]] std::vector<PlannedChapter> planned_chapters(std::string_view outline);

/// "The Last Light", of "Outline: The Last Light". Empty if the title only says that it is an outline.
[[nodiscard]] std::string_view story_named_by(std::string_view outline_title);

struct ChapterPlan {
    VersionRef outline;  ///< Empty if no document plans chapters.
    std::vector<PlannedChapter> planned;
    std::vector<ArtifactId> written;  ///< For each of those, the manuscript's chapter, or an empty id.

    /// The place, from 1, of the first that is not written. 0 if all are.
    [[nodiscard]] std::size_t next() const;
    /// The place of the one that is called by this number, which a prologue shifts. Past the end if there is none.
    [[nodiscard]] std::size_t place_of(std::size_t number) const;
};

/// Of that document or, by default, of the newest that plans chapters. A chapter is known by its name, present or
/// first, or else by the number in that, so neither moving nor renaming it makes it unwritten.
[[nodiscard]] ChapterPlan chapter_plan(const SessionState& state, const EventReader& log,
                                       const ArtifactId& outline_id = {});

}  // namespace stemma
