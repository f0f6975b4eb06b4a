#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct ReviewWords : ui::CommonWords {
    Phrase findings{"Review findings", "评审结果"};
    /// By GateState.
    std::array<Phrase, 6> gate_states{{{"Awaiting review", "待评审"},
                                       {"In review", "评审中"},
                                       {"Blocked", "有阻塞项"},
                                       {"Review passed", "评审通过"},
                                       {"Review skipped", "已跳过评审"},
                                       {"Not reviewed", "未评审"}}};
    /// These three are by Severity.
    std::array<Phrase, 3> severities{{{"Blocker", "阻塞项"}, {"Warning", "警告"}, {"Note", "建议"}}};
    std::array<Phrase, 3> one{{{"1 blocker", "1 个阻塞项"}, {"1 warning", "1 个警告"}, {"1 note", "1 条建议"}}};
    std::array<Phrase, 3> several{
        {{"{0} blockers", "{0} 个阻塞项"}, {"{0} warnings", "{0} 个警告"}, {"{0} notes", "{0} 条建议"}}};
    Phrase separator = as_is(" · ");

    Phrase line{"Line {0}", "第 {0} 行"};
    Phrase in_margin{"Beside the text: {0}", "正文旁：{0} 项"};
    Phrase next_finding{"Next finding", "下一项评审意见"};
    Phrase send_to_agent{"Send to the agent", "发给智能体"};
    Phrase progress{"Since the last review: {0} fixed, {1} remaining, {2} new.",
                    "与上次评审相比：已修复 {0} 项，仍存在 {1} 项，新增 {2} 项。"};
    Phrase fixed{"Fixed", "已修复"};
    Phrase remains{"Remains", "仍存在"};
    Phrase not_known_fixed{"Not known to be fixed", "尚未确认修复"};
    Phrase is_new{"New", "新增"};

    Phrase fix{"Fix with AI", "用 AI 修复"};
    Phrase fix_blockers{"Fix blockers with AI", "用 AI 修复阻塞项"};
    Phrase fix_request{"Fix what the review found: {0}", "请修复评审发现的问题：{0}"};
    Phrase finding_at{"({0}) {1}", "（{0}）{1}"};
    Phrase dismiss{"Dismiss…", "忽略…"};
    Phrase dismiss_reason{"Why does this not apply?", "为什么这一项不适用？"};
    Phrase dismiss_blocker{"Dismiss the blocker", "忽略此阻塞项"};
    Phrase dismissed{"Dismissed", "已忽略"};
    Phrase no_reason{"The reviewer did not approve, and gave no reason.", "评审没有通过，也没有给出理由。"};
    Phrase dismissed_because{"Reason: {0}", "理由：{0}"};

    Phrase reviewing{"Reviewing the document…", "正在评审文档…"};
    Phrase review_again{"Review again", "重新评审"};
    Phrase see_blockers{"See the blockers", "查看阻塞项"};
    Phrase review_after_all{"Run the review", "进行评审"};
    Phrase subject{"“{0}”, version {1}", "“{0}”，版本 {1}"};
    Phrase blocked_advice{"Fix them, or dismiss one beside the document.", "请修复它们，或在文档旁忽略某一项。"};
    Phrase go_on{"Go to the next step", "进入下一步"};
    Phrase not_reviewed{"This text was not reviewed. {0}", "这份正文未经评审。{0}"};
    Phrase still_blocked{"The last review gave no verdict, so the blockers stand. {0}",
                         "上次评审没有给出结论，阻塞项仍然有效。{0}"};
    Phrase raw_reply{"The reviewer's reply", "评审模型的回复"};
    Phrase skipped{"The review was skipped, so nothing has checked this text.", "评审已跳过，这份正文未经任何检查。"};
    Phrase skipped_past{"The review was skipped, leaving {0} open.", "评审已跳过，还有 {0}未解决。"};

    Phrase text_changed{"The text has changed since its last review.", "正文在上次评审后有改动。"};
    Phrase decisions_changed{"The decisions or the checklist have changed since the last review.",
                             "决定或检查清单在上次评审后有改动。"};
    Phrase not_reviewed_here{"This text has not been reviewed in this session.", "这份正文还没有在这个会话中评审过。"};
    Phrase file_changed{"The file has changed since the last review.", "文件在上次评审后有改动。"};
    Phrase changed_by_ai{"The AI has changed the text.", "AI 修改了正文。"};
    Phrase what_ai_changed{"What the AI changed", "AI 的改动"};
    Phrase changes_since_review{"Changes since the review", "评审后的改动"};
    Phrase changes{"Changes", "改动"};
    Phrase removed{"Removed", "删去"};
    Phrase added{"Added", "新增"};
};

