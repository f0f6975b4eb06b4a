#pragma once

#include <map>

#include "views/versions/marked_text.hpp"
#include "views/versions/scene.hpp"

namespace stemma::views::versions {

/// The versions that wrote a text, each with its colour.
class Authors {
public:
    /// The text of `version`, with each sentence marked by its writer.
    [[nodiscard]] MarkedText trace(const Scene& scene, const Version& version);
    void legend(const Scene& scene);

private:
    void assign_marks(const Scene& scene);

    std::map<std::size_t, Mark> marks_;  ///< By the version's index in the graph.
    bool lists_all_ = false;
};

}  // namespace stemma::views::versions
