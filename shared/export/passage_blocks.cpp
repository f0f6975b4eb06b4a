#include "export/passage_blocks.hpp"

#include <algorithm>
#include <utility>

#include "markdown/addresses.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// `first` is the number of blocks before these.
void rename_anchors(std::vector<markdown::Block>& blocks, std::size_t first) {
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (!blocks[index].anchor.empty()) places.emplace(std::exchange(blocks[index].anchor, {}), index);
    }
    for (markdown::Block& block : blocks) {
        for (markdown::Link& link : block.links) {
            if (!link.address.starts_with('#')) continue;
            const auto place = places.find(markdown::anchor_named(link.address.substr(1)));
            const std::size_t index = place == places.end() ? 0 : place->second;
            blocks[index].anchor = "place" + std::to_string(first + index);
            link.address = '#' + blocks[index].anchor;
        }
    }
}

std::vector<markdown::Block> blocks_of_text(const Manuscript::Passage& passage, markdown::SourceMap* map) {
    if (is_blank(passage.text)) return {};
    if (map == nullptr) return markdown::parse(passage.text, passage.syntax).blocks;
    markdown::Mapped mapped = markdown::parse_mapped(passage.text, passage.syntax);
    *map = std::move(mapped.map);
    return std::move(mapped.parsed.blocks);
}

}  // namespace

Steps fetch_pictures(const PictureSource& source, PictureKind kind, std::vector<std::string> keys, Pictures& pictures) {
    const std::size_t count = keys.size();
    for (std::size_t done = 0; source && done < count;) {
        for (std::string& key : std::exchange(keys, {})) {
            if (pictures.contains(key) || source(kind, key, pictures)) {
                ++done;
            } else {
                keys.push_back(std::move(key));
            }
            co_yield {done, count};
        }
        if (done < count) co_yield {.index = done, .count = count, .waits = true};
    }
}

Steps PassageBlocks::read(const Manuscript::Passage& passage, markdown::SourceMap* map) {
    constexpr int deepest_heading = 6;
    first += std::exchange(blocks, {}).size();
    blocks = blocks_of_text(passage, map);
    co_yield {};
    rename_anchors(blocks, first + (passage.heading.empty() ? 0 : 1));
    std::vector<std::string> insets;
    for (markdown::Block& block : blocks) {
        for (markdown::Inset& inset : block.insets)
            insets.push_back(inset.source = inset_key(inset, passage.document_id));
        if (block.level > 0) block.level = std::min(block.level + passage.level, deepest_heading);
    }
    if (!passage.heading.empty()) {
        blocks.insert(blocks.begin(), {.kind = markdown::BlockKind::heading,
                                       .text = passage.heading,
                                       .runs = {{.range = {0, passage.heading.size()}}},
                                       .level = passage.level});
    }
    co_yield {0, 2, fetch_pictures(source, PictureKind::diagram, diagrams(), pictures)};
    co_yield {1, 2, fetch_pictures(source, PictureKind::inset, std::move(insets), pictures)};
}

std::vector<std::string> PassageBlocks::diagrams() const {
    std::vector<std::string> sources;
    for (const markdown::Block& block : blocks) {
        if (block.is_diagram()) sources.push_back(block.text);
    }
    return sources;
}

const Picture* PassageBlocks::picture_of(const markdown::Block& block) const {
    const auto found = block.is_diagram() ? pictures.find(block.text) : pictures.end();
    return found == pictures.end() ? nullptr : &found->second;
}

std::optional<Stretch> PassageBlocks::stretch_of(const markdown::Block& block, const markdown::Run& run) const {
    const markdown::Inset* inset = inset_at(block, run.range.begin);
    const auto found = inset == nullptr ? pictures.end() : pictures.find(inset->source);
    if (found == pictures.end()) return Stretch{&run};
    if (run.range.begin != inset->range.begin) return std::nullopt;
    Picture picture = found->second;
    picture.description = inset->range.of(block.text);
    if (inset->width > 0) {
        picture.height *= static_cast<float>(inset->width) / std::max(picture.width, 1.F);
        picture.width = static_cast<float>(inset->width);
    }
    return Stretch{&run, inset, std::move(picture)};
}

}  // namespace stemma
