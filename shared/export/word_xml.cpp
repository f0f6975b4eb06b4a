#include "export/word_xml.hpp"

#include "export/escape.hpp"

namespace stemma::word {

std::string xml_file_start(std::string_view root, std::string_view attributes) {
    return std::string(R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?><)")
        .append(root)
        .append(" ")
        .append(attributes)
        .append(">");
}

std::string xml_file(std::string_view root, std::string_view attributes, std::string_view contents) {
    return xml_file_start(root, attributes).append(contents).append("</").append(root).append(">");
}

std::string run_xml(std::string_view text, std::string_view properties) {
    constexpr std::string_view open = R"(<w:t xml:space="preserve">)";
    std::string xml = "<w:r><w:rPr>";
    xml.append(properties).append("</w:rPr>").append(open);
    for (const char byte : escape_markup(text)) {
        if (byte == '\n' || byte == '\t') {
            xml.append(byte == '\n' ? "</w:t><w:br/>" : "</w:t><w:tab/>").append(open);
        } else {
            xml += byte;
        }
    }
    xml += "</w:t></w:r>";
    return xml;
}

std::string paragraph_start(std::string_view style, std::string_view properties) {
    std::string xml = R"(<w:p><w:pPr><w:pStyle w:val=")";
    xml.append(style).append(R"("/>)").append(properties).append("</w:pPr>");
    return xml;
}

std::string paragraph_xml(std::string_view style, std::string_view properties, std::string_view runs) {
    return paragraph_start(style, properties).append(runs).append("</w:p>");
}

}  // namespace stemma::word
