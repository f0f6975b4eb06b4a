#include "agent/review/jobs.hpp"
#include "server/agent/fake_session.hpp"

namespace stemma {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* approval = R"({"issues": [], "summary": "Sound.", "approved": true})";
constexpr const char* objection =
    R"({"issues": [{"description": "No risks.", "severity": "blocker"}], "summary": "Thin.", "approved": false})";

class ReviewTest : public AgentTest {
protected:
    Gate review(const Document& document, std::deque<Result<std::string>> answers) {
        model.answers = std::move(answers);
        submit(Review{{{}, document.id}});
        run_review(session, document.gate().review_id, {});
        return document.gate();
    }
};

TEST_F(ReviewTest, TheReviewerGetsTheDecisionsAndTheMissingPathsButNotTheChat) {
    put("src/tides.py");
    session.project.chosen.disabled_tools = {"read_file"};
    exchange("A private aside.", "Fine.");
    submit(AddDecision{.text = "Use sirens."});

    EXPECT_EQ(review(add_document("# Alerts\n\nChange `src/tides.py` and `src/gone.py`.\n"), {approval}).state,
              GateState::passed);
    EXPECT_THAT(model.completions.at(0).prompt,
                AllOf(HasSubstr("Use sirens."), HasSubstr("- `src/gone.py`"), Not(HasSubstr("- `src/tides.py`")),
                      Not(HasSubstr("private aside"))));
}

TEST_F(ReviewTest, ASecondReviewIsToldTheEarlierFindingsAndWhatChanged) {
    const Document& document = add_document("# Alerts\n\nSirens.\n");
    EXPECT_EQ(review(document, {objection}).state, GateState::blocked);
    submit(Edit{.artifact_id = document.id,
                .base = document.graph.head().id,
                .body = "# Alerts\n\nSirens.\n\nThey may fail.\n"});

    EXPECT_EQ(review(document, {approval}).state, GateState::passed);
    EXPECT_THAT(model.completions.back().prompt, AllOf(HasSubstr("No risks."), HasSubstr("<difference>")));
}

TEST_F(ReviewTest, AReplyThatIsNoVerdictIsAskedForOnceMore) {
    const Gate gate = review(add_document("# Alerts\n\nSirens.\n"), {"Hm.", "Let me think."});

    EXPECT_EQ(gate.state, GateState::unavailable);
    EXPECT_EQ(gate.raw_reply, "Let me think.");
    EXPECT_THAT(model.completions.back().prompt, HasSubstr("no readable verdict"));
}

TEST_F(ReviewTest, ALongDocumentIsReadInPartsAndABlockerInOneCounts) {
    const std::string section = "\n## Part\n\n" + std::string(900, 'x') + "\n";
    const Gate gate = review(add_document("# Alerts\n" + section + section),
                             {refuse(ErrorCode::context_full), approval, objection, approval});

    EXPECT_EQ(gate.state, GateState::blocked);
    EXPECT_THAT(model.completions.back().prompt, HasSubstr("<summaries_of_the_parts>"));
}

TEST_F(ReviewTest, ASpentBudgetDoesNotOpenTheGate) {
    session.requester = refuse(ErrorCode::budget_spent);
    EXPECT_FALSE(is_open(review(add_document("# Alerts\n\nSirens.\n"), {})));
    EXPECT_TRUE(model.completions.empty());
}

}  // namespace

}  // namespace stemma
