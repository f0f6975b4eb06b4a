#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct IdeasWords {
    Phrase ideas{"Ideas", "想法"};
    Phrase none_title{"No ideas yet", "还没有想法"};
    Phrase none_sentence{"Ask for some, or bring your own. Each one keeps the history of its edits.",
                         "让模型出几个，或者写下你自己的。每个想法都会保留编辑历史。"};
    Phrase by_hand{"Added by hand", "手动添加"};
    Phrase combination{"Combined", "融合"};
    Phrase found_in_text{"Found in the text", "从正文提取"};
    Phrase untagged{"No tag", "没有标签"};
    Phrase moved_to{"It is now idea {0}", "现在是想法 {0}"};
    Phrase generating{"Writing {0} of {1}…", "正在写第 {0} 个，共 {1} 个…"};
    Phrase combining{"Combining {0}…", "正在融合{0}…"};
    Phrase being_written{"Idea being written", "正在生成的想法"};
    Phrase show_hidden{"Show {0} hidden", "显示已隐藏的 {0} 个"};
    Phrase conceal_hidden{"Put hidden away", "收起已隐藏的想法"};

    Phrase selected{"{0} selected", "已选 {0} 个"};
    Phrase edit_these{"Edit these", "批量编辑"};
    Phrase what_to_change{"What should change in each?", "每一个想怎么改？"};
    Phrase combine{"Combine", "融合"};
    Phrase how_to_combine{"How should they come together? (optional)", "想怎样融合？（可不填）"};
    Phrase make_document{"Make these the document", "用这些写成文档"};
    Phrase more_for_these{"More for these", "更多批量操作"};
    Phrase clear_selection{"Clear selection", "取消选择"};
};

struct CardWords : ui::CommonWords {
    Phrase idea{"Idea {0}", "想法 {0}"};
    Phrase hidden_idea{"Hidden idea", "已隐藏的想法"};
    Phrase select{"Select", "选择"};
    Phrase title{"Title", "标题"};
    Phrase body{"Text", "正文"};
    Phrase body_placeholder{"Write the idea…", "写下这个想法…"};
    Phrase star{"Star", "收藏"};
    Phrase more{"More", "更多"};
    Phrase copy_link{"Copy link", "复制链接"};
    Phrase pin{"Pin", "固定"};
    Phrase unpin{"Unpin", "取消固定"};
    Phrase pinned{"Pinned: the model is always given it", "已固定：模型每次都会看到它"};
    Phrase move_up{"Move up", "上移"};
    Phrase move_down{"Move down", "下移"};
    Phrase drag{"Drag to move", "拖动以调整顺序"};
    Phrase hide{"Hide", "隐藏"};
    Phrase combined_from{"From {0}", "来自{0}"};

    Phrase expand_item{"Expand…", "扩写…"};
    Phrase expand{"Expand", "扩写"};
    Phrase expand_scope{"Expand this idea into a document", "把这个想法扩写成文档"};
    Phrase expand_field{"What should it become?", "想扩写成什么？"};
    /// The last is offered only where a session ends in a feature.
    std::array<Phrase, 3> expansions{{{"An outline", "大纲"}, {"Episodes", "分集剧情"}, {"A design", "设计方案"}}};
    Phrase expanding{"Writing: {0}", "正在撰写：{0}"};
};

struct MarksWords : ui::CommonWords {
    /// These two are in the order of `CardKind`.
    std::array<Phrase, 6> kinds{{{"Idea", "想法"},
                                 {"Option", "方案"},
                                 {"Character", "人物"},
                                 {"Place", "地点"},
                                 {"Rule", "规则"},
                                 {"Event", "事件"}}};
    std::array<Phrase, 6> kind_headings{{{"Ideas", "想法"},
                                         {"Options", "方案"},
                                         {"Characters", "人物"},
                                         {"Places", "地点"},
                                         {"Rules", "规则"},
                                         {"Events", "事件"}}};
    Phrase kind{"Kind", "类型"};
    Phrase several_kinds{"Several", "多种"};
    Phrase marks{"Kind, tags and aliases", "类型、标签和别名"};
    Phrase marks_item{"Kind, tags and aliases…", "类型、标签和别名…"};
    Phrase kind_and_tags{"Kind and tags", "类型和标签"};
    Phrase kind_and_tags_item{"Kind and tags…", "类型和标签…"};
    Phrase tags{"Tags", "标签"};
    Phrase add_tags{"Add tags", "添加标签"};
    Phrase with_commas{"With commas between them", "用逗号分隔"};
    Phrase aliases{"Aliases", "别名"};
    Phrase aliases_hint{"Other names that it goes by", "它的其他叫法，用逗号分隔"};
    Phrase also_called{"Also called {0}", "又称：{0}"};
    Phrase too_many_labels{"A card takes {0} tags and {0} aliases, each of a few words at most.",
                           "一张卡片最多有 {0} 个标签和 {0} 个别名，每个都不能太长。"};
};

