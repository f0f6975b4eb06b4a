#include "import/docx_styles.hpp"

#include <algorithm>
#include <charconv>

#include "markdown/inline_text.hpp"
#include "text/plain.hpp"

namespace stemma::docx {
namespace {

int small_number(std::string_view text) {
    int number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return std::clamp(number, 0, 1'000'000);
}

std::size_t level_index(int level) { return static_cast<std::size_t>(std::min(level, 8)); }

Purpose purpose_of(std::string_view name) {
    if (name == "title" || name == "标题" || name == "標題") return Purpose::title;
    if (starts_with_any(name, {"toc", "目录", "contents", "wpsoffice手动目录"})) return Purpose::contents;
    if (name.contains("quot") || name == "blocktext" || name == "引用") return Purpose::quote;
    if (name == "sourcecode") return Purpose::code;
    return name == "footnotetext" ? Purpose::footnote : Purpose::text;
}

std::optional<int> outline_level_of(std::string_view name) {
    if (!skip_prefix(name, {"heading", "标题", "標題"}) || name.size() != 1 || name < "1" || name > "9") return {};
    return name.front() - '1';
}

}  // namespace

void Properties::read(const XmlElement& element) {
    const std::string_view name = element.name;
    const std::string_view value = element.attribute("val");
    const bool is_on = value != "0" && value != "false" && value != "off";
    if (name == "pStyle" || name == "rStyle" || name == "basedOn") style = whole_characters(value, longest_name);
    if (name == "b") bold = is_on;
    if (name == "i") italic = is_on;
    if (name == "strike" || (name == "dstrike" && is_on)) struck = is_on;
    if (name == "vanish") hidden = is_on;
    if (name == "outlineLvl") outline_level = small_number(value);
    if (name == "numId") list = small_number(value);
    if (name == "ilvl") list_level = small_number(value);
    if (name == "vertAlign") is_raised = value == "superscript";
    if (name == "bottom") has_rule = value != "nil" && value != "none";
}

void Properties::inherit(const Properties& base) {
    for (const auto flag : {&Properties::bold, &Properties::italic, &Properties::struck, &Properties::hidden}) {
        if (!(this->*flag)) this->*flag = base.*flag;
    }
    for (const auto number : {&Properties::outline_level, &Properties::list, &Properties::list_level}) {
        if (!(this->*number)) this->*number = base.*number;
    }
}

bool Styles::open(const XmlElement& element) {
    if (element.name == "style") {
        current_ = &defined_[std::string(whole_characters(element.attribute("styleId"), longest_name))];
    } else if (current_ != nullptr) {
        if (element.name == "name") current_->name = element.attribute("val");
        current_->read(element);
    }
    return !element.name.ends_with("Change") && element.name != "docDefaults";
}

Style Styles::resolve(const Properties& own) const {
    constexpr int longest_chain = 12;
    Style style{own};
    std::string id = own.style;
    for (int step = 0; step < longest_chain && !id.empty(); ++step) {
        const auto found = defined_.find(id);
        std::string name =
            ascii_lower(whole_characters(found == defined_.end() ? id : found->second.name, longest_name));
        std::erase(name, ' ');
        const Purpose purpose = purpose_of(name);
        // A subtitle may be based on the title, and is none.
        if (style.purpose == Purpose::text && (step == 0 || purpose != Purpose::title)) style.purpose = purpose;
        style.inherit({.outline_level = outline_level_of(name)});
        if (found == defined_.end()) break;
        style.inherit(found->second);
        id = found->second.style;
    }
    return style;
}

bool Numbering::open(const XmlElement& element) {
    constexpr std::size_t most_lists = 20'000;
    const std::string_view name = element.name;
    const std::string_view value = whole_characters(element.attribute("val"), longest_name);
    if (abstract_.size() + lists_.size() > most_lists) return false;
    if (name == "abstractNum") current_ = &abstract_[small_number(element.attribute("abstractNumId"))];
    if (name == "num") current_ = &lists_[small_number(element.attribute("numId"))];
    if (current_ == nullptr) return true;
    if (name == "abstractNumId") *current_ = abstract_[small_number(value)];
    if (name == "lvl" || name == "lvlOverride") level_ = level_index(small_number(element.attribute("ilvl")));
    Level& level = current_->at(level_);
    if (name == "numFmt") level.format = value;
    if (name == "lvlText") level.text = value;
    if (name == "start" || name == "startOverride") level.start = small_number(value);
    return true;
}

std::optional<Numbering::Item> Numbering::next(const Properties& paragraph) {
    const auto list = lists_.find(paragraph.list.value_or(0));
    if (list == lists_.end()) return std::nullopt;
    const std::size_t index = level_index(paragraph.list_level.value_or(0));
    for (std::size_t deeper = index + 1; deeper < list->second.size(); ++deeper) list->second.at(deeper).count = 0;
    Level& level = list->second.at(index);
    if (level.format == "none" || is_blank(level.text)) return std::nullopt;
    if (level.format == "bullet") return Item{};
    const int number = level.start + level.count++;
    return Item{number, markdown::replace_all(level.text, '%' + std::to_string(index + 1), std::to_string(number))};
}

}  // namespace stemma::docx