struct EvidenceWords {
    Phrase unverified{"Unverified", "未经核实"};
    Phrase not_checked{"Code not checked", "未检查代码"};
    Phrase reviewed_against{"Reviewed against {0}: {1}", "已对照 {0} 评审：{1}"};
    Phrase only_references{"Only the references were checked, against {0}: {1}", "仅对照 {0} 检查了引用：{1}"};
    Phrase files{"the project's files", "项目文件"};
    Phrase dirty{"{0} with uncommitted changes", "{0}（含未提交的改动）"};
    Phrase one_reference{"1 reference", "1 处引用"};
    Phrase references{"{0} references", "{0} 处引用"};
    Phrase wrong{"{0}, {1} wrong", "{0}，{1} 处有误"};
    Phrase doubtful{"{0}, {1} in doubt", "{0}，{1} 处存疑"};
    Phrase let_pass{"{0}, {1} not in today's code", "{0}，{1} 处不在现有代码中"};
    Phrase code_gone{"Since the review, the code has lost {0}.", "评审之后，代码中已没有 {0}。"};

    Phrase against_both{"Reviewed against {0} and {1}", "已对照 {0}和 {1}评审"};
    Phrase against_one{"Reviewed against {0}", "已对照 {0}评审"};
    Phrase by_itself{"Reviewed by itself, without cards or other chapters", "仅评审了正文，没有对照卡片或其他章节"};
    Phrase one_card{"1 card", "1 张卡片"};
    Phrase cards{"{0} cards", "{0} 张卡片"};
    Phrase one_chapter{"1 chapter", "1 个章节"};
    Phrase chapters{"{0} chapters", "{0} 个章节"};
    Phrase card_changed{"A card has changed since the review: {0}.", "评审之后，这张卡片有改动：{0}。"};
    Phrase cards_changed{"Cards have changed since the review: {0}.", "评审之后，这些卡片有改动：{0}。"};
    Phrase chapters_changed{"The story before it has changed since the review: {0}.", "评审之后，前文有改动：{0}。"};
    Phrase this_chapter{"This chapter", "本章"};
    Phrase this_text{"This text", "本文"};
    Phrase own_decision{"A decision of this session", "本会话的决定"};
    Phrase decision_from{"A decision from {0}", "来自 {0} 的决定"};

    Phrase stop{"Stop the review", "停止评审"};
    Phrase stopped{"The review was stopped.", "评审已停止。"};
    Phrase resolving{"Looking up its references", "正在查找文中的引用"};
    Phrase looking{"Looking through the project", "正在浏览项目"};
    Phrase reading{"Reading {0}", "正在读取 {0}"};
    Phrase searching{"Searching for {0}", "正在搜索 {0}"};
    Phrase read{"Files read: {0}", "已读文件：{0}"};
    Phrase and_more{"{0} and {1} more", "{0}，以及另外 {1} 个"};
    Phrase comma{", ", "、"};
};

struct FileWords : ui::CommonWords {
    Phrase changed{"Changed in another editor", "在其他编辑器中修改"};
    Phrase missing{"The file was moved or deleted", "文件已被移动或删除"};
    Phrase missing_means{"Its text is safe here. Nothing is written until it is back.",
                         "正文在这里完好无损。文件恢复之前不会写入任何内容。"};
    Phrase branch_changed{"The file changed when the project switched git branches",
                          "项目切换 git 分支后，文件内容变了"};
    Phrase write_undone{"A save in another editor undid the last change", "其他编辑器的一次保存覆盖了最近的改动"};
    Phrase paused_means{"Nothing is written until you choose. Both texts stay in the history.",
                        "在你选择之前不会写入文件。两份正文都会保留在历史中。"};
    Phrase keep_own{"Keep this text", "保留这里的正文"};
    Phrase take_file{"Use the file's text", "采用文件的正文"};
    Phrase differences{"This text and the file's", "这里与文件的差异"};
    Phrase only_here{"Only in this text", "仅这里有"};
    Phrase only_in_file{"Only in the file", "仅文件中有"};
};

struct FilePlaceWords {
    Phrase has_no_file{"Private: this gets a file when you share the session or hand it off.",
                       "私密：共享会话或移交之后，才会生成文件。"};
    Phrase example_has_no_file{"An example gets a file only if you hand it off.", "示例只有在你移交之后才会生成文件。"};
    Phrase file_is_behind{"Private: your changes reach the file when you share the session or hand it off.",
                          "私密：共享会话或移交之后，你的改动才会写入文件。"};
    Phrase feature_waits{
        "This feature has been handed off, so these changes reach its folder only when you hand it off again.",
        "这个功能已经移交过，所以这些改动要等再次移交才会写入它的文件夹。"};
    Phrase edited_since_handoff{
        "Changed since the handoff, which still has the earlier text. Hand it off again to update that.",
        "移交之后有改动，已移交的仍是之前的正文。再次移交即可更新。"};
    Phrase merge_both{"Merge both", "合并两者"};
};

}  // namespace stemma::app
