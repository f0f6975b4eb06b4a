#pragma once

#include <cstddef>
#include <vector>

#include "base/fields.hpp"
#include "lineage/version.hpp"

namespace stemma {

/// What a review checked a story against: those of which the reviewer was shown something.
struct StoryCheck {
    std::vector<VersionRef> cards;
    std::size_t chapters = 0;

    void fields(this auto& self, auto& field) {
        field("cards", self.cards);
        field("chapters", self.chapters);
    }
};

}  // namespace stemma
