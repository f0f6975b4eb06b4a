#pragma once

#include <array>
#include <string_view>

#include "ui/words.hpp"

namespace stemma::app {

struct EditingWords : ui::CommonWords {
    /// By EditStatus.
    std::array<Phrase, 4> statuses{
        {{"Original", "原稿"}, {"User-edited", "手动编辑"}, {"AI-enhanced", "AI 润色"}, {"Multi-edited", "人机共编"}}};
    Phrase history{"History", "历史"};
    Phrase undo{"Undo the AI edit", "撤销 AI 编辑"};

    Phrase edit_with_ai{"Edit with AI", "AI 编辑"};
    Phrase edit_selection{"Edit selection", "AI 改所选内容"};
    Phrase what_to_change{"What should change?", "想怎么改？"};
    Phrase only_passage{"Only “{0}”", "只改“{0}”"};
    Phrase apply{"Apply", "应用"};
    Phrase editing{"Editing: {0}", "正在编辑：{0}"};
    Phrase edit_waits{"Waiting to be sent: {0}", "等待发送：{0}"};
    Phrase stopping{"Stopping…", "正在停止…"};

    Phrase lock_title{"Lock the title", "锁定标题"};
    Phrase unlock_title{"Unlock the title", "解锁标题"};
    Phrase lock_selection{"Lock selection", "锁定所选内容"};
    Phrase locks{"Locked against AI edits", "已锁定，AI 不能修改"};
    Phrase lock_waits{"Not in this version", "不在此版本中"};
    Phrase unlock{"Unlock “{0}”", "解锁“{0}”"};

    Phrase changed_meanwhile{"Changed while you were typing. Both changes are kept.",
                             "你输入期间内容有了变化，两处修改都已保留。"};
    Phrase conflict{"Two edits conflict. Both are kept.", "两次编辑有冲突，都已保留。"};
    Phrase held_back{"The text stays as it was, and the model's answer is kept as a separate version. {0}",
                     "正文保持不变，模型的回答存成了另一个版本。{0}"};
    Phrase failed_request{"{0} You asked for: “{1}”", "{0}你的要求是：“{1}”"};
    Phrase copy_reply{"Copy the model's reply", "复制模型的回复"};
    Phrase moved_by{"{0} went back to version {1}.", "{0} 回到了版本 {1}。"};
    Phrase resolve{"Resolve", "解决冲突"};
    Phrase not_saved{"Not saved. {0}", "未保存。{0}"};
    Phrase quoted = as_is("“{0}”");
    Phrase edited_by{"Last edited by {0}", "最后由 {0} 编辑"};
};

struct SourceWords {
    struct LibraryPhrase {
        std::string_view original;
        Phrase words;
    };

    Phrase loading{"Loading the editor…", "正在加载编辑器…"};
    Phrase add_picture{"Add a picture", "添加图片"};
    Phrase find{"Find and replace", "查找和替换"};
    /// CodeMirror's. It puts a number in place of "$".
    std::array<LibraryPhrase, 16> of_library{{
        {"Find", {"Find", "查找"}},
        {"Replace", {"Replace with", "替换为"}},
        {"next", {"Next", "下一处"}},
        {"previous", {"Previous", "上一处"}},
        {"match case", {"Match case", "区分大小写"}},
        {"regexp", {"Regular expression", "正则表达式"}},
        {"by word", {"Whole words", "全字匹配"}},
        {"replace", {"Replace", "替换"}},
        {"replace all", {"Replace all", "全部替换"}},
        {"close", {"Close the search", "关闭查找"}},
        {"current match", {"Current match", "当前匹配"}},
        {"on line", {"on line", "所在行"}},
        {"replaced match on line $", {"Replaced the match on line $", "已替换第 $ 行的匹配"}},
        {"replaced $ matches", {"Matches replaced: $", "已替换 $ 处"}},
        {"Selection deleted", {"Selection deleted", "已删除所选内容"}},
        {"Control character", {"Control character", "控制字符"}},
    }};
};

}  // namespace stemma::app
