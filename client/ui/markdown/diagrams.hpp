#pragma once

#include <optional>
#include <string>

#include "ui/geometry.hpp"

namespace stemma::markdown {

/// What came of a Mermaid source, a formula, or the address of a picture.
struct Diagram {
    /// web/diagrams.js numbers these in this order.
    enum class Outcome {
        drawn,
        broken,
        too_slow,
        not_loaded,  ///< The library could not be fetched.
        left_out,    ///< An exported page has no library, and only the pictures that were put into it.
    };

    Outcome outcome = Outcome::drawn;
    std::string text;  ///< Its labels, or what is wrong with it.
    int picture = 0;
    ui::Size size;
    float depth = 0;  ///< How far a formula reaches below its baseline.
};

class Diagrams {
public:
    virtual ~Diagrams() = default;
    /// Nothing while it is being drawn; a frame follows then. `again` discards an earlier outcome.
    [[nodiscard]] virtual std::optional<Diagram> draw(const std::string& source, bool dark, bool again) = 0;
    /// The same for an `inset_key`. Ask again to learn of a picture that has changed, or of a failure that has mended.
    [[nodiscard]] virtual std::optional<Diagram> draw_inset(const std::string& key, const std::string& session_id) = 0;
    /// A texture of this many pixels, for the present frame. A formula's is white.
    [[nodiscard]] virtual unsigned texture(int picture, int width, int height) = 0;
    /// A `data:` address, for a page.
    [[nodiscard]] virtual std::string address(int picture) = 0;
    /// The bytes of a file, or none if the browser cannot make one.
    [[nodiscard]] virtual std::string png(int picture) = 0;
};

}  // namespace stemma::markdown
