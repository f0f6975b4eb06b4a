// Every example of the CommonMark spec, from the npm package `commonmark-spec`.
#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "client/ui/markdown/fixed_measurer.hpp"
#include "markdown/inline_text.hpp"
#include "text/plain.hpp"
#include "ui/markdown/to_markdown.hpp"

namespace stemma::markdown {
namespace {

struct Example {
    std::string markdown;
    std::string html;
};

std::vector<Example> spec_examples() {
    std::ostringstream file;
    file << std::ifstream("node_modules/commonmark-spec/spec.txt").rdbuf();
    const std::string spec = replace_all(file.str(), "→", "\t");
    const std::string fence(32, '`');
    std::vector<Example> examples;
    std::string* part = nullptr;
    for (const std::string_view line : split_lines(spec)) {
        if (line == fence + " example") {
            part = &examples.emplace_back().markdown;
        } else if (line == fence) {
            part = nullptr;
        } else if (part != nullptr && line == ".") {
            part = &examples.back().html;
        } else if (part != nullptr) {
            part->append(line).append("\n");
        }
    }
    EXPECT_EQ(examples.size(), 652U)
        << "Run this from the top of the checkout, after scripts/test has installed the spec.";
    return examples;
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t' || byte == '\n'; });
    return text;
}

/// What a browser would show of the spec's HTML, with each image as its description.
std::string text_of_html(std::string_view html) {
    std::string text;
    for (std::size_t tag = 0; (tag = html.find('<')) != std::string_view::npos;) {
        text += html.substr(0, tag);
        const std::size_t end = std::min(html.find('>', tag), html.size() - 1);
        const std::string_view inside = html.substr(tag, end - tag);
        if (const std::size_t alt = inside.find(" alt=\""); inside.starts_with("<img") && alt != std::string_view::npos)
            text += inside.substr(alt + 6, inside.find('"', alt + 6) - alt - 6);
        html.remove_prefix(end + 1);
    }
    text += html;
    for (const char* entity : {"&lt;", "&gt;", "&quot;", "&amp;"})
        text = replace_all(text, entity, decode_entity(entity));
    return without_spaces(text);
}

bool holds_in_order(std::string_view whole, std::string_view wanted) {
    for (const char byte : whole) {
        if (wanted.starts_with(byte)) wanted.remove_prefix(1);
    }
    return wanted.empty();
}

std::string text_of_blocks(const std::vector<Block>& blocks) {
    std::string text;
    for (const Block& block : blocks) text += block.text;
    return without_spaces(text);
}

TEST(CommonMark, TheLayoutKeepsAllTheTextOfEveryExample) {
    std::size_t read_otherwise = 0;
    for (const auto& [written, html] : spec_examples()) {
        // Only a web address makes a definition.
        const std::string markdown = replace_all(written, "]: /", "]: http://a.example/");
        // These two read as ordinary text, since their definitions are shown.
        if (markdown.contains("/url\n===") || markdown.starts_with("[foo*]:")) continue;
        for (const auto& [syntax, width] : {std::pair(Syntax::message, 680.F), std::pair(Syntax::document, 60.F)}) {
            std::string shown;
            for (const Block& block : blocks_of(markdown, syntax)) {
                for (const Fragment& fragment : lay_out(block, width, Scale::body, FixedMeasurer()).fragments)
                    shown += fragment.range.of(block.text);
            }
            shown = without_spaces(shown);
            const std::string wanted = text_of_html(html);
            EXPECT_TRUE(holds_in_order(shown, wanted)) << markdown << "shows:  " << shown << "\nwanted: " << wanted;
            // HTML, targets and definitions are shown, which a browser would not do.
            if (syntax == Syntax::message && shown != wanted && markdown.find_first_of("<[") == std::string::npos)
                ++read_otherwise;
        }
    }
    EXPECT_LE(read_otherwise, 24U) << "These have delimiters in mid-word or needless backslashes, which are shown.";
}

TEST(CommonMark, ACopyOfEveryExampleShowsTheSameText) {
    for (const Example& example : spec_examples()) {
        // The first word keeps a lone paragraph from being copied bare.
        const std::vector<Block> blocks = blocks_of("Start\n\n" + example.markdown, Syntax::message);
        std::vector<BlockPart> parts;
        parts.reserve(blocks.size());
        for (const Block& block : blocks) parts.push_back({&block, {0, block.text.size()}});
        const std::string copy = to_markdown(parts);
        EXPECT_EQ(text_of_blocks(blocks_of(copy, Syntax::message)), text_of_blocks(blocks)) << example.markdown << copy;
    }
}

TEST(CommonMark, AnExampleThatIsCopiedAsWrittenReadsTheSameAmongOtherMessages) {
    constexpr std::string_view before = "- [foo] and [bar]\n\n";
    constexpr std::string_view after = "\n\n*End*";
    const auto shown = [](std::string_view source) { return text_of_blocks(blocks_of(source, Syntax::message)); };
    std::size_t taken = 0;
    for (const Example& example : spec_examples()) {
        const auto block = as_written({example.markdown});
        if (!block) continue;
        ++taken;
        EXPECT_EQ(shown(std::string(before).append(block->text).append(after)),
                  shown(before) + shown(example.markdown) + shown(after))
            << example.markdown;
    }
    EXPECT_GT(taken, 400U);
}

}  // namespace
}  // namespace stemma::markdown
