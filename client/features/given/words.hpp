#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct GivenWords {
    Phrase title{"What the model was given", "模型收到了什么"};
    Phrase earlier{"Earlier call", "上一次调用"};
    Phrase later{"Later call", "下一次调用"};
    Phrase loading{"Loading…", "正在加载…"};
    Phrase nothing{"It was given nothing besides the request.", "除了请求本身，模型没有收到别的内容。"};
    Phrase holds_on{"This also holds for the replies that follow, until the next change.",
                    "在下一次变化之前，之后的回复收到的也是这些。"};
    Phrase left_out{"Left out", "未提供"};
    Phrase why_left_out{
        "There was no room for these, or they did not bear on the request. To send a card, name it or pin it.",
        "这些内容放不下，或与请求无关。要让模型看到某张卡片，请提到它的名字或将它固定。"};
    Phrase shortened{"Shortened", "已缩短"};
    Phrase named{"Named", "被提到"};
    Phrase pinned{"Pinned", "已固定"};
    Phrase more{"{0} more", "另有 {0} 项"};
    Phrase show_all{"Show all {0}", "显示全部 {0} 项"};
    Phrase unseen_decision{"A decision that cannot be shown now", "一项现在无法显示的决定"};
    Phrase open_on{"{0} on “{1}”", "“{1}”上的 {0} 条"};
    Phrase all_titles{"The titles of all cards", "所有卡片的标题"};
    /// By `GivenKind`.
    std::array<Phrase, 12> kinds{{
        {"The project's notes", "项目笔记"},
        {"The project's guide", "项目指南"},
        {"This session's decisions", "本会话的决定"},
        {"The project's decisions", "项目的决定"},
        {"Cards", "卡片"},
        {"Documents", "文档"},
        {"Chapters", "章节"},
        {"Files", "文件"},
        {"Locked passages", "锁定的段落"},
        {"Findings", "审查发现"},
        {"Open comments", "未解决的评论"},
        {"A map of the project's code", "项目代码的概览"},
    }};
    /// By `CallKind`.
    std::array<Phrase, 8> calls{{
        {"A reply", "回复"},
        {"Writing the document", "撰写文档"},
        {"Writing a chapter", "撰写章节"},
        {"A review", "审查"},
        {"Asking the oracle", "请教顾问"},
        {"Summing up the conversation", "总结对话"},
        {"Summing up a chapter", "总结章节"},
        {"A model call", "模型调用"},
    }};
    /// By `TaskKind`.
    std::array<Phrase, 9> tasks{{
        {"Generating ideas", "生成想法"},
        {"An AI edit", "AI 修改"},
        {"Combining ideas", "组合想法"},
        {"Expanding an idea", "扩写想法"},
        {"Proposing a merge", "提议合并"},
        {"Drafting a spec", "起草规格"},
        {"Checking the implementation", "检查实现"},
        {"Filling in a comparison", "填写比较表"},
        {"Proposing cards", "提议卡片"},
    }};
};

}  // namespace stemma::app
