// WordprocessingML (ECMA-376). Word insists on the schema's order among an element's properties.
#include "export/word.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "chapters/word_count.hpp"
#include "export/escape.hpp"
#include "export/word_comments.hpp"
#include "export/word_styles.hpp"
#include "export/word_xml.hpp"
#include "markdown/characters.hpp"
#include "markdown/writing_direction.hpp"
#include "pictures/format.hpp"

namespace stemma {
namespace {

using markdown::Alignment;
using markdown::Block;
using markdown::BlockKind;
using markdown::Marker;
using markdown::Nesting;
using markdown::WritingDirection;
using word::paragraph_xml;
using word::run_xml;
using word::schemas;
using word::xml_file;

constexpr int list_levels = 9;

std::string word_namespaces() {
    return fmt::format(R"(xmlns:w="{0}/wordprocessingml/2006/main" xmlns:r="{0}/officeDocument/2006/relationships")",
                       schemas);
}

std::string word_file(std::string_view root, std::string_view contents) {
    return xml_file(root, word_namespaces(), contents);
}

struct WordPart {
    std::string path;
    std::string bytes;
};

std::string relationships_file(std::string_view contents) {
    return xml_file("Relationships", fmt::format(R"(xmlns="{}/package/2006/relationships")", schemas), contents);
}

std::string relationship(std::string_view id, std::string_view type, std::string_view target) {
    return fmt::format(R"(<Relationship Id="{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"{}/>)", id,
                       schemas, type, target, type == "hyperlink" ? R"( TargetMode="External")" : "");
}

/// A picture in the line, at its own size or as large as fits on a page.
std::string drawing_xml(const Picture& picture, std::size_t number) {
    constexpr float twips_per_pixel = 15;
    constexpr float emus_per_twip = 635;
    const float scale = std::min({twips_per_pixel, word::text_width / std::max(picture.width, 1.F),
                                  word::text_height / std::max(picture.height, 1.F)});
    const auto emus = [&](float pixels) { return static_cast<int>(pixels * scale * emus_per_twip); };
    const std::string size = fmt::format(R"(cx="{}" cy="{}")", emus(picture.width), emus(picture.height));
    constexpr float twips_per_half_point = 10;
    const auto depth = static_cast<int>(picture.depth * scale / twips_per_half_point);
    const std::string lowered = depth == 0 ? "" : fmt::format(R"(<w:rPr><w:position w:val="{}"/></w:rPr>)", -depth);
    return fmt::format(
        R"(<w:r>{4}<w:drawing><wp:inline xmlns:wp="{0}/drawingml/2006/wordprocessingDrawing"><wp:extent {1}/>)"
        R"(<wp:docPr id="{2}" name="Diagram {2}" descr="{3}"/><a:graphic xmlns:a="{0}/drawingml/2006/main">)"
        R"(<a:graphicData uri="{0}/drawingml/2006/picture"><pic:pic xmlns:pic="{0}/drawingml/2006/picture">)"
        R"(<pic:nvPicPr><pic:cNvPr id="{2}" name="diagram{2}.png"/><pic:cNvPicPr/></pic:nvPicPr>)"
        R"(<pic:blipFill><a:blip r:embed="diagram{2}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>)"
        R"(<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {1}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>)"
        R"(</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>)",
        schemas, size, number, escape_markup(picture.description), lowered);
}

int level_of(const Nesting& nesting) { return std::min(nesting.depth, list_levels) - 1; }

/// Each column's share of the text's width, by its longest cell.
Steps measure_columns(const Block& table, std::vector<std::size_t>& widths) {
    constexpr std::size_t least = 4;
    constexpr std::size_t most = 40;
    widths.resize(table.columns.size());
    for (std::size_t index = 0; const markdown::Range cell : table.cells) {
        std::size_t& width = widths[index++ % widths.size()];
        // A text has no more cells than bytes, and counting them is slow.
        if (width >= least + std::min(cell.end - cell.begin, most)) continue;
        width = std::max(width, least + std::min(markdown::count_cells(cell.of(table.text)), most));
        co_yield {};
    }
    const std::size_t total = std::reduce(widths.begin(), widths.end());
    for (std::size_t& width : widths) width = width * word::text_width / total;
}

/// Word numbers items itself. Each ordered list is an instance of its own, so that it starts where the text says.
class Lists {
public:
    /// The properties that make a paragraph an item, or indent it.
    std::string place(const Nesting& nesting) {
        const int level = level_of(nesting);
        for (int deeper = level + 1; deeper < list_levels; ++deeper) counters_.at(deeper) = {};
        if (level < 0) return {};
        if (nesting.marker == Marker::none) return fmt::format(R"(<w:ind w:left="{}"/>)", indent_of(level));
        return fmt::format(R"(<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="{}"/></w:numPr>)", level,
                           instance_for(nesting));
    }

