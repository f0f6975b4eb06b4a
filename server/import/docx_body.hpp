#pragma once

#include <map>
#include <string>
#include <vector>

#include "import/docx_styles.hpp"
#include "import/left_out.hpp"
#include "import/prose.hpp"

namespace stemma::docx {

/// Turns the text of a Word file into markdown, with tracked changes accepted. It reads the main part, and then those
/// of the footnotes and the endnotes.
class BodyReader : public XmlHandler {
public:
    /// `links` are the addresses of the main part's relationships.
    BodyReader(const Styles& styles, Numbering& numbering, const std::map<std::string, std::string>& links,
               std::size_t most_bytes)
        : styles_(styles), numbering_(numbering), links_(links), most_bytes_(most_bytes) {}

    /// It has stopped reading, since the text passed `most_bytes`.
    [[nodiscard]] bool is_too_long() const { return taken_bytes_ > most_bytes_ || markdown.size() > most_bytes_; }

    bool open(const XmlElement& element) override;
    void close(std::string_view name) override;
    void text(std::string_view piece) override;

    std::string markdown;
    std::string title;
    LeftOut left_out;

private:
    struct Paragraph {
        Properties properties;
        std::vector<std::vector<ProseSpan>> lines{1};
        Properties run;
        std::string link;      ///< An address or, after a `#`, a bookmark.
        std::string bookmark;  ///< Its own.
        bool joins_next = false;
    };

    bool open_in_paragraph(const XmlElement& element, Paragraph& paragraph);
    void open_in_run(const XmlElement& element, Paragraph& paragraph);
    bool open_structure(const XmlElement& element);
    void add_text(std::string_view piece);
    void cite_note(const std::string& key);
    void end_paragraph();
    void write_paragraph(Paragraph& paragraph);
    void write_text(Paragraph& paragraph, const Style& style, std::size_t bytes);
    void write_block(const std::string& block, bool is_item = false);
    void write_table();

    const Styles& styles_;
    Numbering& numbering_;
    const std::map<std::string, std::string>& links_;
    std::size_t most_bytes_;
    std::size_t taken_bytes_ = 0;
    std::vector<Paragraph> open_;                  ///< A text box has paragraphs inside another.
    std::vector<std::vector<ProseSpan>> carried_;  ///< Of a paragraph whose end was deleted.
    bool in_paragraph_properties_ = false;
    bool in_text_ = false;
    int table_depth_ = 0;
    std::vector<std::vector<std::string>> rows_;
    std::map<std::string, std::string> note_labels_;
    std::string note_;  ///< The label of the one that is being read.
    bool has_note_text_ = false;
    int list_depth_ = 0;
};

}  // namespace stemma::docx
