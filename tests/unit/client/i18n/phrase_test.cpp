#include "i18n/phrase.hpp"

#include <gtest/gtest.h>

#include "base/fields.hpp"
#include "features/references/explanation.hpp"
#include "gate/reference_findings.hpp"
#include "i18n/error_text.hpp"
#include "references/status.hpp"

namespace stemma {
namespace {

class InChinese : public testing::Test {
    void SetUp() override { set_language(Language::chinese); }
    void TearDown() override { set_language(Language::english); }
};

TEST(Phrase, NeedsChineseWithTheSameSlots) {
    EXPECT_TRUE(Phrase::is_translation("{0} of {1}", "共 {1} 个，第 {0} 个"));
    EXPECT_FALSE(Phrase::is_translation("{0} of {1}", "第 {0} 个"));
    EXPECT_FALSE(Phrase::is_translation("Save", "保存 {0}"));
    EXPECT_FALSE(Phrase::is_translation("Save", ""));
    EXPECT_FALSE(Phrase::is_translation("Save", "Save"));
}

TEST(Phrase, AnEnglishReaderGetsTheRelaysOwnWords) {
    EXPECT_EQ(std::string_view(Phrase{"Save", "保存"}), "Save");
    EXPECT_EQ(explain({ErrorCode::empty_reply, "It was empty."}), "It was empty.");
}

TEST_F(InChinese, AFindingOnAReferenceIsRetoldFromWhatAVerdictKeeps) {
    const auto retold = [](ResolvedReference reference, const char* reason = "") {
        const std::string finding = describe(reference) + reason;
        reference.suggestion.reset();
        reference.removal.reset();
        return app::retell_finding(reference, finding).value_or("");
    };
    ResolvedReference reference{{.text = "hold()"}};
    EXPECT_EQ(retold(reference, " 写错了。"), "项目里没有 `hold()`。写错了。");
    reference.suggestion = "keep";
    EXPECT_EQ(retold(reference), "项目里没有 `hold()`。是不是指 `keep`？");
    reference.status = ReferenceStatus::gone;
    reference.removal = {"3f2a9c1e", "Tidy (a bit). Rename in bulk", true};
    EXPECT_EQ(retold(reference), "`hold()` 已在提交 3f2a9c1（Tidy (a bit). Rename in bulk）中改名为 `keep`。");
    reference.removal = ReferenceRemoval{};
    EXPECT_EQ(retold(reference), "`hold()` 已被尚未提交的改动删除。是不是指 `keep`？");
    EXPECT_FALSE(app::retell_finding(reference, "Something else."));
}

TEST_F(InChinese, TheFindingThatManyReferencesShareIsRetold) {
    const auto retold = [](ReferenceStatus status, bool is_judged) {
        CodeCheck checked;
        for (char name = 'a'; name <= 'm'; ++name) {
            ResolvedReference reference{{.text = std::string(1, name)}};
            reference.status = status;
            if (is_judged) checked.judgements.push_back({.text = reference.text, .judgement = Judgement::wrong});
            checked.references.push_back(reference);
        }
        return app::retell_finding(reference_findings(checked).back().description).value_or("");
    };
    EXPECT_EQ(retold(ReferenceStatus::gone, false), "另有 2 处引用已不存在：`l`, `m`");
    EXPECT_EQ(retold(ReferenceStatus::mismatch, true), "另有 2 处引用有误：`l`, `m`");
    EXPECT_EQ(retold(ReferenceStatus::mismatch, false), "另有 2 处引用按原样在项目里找不到：`l`, `m`");
    EXPECT_FALSE(app::retell_finding("Something else."));
}

TEST_F(InChinese, ARefusalIsToldByItsCodeAndKeepsItsParticulars) {
    EXPECT_EQ(std::string_view(Phrase{"Save", "保存"}), "保存");
    EXPECT_EQ(explain({ErrorCode::empty_reply, "It was empty."}), "模型的回复是空的。请重试。");
    EXPECT_TRUE(
        explain({ErrorCode::no_credit, "No credit. It said: Balance is 0"}).ends_with("重试。（Balance is 0）"));
    EXPECT_TRUE(explain({ErrorCode::file_not_found, "There is no a.md."}).ends_with("。（There is no a.md.）"));
    EXPECT_EQ(explain(read_fields<Error>({{"code", "something_new"}, {"message", "It is new."}}).value()),
              "It is new.");
}

}  // namespace
}  // namespace stemma