    [[nodiscard]] std::string xml() const {
        std::string definitions;
        std::string plain_instances;
        for (const Marker marker : {Marker::bullet, Marker::number, Marker::open_task, Marker::done_task}) {
            definitions += definition(marker);
            plain_instances +=
                fmt::format(R"(<w:num w:numId="{0}"><w:abstractNumId w:val="{0}"/></w:num>)", id(marker));
        }
        return definitions + plain_instances + instances_;
    }

private:
    struct Counter {
        int instance = 0;
        unsigned next = 0;
    };

    static int id(Marker marker) { return std::to_underlying(marker); }
    static int indent_of(int level) { return (level + 1) * word::indent_step; }

    static std::string definition(Marker marker) {
        constexpr std::array signs{"", "•", "", "☐", "☑"};
        const bool counts = marker == Marker::number;
        std::string levels;
        for (int level = 0; level < list_levels; ++level) {
            levels +=
                fmt::format(R"(<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/>)"
                            R"(<w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{}" w:hanging="360"/></w:pPr></w:lvl>)",
                            level, counts ? "decimal" : "bullet",
                            counts ? fmt::format("%{}.", level + 1) : signs.at(id(marker)), indent_of(level));
        }
        return fmt::format(R"(<w:abstractNum w:abstractNumId="{}">{}</w:abstractNum>)", id(marker), levels);
    }

    int instance_for(const Nesting& nesting) {
        if (nesting.marker != Marker::number) return id(nesting.marker);
        Counter& counter = counters_.at(level_of(nesting));
        if (counter.instance == 0 || counter.next != nesting.number) {
            counter.instance = ++last_instance_;
            instances_ += fmt::format(R"(<w:num w:numId="{}"><w:abstractNumId w:val="{}"/><w:lvlOverride w:ilvl="{}">)"
                                      R"(<w:startOverride w:val="{}"/></w:lvlOverride></w:num>)",
                                      counter.instance, id(Marker::number), level_of(nesting), nesting.number);
        }
        counter.next = nesting.number + 1;
        return counter.instance;
    }

    std::array<Counter, list_levels> counters_;
    int last_instance_ = id(Marker::done_task);
    std::string instances_;
};

struct Body {
    PassageBlocks text;
    const WordPartWriter& write;
    bool is_book = false;
    std::string xml;  ///< What has not been written yet.
    std::string links;
    std::size_t link_count = 0;
    std::size_t bookmark_count = 0;
    Lists lists;
    std::vector<WordPart> media;
    word::Comments comments;
    std::size_t block_index = 0;  ///< Of the one that is being added.
    std::size_t lines = 0;        ///< Of a book, which is Chinese if most of them are.
    std::size_t chinese_lines = 0;

    Steps add(const Manuscript::Passage& passage) {
        if (passage.lists_threads) co_return;
        if (is_book) count_lines(passage.text);
        markdown::SourceMap map;
        co_yield {0, 2, text.read(passage, passage.threads ? &map : nullptr)};
        if (passage.threads) comments.add(passage, map, text);
        for (std::size_t index = text.blocks.size(); const Block& block : text.blocks) {
            co_yield {index++, 2 * text.blocks.size(), add_block(block)};
            ++block_index;
        }
        co_yield {1, 1, flush()};
    }

