#pragma once

#include "ui/words.hpp"

namespace stemma::app {

/// The words on the boxes are in shared/lineage_map/caption.cpp, since the exports have them too.
struct MapWords : ui::CommonWords {
    Phrase scope{"Map of", "脉络图的范围"};
    Phrase session{"Session", "会话"};
    Phrase project{"Project", "项目"};
    Phrase picture{"What led to what", "来龙去脉"};
    Phrase named{"{0}: {1}", "{0}：{1}"};
    Phrase none_title{"Nothing on the map yet", "脉络图还是空的"};
    Phrase none_sentence{"Questions, decisions, ideas and documents appear here, joined to what led to them.",
                         "问题、决定、想法和文档会出现在这里，并连到它们的来由。"};
    Phrase loading{"Drawing the map…", "正在绘制脉络图…"};
    Phrase not_loaded{"The project's map could not be loaded", "无法加载项目的脉络图"};

    Phrase zoom_in{"Zoom in", "放大"};
    Phrase zoom_out{"Zoom out", "缩小"};
    Phrase more{"More for the map", "脉络图的更多操作"};
    Phrase as_svg{"Export as SVG", "导出为 SVG"};
    Phrase as_mermaid{"Export as Mermaid", "导出为 Mermaid"};

    Phrase search{"Search and filter", "搜索和筛选"};
    Phrase find{"Search the map", "搜索脉络图"};
    Phrase by{"By", "作者"};
    Phrase anyone{"Anyone", "所有人"};
    Phrase you{"You", "你"};
    Phrase model{"Model", "模型"};
    Phrase relay = as_is("Stemma");
    Phrase no_matches{"No matches", "没有匹配项"};
    Phrase found{"{0} found", "找到 {0} 项"};
    Phrase one_of{"{0} of {1}", "第 {0} 项，共 {1} 项"};
    Phrase next_match{"Next match", "下一个匹配项"};
    Phrase previous_match{"Previous match", "上一个匹配项"};

    Phrase replay{"Replay", "回放"};
    Phrase play{"Play", "播放"};
    Phrase pause{"Pause", "暂停"};
    Phrase step_back{"Previous step", "上一步"};
    Phrase step_on{"Next step", "下一步"};
    Phrase end_replay{"End the replay", "结束回放"};

    Phrase selected{"Selected on the map", "脉络图中选中的一项"};
    Phrase clear{"Clear the selection", "取消选择"};
    Phrase open{"Open", "打开"};
    Phrase open_first{"Open version 1", "打开版本 1"};
    Phrase unfold{"Show {0} more", "展开其余 {0} 项"};
    Phrase fold{"Fold", "收起"};
    Phrase pick_up{"Pick up in a fork", "在新会话中改走这条路"};
    Phrase picked_up{"Let's take this up after all: {0}", "我们还是试试这个：{0}"};
    Phrase causes{"What led to it", "它的来由"};
    Phrase results{"What rests on it", "以它为基础的"};
    Phrase and_more{"And {0} more, further away.", "更远处还有 {0} 项。"};

    // For a screen reader, after a box's own words.
    Phrase holds{"{0} more inside", "内含其余 {0} 项"};
    Phrase is_cause{"led to the selection", "是所选项的来由"};
    Phrase is_result{"rests on the selection", "以所选项为基础"};
    Phrase is_match{"matches", "匹配"};
};

}  // namespace stemma::app
