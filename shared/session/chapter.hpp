#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "lineage/version.hpp"
#include "session/traits.hpp"

// The chapters of a story are documents. These add their order, their summaries and the request for a new one.
namespace stemma {

/// The chapter that a turn is to write.
struct ChapterBrief {
    VersionRef outline;       ///< Empty if the session has none.
    std::size_t planned = 0;  ///< Its place in the outline, from 1; 0 if it goes on beyond the outline.
    std::string title;        ///< As the outline has it.
    ArtifactId before;        ///< The chapter that is to follow it. Empty at the end.
    std::string instructions;

    void fields(this auto& self, auto& field) {
        self.outline.fields(field);
        field("planned", self.planned);
        field("title", self.title);
        field("before", self.before);
        field("instructions", self.instructions);
    }
};

/// The conversation's model has asked for a chapter, which is written once its reply has ended.
struct ChapterAsked {
    static constexpr std::string_view type = "brainstorm_chapter_asked";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::yes, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    ChapterBrief brief;

    void fields(this auto& self, auto& field) { self.brief.fields(field); }
};

/// A new chapter stands at the end of the manuscript until this moves it.
struct ChapterPlaced {
    static constexpr std::string_view type = "brainstorm_chapter_placed";
    static constexpr EventTraits traits{Searched::no,   Forked::yes,    Checked::no, Restored::yes,
                                        Published::yes, Projected::yes, Billed::no};
    ArtifactId artifact_id;
    std::size_t number = 0;  ///< From 1. With 0 it leaves the manuscript, and stays a document.

    void fields(this auto& self, auto& field) {
        field("artifact_id", self.artifact_id);
        field("number", self.number);
    }
};

struct ChapterSummarised {
    static constexpr std::string_view type = "brainstorm_chapter_summarised";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    Fingerprint fingerprint;  ///< Of the text that it sums up.
    std::string summary;

    void fields(this auto& self, auto& field) {
        field("fingerprint", self.fingerprint);
        field("summary", self.summary);
    }
};

}  // namespace stemma