    Steps flush() {
        co_yield {0, 1, write("word/document.xml", xml)};
        xml.clear();
    }

private:
    void count_lines(std::string_view source) {
        for (const std::string_view line : split_lines(source)) {
            if (!line.empty()) ++lines;
            if (has_han(line)) ++chinese_lines;
        }
    }

    Steps add_block(const Block& block) {
        const std::string place = lists.place(block.nesting);
        const markdown::Range all{0, block.text.size()};
        if (const Picture* picture = text.picture_of(block)) {
            xml += paragraph_xml("Normal", place, around_marks(drawing(*picture)));
        } else if (block.kind == BlockKind::code) {
            add_code(block, place);
        } else if (block.kind == BlockKind::rule) {
            xml += paragraph_xml("Normal", R"(<w:pBdr><w:bottom w:val="single" w:sz="6" w:color="B8B6B0"/></w:pBdr>)",
                                 around_marks(""));
        } else {
            return block.kind == BlockKind::table
                       ? add_table(block)
                       : add_prose(style_of(block), place, block, all, direction_of(block, all));
        }
        return {};
    }

    std::string marks_at(std::size_t offset) { return comments.take_marks({block_index, offset}); }

    std::string around_marks(const std::string& runs) {
        const std::string before = marks_at(0);
        return before + runs + marks_at(std::string::npos);
    }

    [[nodiscard]] std::string style_of(const Block& block) const {
        if (is_book && block_index == 0) return "Title";
        if (block.kind == BlockKind::heading)
            return fmt::format("Heading{}", std::max(block.level - (is_book ? 1 : 0), 1));
        if (block.nesting.alert != markdown::Alert::none)
            return fmt::format("Alert{}", std::to_underlying(block.nesting.alert));
        if (block.nesting.quotes != 0) return "Quote";
        if (block.purpose == markdown::Purpose::footnote) return "FootnoteText";
        if (block.purpose == markdown::Purpose::summary || block.purpose == markdown::Purpose::open_summary)
            return "Summary";
        if (block.insets.size() == 1 && block.insets[0].kind == markdown::Inset::Kind::display_maths &&
            block.insets[0].range == markdown::Range{0, block.text.size()})
            return "Formula";
        if (block.nesting.depth > 0) return "ListParagraph";
        return is_book ? "BodyText" : "Normal";
    }

    std::string drawing(const Picture& picture) {
        const std::string id = fmt::format("diagram{}", media.size() + 1);
        const std::string_view format = picture_format(picture.data);
        const std::string path = fmt::format("media/{}.{}", id, format.empty() ? "png" : format);
        media.push_back({"word/" + path, picture.data});
        links += relationship(id, "image", path);
        return drawing_xml(picture, media.size());
    }

    void add_code(const Block& block, const std::string& place) {
        const std::string caption = block.caption.empty() ? "" : run_xml(block.caption + "\n", "<w:i/>");
        std::string code = marks_at(0);
        for (std::size_t done = 0; done < block.text.size();) {
            const std::size_t end = std::min(comments.next_mark_in(block_index), block.text.size());
            code += run_xml(std::string_view(block.text).substr(done, end - done)) + marks_at(end);
            done = end;
        }
        xml += paragraph_xml("SourceCode", place, caption + code);
    }

    Steps add_prose(std::string style, std::string properties, const Block& block, markdown::Range range,
                    WritingDirection direction) {
        constexpr std::size_t most_held_bytes = 1U << 16U;
        if (direction.starts_right)
            properties.insert(properties.starts_with("<w:numPr>") ? properties.size() : 0, "<w:bidi/>");
        xml += word::paragraph_start(style, properties);
        if (range.begin == 0) xml += bookmark(block);
        const auto runs = block.runs_in(range);
        for (std::size_t done = 0; const markdown::Run& run : runs) {
            if (const auto stretch = text.stretch_of(block, run)) add_run(block, *stretch, range, direction);
            if (++done % runs_in_a_step == 0 || xml.size() > most_held_bytes) co_yield {done, runs.size(), flush()};
        }
        xml.append(marks_at(range.end)).append("</w:p>");
    }

