#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct LineageWords {
    Phrase none_title{"No history yet", "还没有历史"};
    Phrase none_sentence{"Every idea and document keeps its family tree here: who changed what, and why.",
                         "每个想法和文档的历史都记在这里：谁改了什么，为什么改。"};
    Phrase go_to_ideas{"Go to ideas", "前往想法"};

    Phrase tree{"Versions", "版本"};
    Phrase scope{"Show", "显示范围"};
    Phrase one_idea{"One idea", "单个想法"};
    Phrase one_document{"One document", "单篇文档"};
    Phrase whole_session{"Whole session", "整个会话"};
    Phrase mark_second{"Pick a version to compare", "选择要比较的版本"};
    Phrase marking_second{"Pick a second version", "请选择另一个版本"};
    Phrase zoom_in{"Zoom in", "放大"};
    Phrase zoom_out{"Zoom out", "缩小"};
    Phrase fit{"Fit the graph", "显示全图"};
    Phrase hide_graph{"Hide the graph", "收起版本图"};
    Phrase show_graph{"Show the graph", "展开版本图"};

    Phrase one_idea_collection{"1 idea", "1 个想法"};
    Phrase collection{"{0} ideas", "{0} 个想法"};
    Phrase version{"Version {0}", "版本 {0}"};
    Phrase run{"Versions {0} to {1}", "版本 {0} 至 {1}"};
    Phrase run_edits{"{0} by hand, {1} by AI", "手动 {0} 次，AI {1} 次"};
    Phrase titled{"{0}: {1}", "{0}：{1}"};
    Phrase quote = as_is("“{0}”");
    Phrase pair{"{0} and {1}", "{0} 和 {1}"};
    Phrase spoken_separator{", ", "，"};
    Phrase drawn_separator = as_is(" · ");

    Phrase written_by_hand{"written by hand", "手动撰写"};
    Phrase written_by_ai{"written by AI", "AI 撰写"};
    Phrase edited_by_hand{"edited by hand", "手动编辑"};
    Phrase edited_by_ai{"edited by AI", "AI 编辑"};
    Phrase changed_on_disk{"changed in another editor", "在其他编辑器中修改"};
    Phrase merged{"merged automatically", "自动合并"};
    Phrase merges{"merges {0}", "合并了 {0}"};
    Phrase based_on{"based on version {0}", "基于版本 {0}"};
    Phrase found_in{"found in {0}", "提取自{0}"};
    Phrase combines{"combines {0}", "融合了{0}"};
    Phrase expands{"expands {0}", "扩写自{0}"};

    Phrase head{"current", "当前版本"};
    Phrase holds_head{"includes current", "含当前版本"};
    Phrase unresolved{"unresolved", "冲突未解决"};
    Phrase hidden{"hidden", "已隐藏"};
    Phrase compared{"compared", "比较中"};
};

}  // namespace stemma::app