struct FilterWords {
    Phrase filter{"Filter and group", "筛选和分组"};
    Phrase find{"Find cards", "查找卡片"};
    Phrase bible{"Bible", "设定集"};
    Phrase pinned{"Pinned", "已固定"};
    Phrase starred{"Starred", "已收藏"};
    Phrase any_kind{"Any kind", "所有类型"};
    Phrase tag{"Tag", "标签"};
    Phrase any_tag{"Any tag", "所有标签"};
    Phrase group{"Group", "分组"};
    /// In the order of `Grouping`.
    std::array<Phrase, 4> groupings{
        {{"Not grouped", "不分组"}, {"By kind", "按类型"}, {"By tag", "按标签"}, {"By batch", "按批次"}}};
    Phrase count{"{0} of {1}", "{0} / {1}"};
    Phrase none_title{"No card matches", "没有符合条件的卡片"};
    Phrase none_sentence{"Try other words, or clear the filter.", "换个词试试，或者清除筛选。"};
    Phrase clear{"Clear the filter", "清除筛选"};
    Phrase no_bible_title{"The bible is empty", "设定集还是空的"};
    Phrase no_bible_sentence{"It holds the cards whose kind is character, place, rule or event.",
                             "类型为人物、地点、规则或事件的卡片会出现在这里。"};
};

struct CompareWords : ui::CommonWords {
    Phrase comparisons{"Comparisons", "比较表"};
    Phrase question{"Question", "问题"};
    Phrase question_hint{"What are you deciding?", "要决定什么？"};
    Phrase criterion{"Criterion", "标准"};
    Phrase add_criterion{"Add a criterion", "添加标准"};
    Phrase add_criterion_hint{"Add a criterion, such as cost", "添加一条标准，比如成本"};
    Phrase add_option{"Add a card", "添加卡片"};
    Phrase cell{"{0}: {1}", "{0}：{1}"};
    Phrase by_model{"By the model", "模型填写"};
    Phrase too_long{"Too long to save. Shorten it.", "太长了，无法保存，请删减。"};
    Phrase remove_named{"Remove {0}", "移除{0}"};
    Phrase delete_comparison{"Delete the comparison", "删除比较表"};
    Phrase shown_options{"{0}–{1} of {2}", "第 {0}–{1} 个，共 {2} 个"};
    Phrase earlier_options{"Earlier options", "前面的方案"};
    Phrase later_options{"Later options", "后面的方案"};
    Phrase fill_name{"Fill in with AI", "让 AI 填写"};
    Phrase fill_short{"Fill in", "AI 填写"};
    Phrase filling{"Filling in the table…", "正在填写比较表…"};
    Phrase choose{"Choose", "选定"};
    Phrase choose_named{"Choose {0}", "选定{0}"};
    Phrase take_back{"Take back", "撤回"};
    Phrase take_back_named{"Take back {0}", "撤回{0}"};
    Phrase chosen{"Chosen", "已选定"};
    Phrase rejected{"Rejected", "已否决"};
    Phrase record_choice{"Record the choice", "记录这个选择"};
    Phrase choice_explanation{"The choice joins the session's decisions, and so does each option that it rejects.",
                              "选定的方案和被否决的方案都会记入这个会话的决定。"};
    Phrase why{"Why “{0}”?", "为什么选「{0}」？"};
    Phrase why_not{"Why not “{0}”?", "为什么不选「{0}」？"};
    Phrase optional{"Optional", "可不填"};
};

struct ProposalWords {
    Phrase propose{"Propose cards from the text", "从正文提取卡片"};
    Phrase reading{"Looking for cards…", "正在提取卡片…"};
    Phrase reading_part{"Looking for cards in part {0} of {1}…", "正在提取卡片：第 {0} 段，共 {1} 段…"};
    Phrase none_found{"The model found nothing that the bible lacks.", "模型没有找到设定集里还没有的内容。"};
    Phrase one_waits{"The model proposes 1 card.", "模型建议添加 1 张卡片。"};
    Phrase some_wait{"The model proposes {0} cards.", "模型建议添加 {0} 张卡片。"};
    Phrase look_through{"Look through", "查看"};
    Phrase title{"Proposed cards", "建议的卡片"};
    Phrase explanation{"None joins the bible until you accept it.", "只有你采纳的卡片才会加入设定集。"};
    Phrase accept{"Accept", "采纳"};
    Phrase dismiss{"Dismiss", "忽略"};
    Phrase accept_all{"Accept all", "全部采纳"};
    Phrase dismiss_all{"Dismiss all", "全部忽略"};
    Phrase show_more{"Show more ({0} left)", "显示更多（还有 {0} 张）"};
};

struct NewIdeasWords {
    Phrase generate_ideas{"Generate ideas", "生成想法"};
    Phrase brief{"What are the ideas for?", "需要哪方面的想法？"};
    Phrase count{"How many", "数量"};
    Phrase generate{"Generate", "生成"};
    Phrase add_idea{"Add an idea", "添加想法"};
    Phrase add{"Add", "添加"};
    Phrase paste_list{"Paste a list", "粘贴列表"};
    Phrase list{"List", "列表"};
    Phrase list_placeholder{"Numbered, bulleted, or one idea to a paragraph", "可用编号、项目符号，或每段一个想法"};
    Phrase found_one{"1 idea", "1 个想法"};
    Phrase found{"{0} ideas", "{0} 个想法"};
    Phrase left_out{"Left out, as a heading: {0}", "作为标题略去：{0}"};
};

}  // namespace stemma::app