    std::string bookmark(const Block& block) {
        if (block.anchor.empty()) return {};
        return fmt::format(R"(<w:bookmarkStart w:id="{0}" w:name="{1}"/><w:bookmarkEnd w:id="{0}"/>)", ++bookmark_count,
                           block.anchor);
    }

    static std::string run_properties(const markdown::Marks& marks, bool is_link) {
        std::string properties;
        if (is_link || marks.code)
            properties = fmt::format(R"(<w:rStyle w:val="{}"/>)", is_link ? "Hyperlink" : "VerbatimChar");
        if (marks.bold) properties += "<w:b/><w:bCs/>";
        if (marks.italic) properties += "<w:i/><w:iCs/>";
        if (marks.struck) properties += "<w:strike/>";
        if (marks.raised) properties += R"(<w:vertAlign w:val="superscript"/>)";
        return properties;
    }

    /// `direction` is that of `range`.
    void add_run(const Block& block, const Stretch& stretch, markdown::Range range, const WritingDirection& direction) {
        const markdown::Run& run = *stretch.run;
        xml += marks_at(run.range.begin);
        const std::string shown =
            stretch.inset != nullptr ? drawing(stretch.picture) : words(block, run, range, direction);
        xml += run.link == markdown::no_link ? shown : linked(shown, block.links[run.link].address);
    }

    static std::string words(const Block& block, const markdown::Run& run, markdown::Range range,
                             const WritingDirection& direction) {
        const std::string properties = run_properties(run.marks, run.link != markdown::no_link);
        const bool isolated = is_isolated(block, run);
        const auto leftwards = [&](std::size_t at) { return !isolated && direction.runs_leftwards(at - range.begin); };
        std::string runs;
        for (markdown::Range part{run.range.begin, run.range.begin}; part.end < run.range.end;) {
            part.begin = part.end;
            while (part.end < run.range.end && leftwards(part.end) == leftwards(part.begin)) ++part.end;
            runs += run_xml(part.of(block.text), properties + (leftwards(part.begin) ? "<w:rtl/>" : ""));
        }
        // Or the brackets of `main()` would go with the paragraph.
        if (isolated && direction.starts_right) runs.insert(0, run_xml("\u200E")).append(run_xml("\u200E"));
        return runs;
    }

    std::string linked(std::string_view run, std::string_view address) {
        if (address.starts_with('#'))
            return fmt::format(R"(<w:hyperlink w:anchor="{}">{}</w:hyperlink>)", address.substr(1), run);
        const std::string id = fmt::format("link{}", ++link_count);
        links += relationship(id, "hyperlink", escape_markup(percent_encode(address, "-._~:/?#@!$&'()*+,;=%")));
        return fmt::format(R"(<w:hyperlink r:id="{}">{}</w:hyperlink>)", id, run);
    }

