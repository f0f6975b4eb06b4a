#include "drivers/openai/request.hpp"

#include <gtest/gtest.h>

namespace stemma::openai {
namespace {

ChatMessage person(std::string text) { return {Role::user, {TextPart{std::move(text)}}}; }
ChatMessage model(std::vector<Part> parts) { return {Role::assistant, std::move(parts)}; }
ToolPart tool(std::string id, Json input = Json::object()) {
    return {{std::move(id), "read", std::move(input)}, ToolOutput{"seen"}};
}

const std::vector<ToolSpec> tools{{"read", "Reads.", {{"type", "object"}}}};

Json messages_of(const std::vector<ChatMessage>& history, const Dialect& dialect = {}) {
    return Json::parse(write_request({.system = "Be brief.", .history = history, .tools = tools}, dialect))
        .at("messages");
}

/// The first letter of each role.
std::string roles_of(const Json& messages) {
    std::string roles;
    for (const Json& message : messages) roles += text_member(message, "role").front();
    return roles;
}

TEST(OpenAiRequest, JoinsMessagesOfOneRoleAndDropsEmptyReplies) {
    const Json messages = messages_of({person("one"), model({StepStart{}, ReasoningPart{"hm"}}), person("two")});
    EXPECT_EQ(roles_of(messages), "su");
    EXPECT_EQ(messages[1]["content"], "one\n\ntwo");
}

TEST(OpenAiRequest, AnswersEachStepsCallsStraightAfterIt) {
    const Json messages =
        messages_of({person("go"), model({StepStart{}, TextPart{"Looking."}, tool("a"), tool("b", "{broken"),
                                          StepStart{}, tool("c"), StepStart{}, TextPart{"Done."}})});
    EXPECT_EQ(roles_of(messages), "suattata");
    EXPECT_EQ(messages[2]["tool_calls"][1]["function"]["arguments"], "{}");
    EXPECT_EQ(messages[4]["tool_call_id"], "b");
}

TEST(OpenAiRequest, ReplaysReasoningOnEveryReplyOnceThereIsAny) {
    EXPECT_FALSE(messages_of({person("go"), model({tool("a")})})[2].contains("reasoning_content"));
    const Json messages = messages_of({person("go"), model({tool("a"), StepStart{}, ReasoningPart{"hm"}, tool("b")})});
    EXPECT_EQ(messages[2]["reasoning_content"], "");
    EXPECT_EQ(messages[4]["reasoning_content"], "hm");
}

TEST(OpenAiRequest, AlternatesForAStrictTemplate) {
    const std::vector history{model({TextPart{"Written."}}), person("go"), model({tool("toolu_1")}), person("B")};
    const Json strict = messages_of(history, {.is_strict = true});
    EXPECT_EQ(roles_of(strict), "suauatau");
    EXPECT_EQ(strict[4]["tool_calls"][0]["id"], "000000005");
    EXPECT_EQ(strict[5]["tool_call_id"], "000000005");
}

TEST(OpenAiDialect, DropsToolsOnlyWhenTheyAreWhatIsRefused) {
    const auto drops_tools = [](int status, const std::string& message) {
        Dialect dialect;
        return adapt(dialect, {.tools = tools}, {.status = status, .message = message}) && !dialect.takes_tools;
    };
    EXPECT_TRUE(drops_tools(400, "gemma:2b does not support tools"));
    EXPECT_TRUE(drops_tools(500, "tools param requires --jinja flag"));
    EXPECT_TRUE(drops_tools(404, "No endpoints found that support tool use."));
    EXPECT_FALSE(drops_tools(400, "Function tools with reasoning_effort are not supported"));
    EXPECT_FALSE(drops_tools(500, "Failed to parse tool call arguments"));
    EXPECT_FALSE(drops_tools(401, "Tools are not allowed with this key"));
}

TEST(OpenAiDialect, GivesUpOnAServerThatKeepsRefusing) {
    const auto attempts = [](const std::string& message) {
        Dialect dialect;
        int count = 1;
        while (adapt(dialect, {.tools = tools, .schema = Json::object()}, {.status = 400, .message = message})) ++count;
        return count;
    };
    EXPECT_EQ(attempts("reasoning_content must be passed back"), 2);
    EXPECT_EQ(attempts("reasoning_effort"), 2);
    EXPECT_EQ(attempts("Conversation roles must alternate"), 3);
    EXPECT_EQ(attempts("no"), 2);
}

}  // namespace
}  // namespace stemma::openai
