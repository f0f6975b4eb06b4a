#include "export/word_styles.hpp"

#include <fmt/format.h>

#include "markdown/inline_text.hpp"

namespace stemma::word {
namespace {

constexpr const char* fixed_styles = R"(
<w:docDefaults>
 <w:rPrDefault><w:rPr>
  <w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="DengXian" w:cs="Arial"/>
  <w:sz w:val="22"/><w:szCs w:val="22"/><w:lang w:val="en-US" w:eastAsia="zh-CN"/>
 </w:rPr></w:rPrDefault>
 <w:pPrDefault><w:pPr><w:spacing w:after="140" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
<w:style w:type="paragraph" w:styleId="ListParagraph">
 <w:name w:val="List Paragraph"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr><w:spacing w:after="80"/></w:pPr>
</w:style>
<w:style w:type="paragraph" w:styleId="Quote">
 <w:name w:val="Quote"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:pBdr><w:left w:val="single" w:sz="18" w:space="10" w:color="DEDCD6"/></w:pBdr></w:pPr>
 <w:rPr><w:color w:val="5A5D66"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="SourceCode">
 <w:name w:val="Source Code"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:shd w:val="clear" w:color="auto" w:fill="F6F5F2"/><w:spacing w:line="240" w:lineRule="auto"/></w:pPr>
 <w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/><w:noProof/><w:sz w:val="19"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="TableText">
 <w:name w:val="Table Text"/><w:basedOn w:val="Normal"/>
 <w:pPr><w:spacing w:before="50" w:after="50" w:line="240" w:lineRule="auto"/></w:pPr>
 <w:rPr><w:sz w:val="20"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="FootnoteText">
 <w:name w:val="footnote text"/><w:basedOn w:val="ListParagraph"/><w:rPr><w:sz w:val="19"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Summary">
 <w:name w:val="Summary"/><w:basedOn w:val="Normal"/><w:pPr><w:keepNext/></w:pPr><w:rPr><w:b/><w:bCs/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:customStyle="1" w:styleId="Formula">
 <w:name w:val="Formula"/><w:basedOn w:val="Normal"/><w:pPr><w:jc w:val="center"/></w:pPr>
</w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="VerbatimChar">
 <w:name w:val="Verbatim Char"/>
 <w:rPr>
  <w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/><w:noProof/><w:shd w:val="clear" w:color="auto" w:fill="F6F5F2"/>
 </w:rPr>
</w:style>
<w:style w:type="character" w:styleId="Hyperlink">
 <w:name w:val="Hyperlink"/><w:rPr><w:color w:val="3D4CC4"/><w:u w:val="single"/></w:rPr>
</w:style>
<w:style w:type="table" w:styleId="TableGrid">
 <w:name w:val="Table Grid"/>
 <w:tblPr>
  <w:tblBorders>
   <w:top w:val="single" w:sz="4" w:color="B8B6B0"/><w:left w:val="single" w:sz="4" w:color="B8B6B0"/>
   <w:bottom w:val="single" w:sz="4" w:color="B8B6B0"/><w:right w:val="single" w:sz="4" w:color="B8B6B0"/>
   <w:insideH w:val="single" w:sz="4" w:color="B8B6B0"/><w:insideV w:val="single" w:sz="4" w:color="B8B6B0"/>
  </w:tblBorders>
  <w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar>
 </w:tblPr>
</w:style>)";

}  // namespace

std::string styles() {
    std::string xml = fixed_styles;
    for (int level = 1; const int size : {40, 30, 25, 23, 22, 22}) {
        xml += fmt::format(
            R"(<w:style w:type="paragraph" w:styleId="Heading{0}"><w:name w:val="heading {0}"/>)"
            R"(<w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/><w:pPr><w:keepNext/><w:keepLines/>)"
            R"(<w:spacing w:before="300" w:after="100"/><w:outlineLvl w:val="{1}"/></w:pPr>)"
            R"(<w:rPr><w:b/><w:bCs/><w:sz w:val="{2}"/><w:szCs w:val="{2}"/></w:rPr></w:style>)",
            level, level - 1, size);
        ++level;
    }
    // In the order of `markdown::Alert`.
    for (int number = 1; const char* color : {"3D4CC4", "1B6B3D", "A0348A", "835400", "B3261E"}) {
        xml += fmt::format(
            R"(<w:style w:type="paragraph" w:customStyle="1" w:styleId="Alert{0}"><w:name w:val="Alert {0}"/>)"
            R"(<w:basedOn w:val="Normal"/><w:pPr><w:pBdr><w:left w:val="single" w:sz="18" w:space="10" w:color="{1}"/>)"
            R"(</w:pBdr></w:pPr></w:style>)",
            number++, color);
    }
    return xml;
}

std::string book_styles(bool is_chinese) {
    using markdown::replace_all;
    std::string xml = styles() + R"(
<w:style w:type="paragraph" w:styleId="Title">
 <w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:spacing w:before="4000"/><w:jc w:val="center"/></w:pPr><w:rPr><w:b/><w:bCs/><w:sz w:val="56"/></w:rPr>
</w:style>
<w:style w:type="paragraph" w:styleId="BodyText">
 <w:name w:val="Body Text"/><w:basedOn w:val="Normal"/><w:qFormat/>
 <w:pPr><w:spacing w:line="360" w:lineRule="auto"/><w:ind/></w:pPr><w:rPr><w:sz w:val="24"/></w:rPr>
</w:style>)";
    constexpr std::string_view first_heading = R"(<w:spacing w:before="300" w:after="100"/><w:outlineLvl w:val="0"/>)";
    xml = replace_all(xml, first_heading,
                      R"(<w:pageBreakBefore/><w:spacing w:before="600" w:after="480"/><w:jc w:val="center"/>)"
                      R"(<w:outlineLvl w:val="0"/>)");
    xml = replace_all(replace_all(xml, "Calibri", "Times New Roman"), "DengXian", "SimSun");
    if (!is_chinese) return xml;
    // The hint gives quotation marks, dashes and ellipses their full width.
    xml = replace_all(xml, R"(w:eastAsia="SimSun")", R"(w:eastAsia="SimSun" w:hint="eastAsia")");
    xml = replace_all(xml, "<w:rPr><w:b/><w:bCs/><w:sz ",
                      R"(<w:rPr><w:rFonts w:eastAsia="SimHei"/><w:b/><w:bCs/><w:sz )");
    return replace_all(xml, "<w:ind/>", R"(<w:ind w:firstLineChars="200" w:firstLine="480"/>)");
}

}  // namespace stemma::word