    Steps add_table(const Block& table) {
        constexpr std::array alignments{"left", "center", "right"};
        std::vector<std::size_t> widths;
        co_yield {0, 1, measure_columns(table, widths)};
        xml += R"(<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/>)";
        const bool is_mirrored = starts_right(table);
        if (is_mirrored) xml += "<w:bidiVisual/>";
        xml += R"(<w:tblW w:w="5000" w:type="pct"/></w:tblPr><w:tblGrid>)";
        for (const std::size_t width : widths) xml += fmt::format(R"(<w:gridCol w:w="{}"/>)", width);
        xml += "</w:tblGrid>";
        for (std::size_t first = 0; first < table.cells.size(); first += widths.size()) {
            const bool is_header = first == 0 && table.purpose != markdown::Purpose::front_matter;
            xml += is_header ? "<w:tr><w:trPr><w:tblHeader/></w:trPr>" : "<w:tr>";
            for (std::size_t column = 0; column < widths.size(); ++column) {
                const markdown::Range cell = table.cells[first + column];
                // To Word, "left" is the side at which the cell's own paragraph starts.
                const WritingDirection direction = direction_of(table, cell);
                auto side = table.columns[column];
                const bool wants_right = side == Alignment::right || is_mirrored;
                if (side != Alignment::center)
                    side = wants_right == direction.starts_right ? Alignment::left : Alignment::right;
                xml.append(R"(<w:tc><w:tcPr><w:tcW w:w=")")
                    .append(std::to_string(widths[column]))
                    .append(R"(" w:type="dxa"/></w:tcPr>)");
                const std::string alignment =
                    std::string(R"(<w:jc w:val=")") + alignments.at(std::to_underlying(side)) + R"("/>)";
                co_yield {first, table.cells.size(), add_prose("TableText", alignment, table, cell, direction)};
                xml += "</w:tc>";
            }
            xml += "</w:tr>";
        }
        // Word joins tables that have no paragraph between them.
        xml += "</w:tbl>" + paragraph_xml("Normal", R"(<w:spacing w:after="0" w:line="160" w:lineRule="exact"/>)", "");
    }
};

std::string content_types(bool has_comments) {
    std::vector<std::string> parts{"document", "styles", "numbering", "settings"};
    if (has_comments) parts.insert(parts.end(), {"comments", "commentsExtended"});
    std::string types =
        R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
        R"(<Default Extension="png" ContentType="image/png"/>)"
        R"(<Default Extension="jpeg" ContentType="image/jpeg"/>)"
        R"(<Default Extension="gif" ContentType="image/gif"/>)"
        R"(<Default Extension="xml" ContentType="application/xml"/>)";
    for (const std::string& part : parts) {
        types += fmt::format(R"(<Override PartName="/word/{0}.xml" ContentType="application/)"
                             R"(vnd.openxmlformats-officedocument.wordprocessingml.{0}{1}+xml"/>)",
                             part, part == "document" ? ".main" : "");
    }
    return xml_file("Types", fmt::format(R"(xmlns="{}/package/2006/content-types")", schemas), types);
}

/// Those that follow word/document.xml.
std::vector<WordPart> last_parts(Body& body, bool has_comments) {
    // Without it Word opens the file in its compatibility mode.
    constexpr std::string_view settings =
        R"(<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" )"
        R"(w:val="15"/></w:compat>)";
    if (has_comments) {
        body.links += relationship("comments", "comments", "comments.xml") +
                      R"(<Relationship Id="threads" Target="commentsExtended.xml" )"
                      R"(Type="http://schemas.microsoft.com/office/2011/relationships/commentsExtended"/>)";
    }
    for (const std::string part : {"styles", "numbering", "settings"})
        body.links += relationship(part, part, part + ".xml");
    const bool is_chinese = 2 * body.chinese_lines > body.lines;
    std::vector<WordPart> parts{
        {"word/_rels/document.xml.rels", relationships_file(body.links)},
        {"word/styles.xml", word_file("w:styles", body.is_book ? word::book_styles(is_chinese) : word::styles())},
        {"word/numbering.xml", word_file("w:numbering", body.lists.xml())},
        {"word/settings.xml", word_file("w:settings", settings)},
    };
    if (has_comments) {
        parts.push_back({"word/comments.xml", body.comments.comments_file()});
        parts.push_back({"word/commentsExtended.xml", body.comments.threads_file()});
    }
    for (WordPart& picture : body.media) parts.push_back(std::move(picture));
    return parts;
}

}  // namespace

Steps write_word_parts(const Manuscript& manuscript, const PictureSource& pictures, WordPartWriter write) {
    co_yield {0, 1, write("[Content_Types].xml", content_types(manuscript.has_threads))};
    co_yield {
        0, 1,
        write("_rels/.rels", relationships_file(relationship("document", "officeDocument", "word/document.xml")))};
    Body body{
        {pictures}, write, manuscript.is_book, word::xml_file_start("w:document", word_namespaces()) + "<w:body>"};
    co_yield {0, 1, manuscript.for_each_passage(std::bind_front(&Body::add, &body))};
    body.xml.append(word::page_setup).append("</w:body></w:document>");
    co_yield {1, 1, body.flush()};
    for (const WordPart& part : last_parts(body, manuscript.has_threads)) co_yield {1, 1, write(part.path, part.bytes)};
}

}  // namespace stemma
