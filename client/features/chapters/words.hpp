#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct ChapterWords : ui::CommonWords {
    Phrase chapters{"Chapters", "章节"};
    Phrase back{"Back to the document", "返回文档"};
    Phrase total{"{0} words", "{0} 字"};
    Phrase one_word{"1 word", "1 字"};
    Phrase place{"{0} of {1} · {2}", "{0} / {1} · {2}"};
    Phrase previous{"Previous chapter", "上一章"};
    Phrase next{"Next chapter", "下一章"};
    Phrase write_next{"Write next chapter", "写下一章"};
    Phrase write{"Write “{0}”", "写“{0}”"};
    Phrase more{"More for the manuscript", "书稿的更多操作"};
    Phrase add{"Add an empty chapter", "添加空白章节"};
    Phrase import{"Import a manuscript", "导入书稿"};
    Phrase none{"No chapters yet. Write an outline that lists them, begin without one, or import a manuscript.",
                "还没有章节。可以先写一份列出各章的大纲，也可以直接开始写，或导入书稿。"};
    Phrase blocked{"Blocked", "有阻塞项"};
    Phrase planned{"Still to write", "待写"};
    Phrase taken_out{"Not in the manuscript", "已移出书稿"};
    Phrase others{"Other documents", "其他文档"};
    Phrase actions{"More for “{0}”", "“{0}”的更多操作"};
    Phrase rename{"Rename", "重命名"};
    Phrase move_up{"Move up", "上移"};
    Phrase move_down{"Move down", "下移"};
    Phrase move_to{"Move to…", "移动到…"};
    Phrase take_out{"Take out of the manuscript", "移出书稿"};
    Phrase put_back{"Put “{0}” back", "把“{0}”放回书稿"};
    Phrase title{"Title", "标题"};
    Phrase position{"Position, from 1 to {0}", "位置（1 到 {0}）"};
};

}  // namespace stemma::app
