#include "ui/markdown/to_markdown.hpp"

#include <gtest/gtest.h>

#include "shared/markdown/blocks_of.hpp"

namespace stemma::markdown {
namespace {

/// What is copied from the first `from` in what is shown to the end of the last `to`; or else everything.
std::string copied(std::string_view source, std::string_view from = "", std::string_view to = "",
                   Syntax syntax = Syntax::message) {
    const std::vector<Block> blocks = blocks_of(source, syntax);
    std::vector<BlockPart> parts;
    for (const Block& block : blocks) {
        const std::size_t begin = parts.empty() ? block.text.find(from) : 0;
        if (begin != std::string::npos) parts.push_back({&block, {begin, block.text.size()}});
    }
    while (!parts.back().block->text.contains(to)) parts.pop_back();
    parts.back().range.end = parts.back().block->text.rfind(to) + to.size();
    return to_markdown(parts);
}

TEST(Rewrite, APageComesBackWithAllThatItAdds) {
    constexpr std::string_view source = R"(---
title: Tides
tags:
  - sea
---

See [below](#why)[^1], **$a*b_c$** and [![The \*map](a.png)](https://example.com).

> [!NOTE]
>
> One

> [!TIP]
>
> Two

<details>
<summary>Why</summary>

$$
x \\ y
$$

</details>

[^1]: A note.)";
    EXPECT_EQ(copied(source, "", "", Syntax::page), source);
    EXPECT_EQ(copied("a ![The map](<a b.png>) $x^2$", "The", "map", Syntax::page), "![The map](<a b.png>)");
    EXPECT_EQ(copied("so $x^2 + y$ holds", "so", "x", Syntax::page), "so $x^2 + y$");
}

TEST(Rewrite, TidyMarkdownComesBackAsItWasWritten) {
    constexpr std::string_view source = R"(## The `tide` *plan*

Read [the **guide**](https://example.com/guide) or https://example.com/a_b, ~~now~~: 2 * 3, snake_case, a < b & c.
她低声说**「别开门」**然后熄了灯

9. one
   - [x] two
   - three

     ```js
     let a;
     ```
10. four

> Quoted
> twice
>
> - and listed

---

| State | Cost |
| --- | --: |
| `draft\|final` | **3**<br>4 |

````md
```
````)";
    EXPECT_EQ(copied(source), source);
}

TEST(Rewrite, WhatLiesWithinOneStyleOrOneBlockOfCodeComesBare) {
    EXPECT_EQ(copied("Leave at **dawn** today", "dawn", "dawn"), "dawn");
    EXPECT_EQ(copied("Run `a *b*` now", "a *", "b*"), "a *b*");
    EXPECT_EQ(copied("```sh\nls *\ncd\n```"), "ls *\ncd");
    EXPECT_EQ(copied("|a|b|\n|-|-|\n|c *d*|e|", "c", "d"), "c *d*");
}

TEST(Rewrite, APartClosesWhatItOpensAndKeepsSpacesOutside) {
    EXPECT_EQ(copied("# At **first light** we go", "light", "we"), "**light** we");
    EXPECT_EQ(copied("At **first light**", "At", "first "), "At **first** ");
    EXPECT_EQ(copied("- a\n  - b\n    - c\n    - d", "c", "d"), "- c\n- d");
    EXPECT_EQ(copied("See\n\n```c\nint n;\nint m;\n```", "See", "n;"), "See\n\n```c\nint n;\n```");
    EXPECT_EQ(copied("|a|b|\n|-|-|\n|c|d|\n|e|f|\n|g|h|", "e", "f"), "| a | b |\n| --- | --- |\n| e | f |");
}

TEST(Rewrite, EscapesOnlyWhatWouldBeMisreadAndNeverWhatAPersonTyped) {
    EXPECT_EQ(copied("\\*a\\* **b**\n\n1\\. c"), "\\*a\\* **b**\n\n1\\. c");
    const Block typed = blocks_of("*a* <b>\n# c", Syntax::plain)[0];
    const std::vector<BlockPart> twice(2, {&typed, {0, typed.text.size()}});
    EXPECT_EQ(to_markdown(twice), typed.text + "\n\n" + typed.text);
}

}  // namespace
}  // namespace stemma::markdown
