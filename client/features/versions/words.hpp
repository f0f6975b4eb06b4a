#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct VersionWords : ui::CommonWords {
    Phrase panel{"Selected version", "所选版本"};
    Phrase version{"Version {0}", "版本 {0}"};
    Phrase head{"current", "当前版本"};
    Phrase you{"you", "你"};

    Phrase written_by_hand{"Written by hand", "手动撰写"};
    Phrase written_by_model{"Written by AI", "AI 撰写"};
    Phrase edited_by_hand{"Edited by hand", "手动编辑"};
    Phrase edited_by_model{"Edited by AI", "AI 编辑"};
    Phrase changed_on_disk{"Changed in another editor", "在其他编辑器中修改"};
    Phrase merged_by_hand{"Merged by hand from {0} and {1}", "由版本 {0} 和 {1} 手动合并"};
    Phrase merged_automatically{"Merged automatically from {0} and {1}", "由版本 {0} 和 {1} 自动合并"};
    Phrase merged_by_model{"Merged by AI from {0} and {1}", "由 AI 合并版本 {0} 和 {1}"};
    Phrase turned_down{"Kept {0} and turned down {1}", "保留版本 {0}，不采用版本 {1}"};
    Phrase date{"{0}\u00A0{1}\u00A0{2},\u00A0{3}", "{2}/{1}/{0}\u00A0{3}"};  ///< Day, month, year, time.
    std::array<Phrase, 12> months{{{"Jan", "1"},
                                   {"Feb", "2"},
                                   {"Mar", "3"},
                                   {"Apr", "4"},
                                   {"May", "5"},
                                   {"Jun", "6"},
                                   {"Jul", "7"},
                                   {"Aug", "8"},
                                   {"Sep", "9"},
                                   {"Oct", "10"},
                                   {"Nov", "11"},
                                   {"Dec", "12"}}};
    Phrase instruction{"Instruction", "修改要求"};
    Phrase show_message{"Show the message", "查看消息"};
    Phrase source{"From “{0}”, version {1}", "来自“{0}”的版本 {1}"};

    Phrase make_head{"Use this version", "使用这个版本"};
    Phrase continue_here{"Continue from here", "从这一版接着写"};
    Phrase compare_with_head{"Compare with current", "与当前版本比较"};
    Phrase now_head{"Version {0} is now the current one.", "版本 {0} 已成为当前版本。"};
    Phrase redo{"Redo", "重做"};

    Phrase view{"View", "视图"};
    Phrase text{"Text", "正文"};
    Phrase changes{"Changes", "改动"};
    Phrase authors{"Authors", "作者"};
    Phrase compared_with{"Compared with", "比较对象"};
    Phrase since{"Since version {0}", "自版本 {0} 起"};
    Phrase comparison{"Changes from version {0} to {1}", "从版本 {0} 到 {1} 的改动"};
    Phrase stop_comparing{"Stop comparing", "结束比较"};
    Phrase same{"The two versions say the same.", "两个版本的内容相同。"};
    Phrase removed{"Removed", "删去"};
    Phrase added{"Added", "新增"};
    Phrase show_unchanged{"Show {0} unchanged sentences", "显示未改动的 {0} 句"};
    Phrase legend{"Legend", "图例"};
    Phrase tracing{"Finding who wrote each sentence. Versions left: {0}", "正在查找每句话的作者，还剩 {0} 个版本"};
    Phrase more_writers{"Show all {0} versions", "显示全部 {0} 个版本"};

    Phrase conflicts_with_head{"Version {0} conflicts with the current one.", "版本 {0} 与当前版本有冲突。"};
    Phrase breaks_lock{"Version {0} changes locked text: {1}", "版本 {0} 改动了锁定的文字：{1}"};
    Phrase held_back{"Version {0} was held back. {1}", "版本 {0} 没有被采用。{1}"};
    Phrase replace_locked{"Replace locked text?", "替换锁定的文字？"};
    Phrase use_anyway{"Use it anyway", "仍然使用"};
    Phrase merge{"Merge", "合并"};
    Phrase merge_with_head{"Merge with current", "与当前版本合并"};
    Phrase keep_head{"Keep the current version", "保持当前版本不变"};
    Phrase merge_refused{"Your merge was not saved. Its text is still here.", "你的合并没有保存，文字都还在。"};
    Phrase open_merge{"Open", "打开"};
    Phrase merged{"Merged as version {0}.", "已合并为版本 {0}。"};

    Phrase export_lineage{"Export history", "导出历史"};
    Phrase as_json{"Export as JSON", "导出为 JSON"};
    Phrase as_mermaid{"Export as Mermaid", "导出为 Mermaid"};
};

struct MergeWords : ui::CommonWords {
    Phrase title{"Merge versions {0} and {1}", "合并版本 {0} 和 {1}"};
    Phrase introduction{"Choose the wording of each passage. Every other change is already in the result.",
                        "请为每一处选择文字。其余改动都已并入结果。"};
    Phrase conflict{"Conflict {0} of {1}", "冲突 {0} / {1}"};
    Phrase title_conflict{"Conflict {0} of {1}: the title", "冲突 {0} / {1}：标题"};
    Phrase previous{"Previous conflict", "上一处冲突"};
    Phrase next{"Next conflict", "下一处冲突"};
    Phrase keep{"Keep version {0}", "保留版本 {0}"};
    Phrase keep_both{"Keep both", "两者都保留"};
    Phrase resolved{"Resolved", "已解决"};
    Phrase reworded{"Resolved in the result", "已在结果中解决"};
    Phrase result_title{"Merged title", "合并后的标题"};
    Phrase result_text{"Merged text", "合并后的正文"};
    Phrase left{"{0} left to resolve", "还有 {0} 处待解决"};
    Phrase replaces_locked{"The model's words replace locked text: {0}", "模型的文字替换了锁定的文字：{0}"};
    Phrase keep_locked{"Put it back", "恢复原文"};
    Phrase unlock_and_merge{"Unlock and merge", "解锁并合并"};
    Phrase merging{"Merging…", "正在合并…"};

    Phrase ask{"Ask the model", "请模型处理"};
    Phrase asking{"The model is working on it…", "模型正在处理…"};
    Phrase proposal{"The model's proposal", "模型的方案"};
    Phrase proposal_caption{"The model's proposal would change the result like this:", "模型的方案会这样改动结果："};
    Phrase proposal_same{"The model's proposal is the same as the result.", "模型的方案与现有结果相同。"};
    Phrase use_proposal{"Use this proposal", "采用这个方案"};
    Phrase take_back{"Back to my own text", "改回我自己的文字"};

    Phrase discard_question{"Discard the text that you typed?", "放弃你输入的文字？"};
    Phrase keep_working{"Keep working", "继续编辑"};
};

}  // namespace stemma::app
