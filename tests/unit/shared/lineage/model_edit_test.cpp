#include "lineage/model_edit.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "compare/anchor.hpp"
#include "lineage/model_answer.hpp"

namespace stemma {
namespace {

const std::string matter = "---\ntitle: Ferry\n---\n\n";
const std::string goals = "# Ferry\n\n## Goals\n\nCross in an hour.[^1]\n\n";
const std::string risks = "## Risks\n\nFog, says [the log][log].\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n";
const std::string definitions = "[^1]: At slack water.\n[log]: https://example.com/log\n";
const std::string design = matter + goals + risks + definitions;
const std::string faster = "# Ferry\n\n## Goals\n\nCross in a minute.[^1]\n\n";

/// The new text, or the code of what is wrong with it.
std::string outcome(const std::string& base, ModelEdit edit) {
    edit.is_document = true;
    const auto checked = check_model_edit({"", base}, edit);
    if (!checked) return std::string(name_of(checked.error().code));
    return checked->defect ? std::string(name_of(checked->defect->code)) : checked->content.body;
}

std::string rewritten(const std::string& base, const std::string& answer, const std::string& request = "Faster") {
    return outcome(base, {.answer = {"", answer}, .scope = {request}});
}

std::string selected(const std::string& base, std::string_view selection, const std::string& answer) {
    return outcome(base, {.answer = {"", answer}, .passage = find_passage(base, selection, 0)});
}

std::string section(const std::string& base, const std::string& heading, const std::string& answer) {
    return outcome(base, {.answer = {"", answer}, .heading = heading});
}

TEST(ModelEdit, AnAnswerIsNeverTrimmedForResemblingItsSurroundings) {
    const std::string answer = "Her father blocks the door. She hates the town. He says the river needs her.";
    EXPECT_EQ(
        selected("Mara rows the ferry at dawn. They argue. She leaves the town that night.", "They argue.", answer),
        "Mara rows the ferry at dawn. " + answer + " She leaves the town that night.");
    for (const std::string block :
         {"| name | size |\n|---|---|\n| a | 1 |", "```\nlet size = 1;\n```", "```js\nlet size = 1;\n```"}) {
        std::string added = "Sizes vary.\n\n" + block;
        added.replace(added.find('1'), 1, "2");
        EXPECT_EQ(selected(fmt::format("{0}\n\nSizes vary.\n\n{0}\n", block), "Sizes vary.", added),
                  fmt::format("{0}\n\n{1}\n\n{0}\n", block, added));
    }
}

TEST(ModelEdit, OnlyAnExactEchoAtTheEdgeIsCut) {
    const std::string card = "她回到王城。她带着一把刀。天亮了。";
    for (const char* answer :
         {"她空着手。", "她回到王城。她空着手。", "她回到王城。她空着手。天亮了。", "```\n她空着手。\n```"})
        EXPECT_EQ(selected(card, "她带着一把刀。", answer), "她回到王城。她空着手。天亮了。") << answer;
    EXPECT_EQ(selected(card, "她带着一把刀。", "深夜。她回到王城。她空着手。天亮了。雨停了。"), "echo");
    EXPECT_EQ(selected("She takes a knife home.", "a knife", "She takes two swords home."),
              "She takes two swords home.");
    EXPECT_EQ(selected("```js\nf(1);\n```\n", "f(1);", "```js\nf(2);\n```"), "```js\nf(2);\n```\n");
}

TEST(ModelEdit, WrappingIsTakenOff) {
    const std::string wanted = matter + faster + risks + definitions;
    for (const std::string& answer : {"```markdown\n" + wanted + "```", "Sure! Here is the design:\n\n" + wanted,
                                      "好的，以下是修改后的文档：\n\n```md\n" + wanted + "```\n\n如需调整请告诉我。",
                                      "<design>\n" + wanted + "</design>", "<document>" + wanted,
                                      "<think>Hm.</think>" + wanted + "\nLet me know if you want any changes."}) {
        EXPECT_EQ(rewritten(design, answer), wanted) << answer;
        EXPECT_EQ(read_document(answer), wanted) << answer;
    }
    const std::string with_code = "# A\n\n```sh\nls\n```\n\nEnd.\n";
    EXPECT_EQ(read_document("```markdown\n" + with_code + "```\n"), with_code);
    EXPECT_EQ(read_document(with_code), with_code);
    EXPECT_EQ(selected("A. B.", "B.", "Here is what he said:\nGo home."), "A. Here is what he said:\nGo home.");
    EXPECT_EQ(selected("A. B.", "B.", "Here is the revised passage:\n\nGo home."), "A. Go home.");
}

TEST(ModelEdit, WhatOnlyLooksLikeWrappingStays) {
    for (const char* text :
         {"<design>\n# A\n</design>\n\nThat tag starts a block.\n", "<details>\n# A\n</details>\n",
          "# 部署\n\n## 配置\n\n如果需要修改端口，请设置 PORT。\n",
          "# A\n\nFeel free to open an issue if you have further questions.\n",
          "这是一个关于渡船的故事。\n\n# 第一章\n\n雾。\n", "Heresy was the only crime in Vell.\n\n# One\n",
          "To set up, run this.\n\n```\n# install\nnpm ci\n```\n\nThen open port 8080.\n"})
        EXPECT_EQ(read_document(text), text);
    for (const std::string text :
         {"以下是 2.0 版本的已知风险：\n\n- 雾", "Here is the text that the sign must show:\n\n> Closed.",
          "```\nsrc/\n  tide.py\n```", "Sold.\n\nLet me know if you need anything further."})
        EXPECT_EQ(section("## A\n\nOne.\n", "A", text), "## A\n\n" + text + "\n");
    EXPECT_EQ(rewritten("Hi.\n\nLet me know if you want chnages.", "Hi.\n\nLet me know if you want changes."),
              "Hi.\n\nLet me know if you want changes.");
    EXPECT_EQ(selected("He blocks the door.", "blocks the door.", "Her father blocks it."), "He Her father blocks it.");
    EXPECT_EQ(selected("Nobody could fix it.", "Nobody could fix", "Nobody had the wit."), "Nobody had the wit. it.");
}

TEST(ModelEdit, OrdinaryProseIsNoPlaceholder) {
    for (const std::string text : {"The rest of the crew felt the same.", "其他人都走了，只有海不变。", "“……”",
                                   "MARA\n(continued)\nNever.", "Carry forty (the remaining seats stay the same)."})
        EXPECT_EQ(selected("A.\n\nThey wait on the quay for hours. Nobody comes at all.\n",
                           "They wait on the quay for hours. Nobody comes at all.", text),
                  "A.\n\n" + text + "\n");
}

TEST(ModelEdit, AChanceWordInTheRequestExcusesNothing) {
    const std::string without_table = faster + risks.substr(0, risks.find('|'));
    for (const char* request : {"Add a short note", "Mention the dropdown", "Remove the word “hour”",
                                "在开头加一句简介", "In the risks, say faster"})
        EXPECT_EQ(rewritten(design, without_table, request), "left_out") << request;
    EXPECT_EQ(rewritten(design, goals + "## Rollout\n\nIn May.\n", "Add a rollout"), "left_out");
    for (const std::string stub :
         {"Unchanged.", "(no edits here)", "*See previous version.*", "略", "(le reste est inchangé)"})
        EXPECT_THAT(rewritten(design + "\nIce may freeze the winch in any winter.\n",
                              fmt::format("{}## Risks\n\n{}", faster, stub)),
                    testing::AnyOf("left_out", "placeholder"))
            << stub;
    EXPECT_EQ(outcome(design, {.answer = {"", "The deck is oak."},
                               .heading = "Risks",
                               .scope = {"Add to Risks that the deck is oak"}}),
              "left_out");
}

TEST(ModelEdit, WhatWasAskedForIsNotHeldBack) {
    const std::string card =
        "Mara rows the ferry at dawn, as her mother did.\n\nHer father blocks the door every night.\n\nShe leaves the "
        "town.";
    for (const char* request : {"Make it one line", "Too long. Make it brief", "太长了，改成一句话"})
        EXPECT_EQ(rewritten(card, "A ferry girl flees.", request), "A ferry girl flees.") << request;
    EXPECT_EQ(rewritten(card, "A ferry girl flees.", "Darken the ending"), "left_out");
    EXPECT_THAT(rewritten(design, goals, "Remove the last section"), testing::StartsWith(matter + goals));
    EXPECT_THAT(rewritten(design, "# Ferry\n\n## Context\n\nA river.\n\n## Decision\n\nA boat.\n",
                          "Restructure this as an ADR"),
                testing::HasSubstr("A boat."));
}

TEST(ModelEdit, WhatIsMerelyOmittedIsPutBack) {
    EXPECT_EQ(rewritten(design, faster + risks), matter + faster + risks + definitions);
    EXPECT_EQ(rewritten(design, faster.substr(faster.find("##")) + risks), matter + faster + risks + definitions);
    EXPECT_THAT(rewritten(design, "# Ferry\n\n## Goals\n\nCross.\n\n" + risks, "Reword the goals"),
                testing::AllOf(testing::HasSubstr("[log]: "), testing::Not(testing::HasSubstr("[^1]"))));
}

TEST(ModelEdit, APlaceholderIsDoubtful) {
    for (const char* rest :
         {"[... rest of the document unchanged ...]", "（其余内容保持不变）", "<!-- unchanged -->", "...",
          "*(The remaining sections stay the same.)*", "## Risks\n\n(unchanged)", "以下内容不变。"})
        EXPECT_EQ(rewritten(design, faster + rest), "placeholder") << rest;
    EXPECT_EQ(rewritten("她回城。她带着刀。天亮了。", "她潜回城。（其余内容保持不变）"), "placeholder");
    const std::string plain = matter + goals + "The rest of the API is unchanged.\n\n" + risks + definitions;
    EXPECT_EQ(rewritten(design, plain), plain);
}

TEST(ModelEdit, LeavingOutWhatTheRequestDidNotConcernIsDoubtful) {
    const std::string without_table = faster + risks.substr(0, risks.find('|'));
    for (const std::string& answer : {faster, faster + "## Risks\n", without_table, faster + "## Risks\n\nFog, sa"})
        EXPECT_EQ(rewritten(design, answer), "left_out") << answer;
    EXPECT_EQ(rewritten(design, faster, "Shorten the goals"), "left_out");
    EXPECT_THAT(rewritten(design, goals, "Remove the risks"),
                testing::EndsWith("hour.[^1]\n\n[^1]: At slack water.\n"));
    EXPECT_EQ(rewritten("One.\n\nTwo.\n\nThree.\n", "Uno.\n\nTwo.\n"), "left_out");
    EXPECT_EQ(rewritten("# A\n\n## B\n\nOne.\n", "# 甲\n\n## 乙\n\n一。\n", "Translate"), "# 甲\n\n## 乙\n\n一。\n");
}

TEST(ModelEdit, ALoopOrAnOpenFenceIsDoubtful) {
    EXPECT_EQ(selected(design, "Fog", "Ice. Ice. Ice. Ice. Ice. Ice. Ice. Ice. Ice. Ice. Ice"), "repeats");
    EXPECT_EQ(section(design, "Goals", "Run:\n\n```sh\ncross"), "open_fence");
}

TEST(ModelEdit, ASectionIsReplacedAndNothingElse) {
    EXPECT_EQ(section(design, "## goals", "Cross in a minute.[^1]\n"), matter + faster + risks + definitions);
    EXPECT_EQ(section(design, "Goals", "### Goals\nCross in a minute.[^1]"), matter + faster + risks + definitions);
    EXPECT_EQ(section(design, "Risks", "None."), matter + goals + "## Risks\n\nNone.\n\n" + definitions);
    EXPECT_EQ(section("## A\n\nOne.\n\nB\n---\n\nTwo.\n", "A", "## Z\nUno."), "## Z\nUno.\n\nB\n---\n\nTwo.\n");
    EXPECT_EQ(section("## A\n## B\n", "A", "One."), "## A\n\nOne.\n\n## B\n");
    EXPECT_EQ(section("## A\n\n````\n```\n## X\n```\n````\n\n## B\n", "A", "One."), "## A\n\nOne.\n\n## B\n");
    EXPECT_EQ(section(design, "Costs", "One."), "heading_not_found");
    EXPECT_EQ(section("## A\n\n### Deep\n\nKept.\n\n## B\n", "A", "One."), "left_out");
}

TEST(ModelEdit, ASectionWhoseEndIsUnclearIsRefused) {
    for (const std::string inside : {"```md\n```js\nx\n```\n```", "```\nnever closed", "<!-- never closed", "<div>"})
        EXPECT_EQ(section("## A\n\n" + inside + "\n## B\n\nTwo.\n", "A", "One."), "section_unclear") << inside;
}

TEST(ModelEdit, AReplacementNamesItsTextExactlyAndOnce) {
    const auto replaced = [](std::vector<Replacement> edits) {
        return outcome(design, {.replacements = std::move(edits)});
    };
    EXPECT_EQ(replaced({{"an hour", "a minute"}}), matter + faster + risks + definitions);
    EXPECT_EQ(replaced({{risks, ""}}), matter + goals + definitions);
    EXPECT_EQ(replaced({{"an hour", "a minute"}, {"a day", "b"}}), "no_match");
    EXPECT_EQ(replaced({{"Ferry", "Barge"}}), "no_match");
    EXPECT_EQ(read_replacements(R"({"title": "", "edits": [{"old": "a", "new": "b"}], "body": ""})"),
              (std::vector<Replacement>{{"a", "b"}}));
}

}  // namespace
}  // namespace stemma
