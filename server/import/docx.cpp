#include "import/docx.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "import/docx_body.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

/// Reads a .rels part.
struct DocxRelationships : XmlHandler {
    std::filesystem::path folder;
    std::multimap<std::string, std::string> parts;  ///< Their paths, by the last word of their type.
    std::map<std::string, std::string> links;

    bool open(const XmlElement& element) override {
        const std::string_view type = element.attribute("Type");
        const std::string_view target = element.attribute("Target");
        if (type.ends_with("/hyperlink")) {
            constexpr std::size_t longest_address = 2048;
            if (target.size() <= longest_address) links.emplace(element.attribute("Id"), target);
        } else {
            parts.emplace(last_part(type), (folder / target).lexically_normal().relative_path());
        }
        return true;
    }

    [[nodiscard]] std::string path_of(const std::string& type, const std::string& usual) const {
        const auto found = parts.find(type);
        return found == parts.end() ? (folder / usual).string() : found->second;
    }
};

struct DocxTextFinder : XmlHandler {
    bool has_text = false;
    bool in_text = false;

    bool open(const XmlElement& element) override {
        in_text = element.name == "t";
        return true;
    }
    void text(std::string_view piece) override { has_text |= in_text && !is_blank(piece); }
};

Result<> read_part(const DocxParts& parts, const std::string& path, XmlHandler& handler) {
    return parts(path).and_then(
        [&](const std::string& xml) { return xml.empty() ? Result<>() : read_xml(xml, handler); });
}

void note_margins(const DocxParts& parts, const DocxRelationships& related, LeftOut& left_out) {
    constexpr int most_read = 12;
    for (int count = 0; const auto& [type, path] : related.parts) {
        if (type != "header" && type != "footer") continue;
        DocxTextFinder margin;
        if (++count > most_read || !read_part(parts, path, margin) || margin.has_text)
            left_out.add("Page headers and footers");
    }
}

}  // namespace

Result<Book> read_docx(const DocxParts& parts, std::string_view file_name, const Limits& limits) {
    DocxRelationships package;
    if (const auto read = read_part(parts, "_rels/.rels", package); !read) return propagate(read);
    const std::filesystem::path main = package.path_of("officeDocument", "word/document.xml");
    DocxRelationships related;
    related.folder = main.parent_path();
    const auto listed = read_part(parts, (related.folder / "_rels" / main.filename()).string() + ".rels", related);
    if (!listed) return propagate(listed);

    docx::Styles styles;
    docx::Numbering numbering;
    docx::BodyReader body(styles, numbering, related.links, most_book_bytes(limits));
    const std::initializer_list<std::pair<std::string, XmlHandler*>> in_order{
        {related.path_of("styles", "styles.xml"), &styles},
        {related.path_of("numbering", "numbering.xml"), &numbering},
        {main.string(), &body},
        {related.path_of("footnotes", "footnotes.xml"), &body},
        {related.path_of("endnotes", "endnotes.xml"), &body}};
    for (const auto& [path, handler] : in_order) {
        if (const auto read = read_part(parts, path, *handler); !read) return propagate(read);
    }
    if (body.is_too_long()) return book_too_long(limits);
    if (const auto fits = check_book_lines(body.markdown); !fits) return propagate(fits);
    note_margins(parts, related, body.left_out);
    // The line break keeps a rule at the very top from being read as front matter.
    Book book = split_book('\n' + body.markdown, file_name, body.title);
    book.warnings = body.left_out.sentences();
    return book;
}

bool is_docx(const ZipArchive& archive) {
    return std::ranges::any_of(archive.members(), [](const ZipArchive::Member& member) {
        const std::string name = ascii_lower(member.name);
        return name.starts_with("word/document") && name.ends_with(".xml");
    });
}

Result<Book> read_docx(const ZipArchive& archive, std::string_view file_name, std::uint64_t file_bytes,
                       const Limits& limits) {
    constexpr std::uint64_t most_for_xml = 1U << 30U;
    constexpr std::uint64_t always_allowed = 16'000'000;
    constexpr std::uint64_t best_packing = 100;  // Word's markup packs to between a fifth and a fortieth.
    const std::uint64_t most = std::min({std::uint64_t{limits.import_session_bytes}, most_for_xml,
                                         std::max(always_allowed, best_packing * file_bytes)});
    std::uint64_t left = most;
    const auto read = [&](const std::string& path) -> Result<std::string> {
        const auto member = std::ranges::find(archive.members(), ascii_lower(path),
                                              [](const ZipArchive::Member& each) { return ascii_lower(each.name); });
        std::string xml;
        if (member == archive.members().end()) return xml;
        if (member->bytes > left)
            return unusable(fmt::format("Its text unpacks to more than {}. Import it in parts.", spell_bytes(most)));
        left -= member->bytes;
        const auto unpacked = archive.read(*member, [&](std::string_view block) {
            xml += block;
            return Result<>();
        });
        if (!unpacked) return propagate(unpacked);
        return xml;
    };
    return read_docx(read, file_name, limits);
}

}  // namespace stemma
