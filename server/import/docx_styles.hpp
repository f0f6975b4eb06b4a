#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "import/xml.hpp"

// What a Word file's styles and numbering make of its paragraphs.
namespace stemma::docx {

/// Of a style or a bookmark. A longer one is cut, since it is copied for each piece of text that it applies to.
inline constexpr std::size_t longest_name = 100;

/// Those of a style, a paragraph or a run. What is missing is inherited.
struct Properties {
    std::string style;  ///< For a style, the one that it is based on.
    std::optional<bool> bold;
    std::optional<bool> italic;
    std::optional<bool> struck;
    std::optional<bool> hidden;
    std::optional<int> outline_level;  ///< From 0; 9 is body text.
    std::optional<int> list;
    std::optional<int> list_level;
    bool is_raised = false;
    bool has_rule = false;

    void read(const XmlElement& element);
    void inherit(const Properties& base);
};

enum class Purpose { text, title, contents, quote, code, footnote };

struct Style : Properties {
    Purpose purpose = Purpose::text;
};

/// Reads styles.xml.
class Styles : public XmlHandler {
public:
    bool open(const XmlElement& element) override;
    /// Ids are localised, or mere numbers, so a style is known by its name and by what it is based on.
    [[nodiscard]] Style resolve(const Properties& own) const;

private:
    struct Defined : Properties {
        std::string name;
    };
    std::map<std::string, Defined> defined_;
    Defined* current_ = nullptr;
};

/// Reads numbering.xml, and then counts the paragraphs of each list.
class Numbering : public XmlHandler {
public:
    struct Item {
        int number = 0;     ///< 0 for a bullet.
        std::string label;  ///< As Word shows it, such as "Chapter 3".
    };

    bool open(const XmlElement& element) override;
    [[nodiscard]] std::optional<Item> next(const Properties& paragraph);

private:
    struct Level {
        std::string format;
        std::string text;
        int start = 1;
        int count = 0;
    };
    using Levels = std::array<Level, 9>;

    std::map<int, Levels> abstract_;
    std::map<int, Levels> lists_;
    Levels* current_ = nullptr;
    std::size_t level_ = 0;
};

}  // namespace stemma::docx
