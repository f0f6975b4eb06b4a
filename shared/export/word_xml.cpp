#include "export/word_xml.hpp"

#include <format>

#include "export/escape.hpp"
#include "markdown/inline_text.hpp"

namespace stemma::word {

std::string xml_file(std::string_view root, std::string_view attributes, std::string_view contents) {
    return std::format(R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?><{0} {1}>{2}</{0}>)", root, attributes,
                       contents);
}

std::string run_xml(std::string_view text, std::string_view properties) {
    const std::string open = R"(<w:t xml:space="preserve">)";
    std::string contents = markdown::replace_all(escape_markup(text), "\n", "</w:t><w:br/>" + open);
    contents = markdown::replace_all(contents, "\t", "</w:t><w:tab/>" + open);
    return std::format("<w:r><w:rPr>{}</w:rPr>{}{}</w:t></w:r>", properties, open, contents);
}

std::string paragraph_xml(std::string_view style, std::string_view properties, std::string_view runs) {
    return std::format(R"(<w:p><w:pPr><w:pStyle w:val="{}"/>{}</w:pPr>{}</w:p>)", style, properties, runs);
}

}  // namespace stemma::word
