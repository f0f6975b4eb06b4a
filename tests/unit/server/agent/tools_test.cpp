#include <ranges>

#include "agent/tools/tool.hpp"
#include "server/agent/fake_session.hpp"
#include "text/model_json.hpp"

namespace stemma {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class ToolTest : public AgentTest {
protected:
    /// A whole turn, in which the model makes this one call.
    ToolOutput call(std::string name, Json input) {
        model.steps = {Step{.calls = {{"1", std::move(name), std::move(input)}}}, Step{.text = "Done."}};
        for (const Part& part : take_turn(SendMessage{.content = "Go on."}).parts) {
            if (const auto* tool = std::get_if<ToolPart>(&part)) return tool->output.value();
        }
        return {"The call is missing from the reply.", true};
    }

    std::vector<std::string> offered() {
        exchange("Hello.", "Hello.");
        return model.turns.back().tools | std::views::transform(&ToolSpec::name) | std::ranges::to<std::vector>();
    }
};

TEST(ToolSchema, HasTheArgumentsInTheirOrderWithTheirTypes) {
    EXPECT_EQ(dump_in_schema_order(tool_specs({"read_file"}).at(0).input_schema),
              R"({"properties":{"path":{"description":"Relative to the project's root.","type":"string"},)"
              R"("first_line":{"description":"From 1.","type":"integer"},"line_count":{"type":"integer"}},)"
              R"("required":["path"],"type":"object"})");
    const Json decision = tool_specs({"record_decision"}).at(0).input_schema;
    EXPECT_EQ(decision.at("required"), Json::array({"text", "kind"}));
    EXPECT_EQ(decision.at("properties").at("kind").at("enum"), Json::array({"chosen", "rejected", "assumed"}));
}

TEST(ToolSchema, EachLabelHasBothLanguagesAndShowsArgumentsThatExist) {
    for (const ToolInfo& tool : all_tools()) {
        const Json schema = tool_specs({std::string(tool.name)}).at(0).input_schema;
        for (const std::string_view shown : {tool.label.argument, tool.label.detail})
            EXPECT_TRUE(shown.empty() || schema.at("properties").contains(shown)) << tool.name;
        EXPECT_EQ(*tool.label.english == '\0', *tool.label.chinese == '\0') << tool.name;
    }
}

TEST_F(ToolTest, ThePlaybookAndTheSettingsDecideWhatIsOffered) {
    EXPECT_THAT(offered(), AllOf(testing::SizeIs(all_tools().size() - 1), Not(Contains("write_chapter"))));
    session.project.chosen.disabled_tools = {"read_file", "write_file", "edit_section"};
    EXPECT_THAT(offered(), AllOf(Contains("list_files"), Not(Contains("git_history")), Not(Contains("edit_file"))));
    EXPECT_THAT(call("read_file", {{"path", "a.txt"}}).text, HasSubstr("There is no such tool."));
}

TEST_F(ToolTest, AStoryHasNoPhases) {
    submit(SetPlaybook{.playbook = "story"});
    EXPECT_THAT(offered(), AllOf(Contains("edit_file"), Contains("write_chapter"), Not(Contains("set_phase"))));
}

TEST_F(ToolTest, AWrongArgumentIsNamedToTheModel) {
    EXPECT_EQ(call("read_file", Json::object()), (ToolOutput{"`path` is missing.", true}));
    EXPECT_THAT(call("set_phase", {{"phase", "ponder"}}).text, HasSubstr("`phase` must be one of"));
    EXPECT_EQ(state.phase, Phase::understand);
}

TEST_F(ToolTest, TheProjectIsReadButNotItsSecrets) {
    put("src/tides.py", "LOW = 1\nHIGH = 2\n");
    put(".env", "HIGH=secret\n");

    EXPECT_THAT(call("read_file", {{"path", "src/tides.py"}, {"first_line", 2}}).text,
                AllOf(HasSubstr("HIGH = 2"), Not(HasSubstr("LOW"))));
    EXPECT_THAT(call("list_files", Json::object()).text, AllOf(HasSubstr("src/tides.py"), Not(HasSubstr(".env"))));
    EXPECT_THAT(call("search_files", {{"pattern", "HIGH"}}).text,
                AllOf(HasSubstr("HIGH = 2"), Not(HasSubstr("=secret"))));
    EXPECT_TRUE(call("read_file", {{"path", ".env"}}).is_error);
}

TEST_F(ToolTest, TheOracleSeesOnlyTheProblemAndTheNamedFiles) {
    put("tides.py", "HIGH = 2\n");
    model.answers = {"<think>Hm.</think>Use metres."};

    EXPECT_EQ(call("oracle_consult", {{"problem", "Which unit?"}, {"files", {"tides.py"}}}).text,
              "Use metres.\n\n(The oracle read 1 files.)");
    EXPECT_THAT(model.completions.at(0).prompt,
                AllOf(HasSubstr("HIGH = 2"), HasSubstr("Which unit?"), Not(HasSubstr("Go on."))));
}

TEST_F(ToolTest, OnlyAQuestionThatCanBeShownEndsTheTurn) {
    EXPECT_TRUE(call("ask_question", {{"question", " "}}).is_error);
    EXPECT_FALSE(state.awaits_answer());
    EXPECT_FALSE(call("ask_question", {{"question", "Which?"}, {"options", {"Sirens", "Flags"}}}).is_error);
    EXPECT_TRUE(state.awaits_answer());
}

TEST_F(ToolTest, ADecisionWithoutAKindIsChosen) {
    call("record_decision", {{"text", "Use sirens."}});
    EXPECT_EQ(state.decisions.at(0).kind, DecisionKind::chosen);
}

TEST_F(ToolTest, AWriteNeverTakesAnotherFileOrLeavesTheDocumentFolder) {
    put("docs/plan.md");
    EXPECT_TRUE(call("write_file", {{"path", "src/plan.md"}, {"content", "# Plan\n"}}).is_error);
    EXPECT_THAT(call("write_file", {{"path", "docs/plan.md"}, {"content", "# Plan\n\nSirens.\n"}}).text,
                HasSubstr("Saved as docs/plan-2.md"));
}

TEST_F(ToolTest, ASectionOrAPassageIsReplacedAndTheRestStays) {
    const Document& document = add_document("# Alerts\n\n## Where\n\nOn the pier.\n\n## When\n\nAt noon.\n");
    call("edit_section", {{"path", document.path}, {"heading", "Where"}, {"content", "On the beach."}});
    call("edit_file", {{"path", document.path}, {"old", "noon"}, {"new", "dusk"}});

    EXPECT_EQ(session.log.head_of(document).body, "# Alerts\n\n## Where\n\nOn the beach.\n\n## When\n\nAt dusk.\n");
}

TEST_F(ToolTest, IdeasAreMadeAndThenEditedByTheirNumbers) {
    model.answers = {
        R"({"ideas": [{"title": "Sirens", "body": "Loud ones."}, {"title": "Flags", "body": "Red ones."}]})",
        R"({"title": "Flags", "body": "Yellow ones."})"};

    EXPECT_THAT(call("generate_ideas", {{"brief", "Warnings"}, {"count", 2}}).text, HasSubstr("2 new cards"));
    EXPECT_THAT(call("edit_idea", {{"numbers", {2}}, {"edit_requirements", "Yellow"}}).text, HasSubstr("Yellow ones."));
    EXPECT_THAT(session.log.head_of(state.ideas.at(0)).body, HasSubstr("Loud ones."));
    EXPECT_TRUE(state.tasks.empty());
}

}  // namespace

}  // namespace stemma
