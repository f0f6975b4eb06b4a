#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "export/manuscript.hpp"
#include "markdown/source_map.hpp"

// A manuscript's passages as blocks with their pictures, for the formats that are not markdown.
namespace stemma {

/// A diagram, a formula or a document's picture, as a browser has drawn it.
struct Picture {
    std::string data;  ///< A `data:` address for a page, and otherwise the bytes of a file.
    std::string description;
    float width = 0;  ///< In CSS pixels.
    float height = 0;
    float depth = 0;  ///< How far a formula reaches below its line.
};
/// By key. One that is missing is shown as it was written.
using Pictures = std::map<std::string, Picture>;

/// Their keys are a diagram's source, an `inset_key`, and the name of a pasted file.
enum class PictureKind { diagram, dark_diagram, inset, pasted };
/// Adds the picture if it can be had. Returns false while it is on its way, and is then asked again.
using PictureSource = std::function<bool(PictureKind, const std::string& key, Pictures&)>;

/// Asks for all before it waits for any. Without a source there are no pictures.
Steps fetch_pictures(const PictureSource& source, PictureKind kind, std::vector<std::string> keys, Pictures& pictures);

/// A run of a block, or an inset in place of its runs.
struct Stretch {
    const markdown::Run* run = nullptr;
    const markdown::Inset* inset = nullptr;  ///< Set if there is a picture.
    Picture picture;                         ///< At the size and with the description that the text gives it.
};

/// One passage at a time.
struct PassageBlocks {
    const PictureSource& source;
    /// A text's own headings rank below that of its passage. An inset's source is its key. Only the blocks that a link
    /// leads to have anchors, each a short name of ASCII that is unique in the manuscript.
    std::vector<markdown::Block> blocks;
    std::size_t first = 0;  ///< How many blocks the earlier passages had.
    Pictures pictures;      ///< Theirs too.

    /// `map` is given that of the text, whose blocks follow the heading's.
    Steps read(const Manuscript::Passage& passage, markdown::SourceMap* map = nullptr);
    /// The sources of those among `blocks`.
    [[nodiscard]] std::vector<std::string> diagrams() const;
    [[nodiscard]] const Picture* picture_of(const markdown::Block& block) const;
    /// Nothing for the later runs of an inset.
    [[nodiscard]] std::optional<Stretch> stretch_of(const markdown::Block& block, const markdown::Run& run) const;
};

/// A paragraph may be as long as a whole document, so those who write it pause after this many runs.
inline constexpr std::size_t runs_in_a_step = 200;

}  // namespace stemma
