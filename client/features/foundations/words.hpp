#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct FoundationWords {
    Phrase notice{"What this rests on has changed", "所依据的内容有变化"};
    /// These two are by Foundation::Change, from `edited` on.
    std::array<Phrase, 2> card{
        {{"The card “{0}” has changed.", "卡片“{0}”有改动。"}, {"The card “{0}” was hidden.", "卡片“{0}”已被隐藏。"}}};
    std::array<Phrase, 4> decision{{{"The decision “{0}” has changed.", "决定“{0}”有改动。"},
                                    {"The decision “{0}” has changed.", "决定“{0}”有改动。"},
                                    {"The decision “{0}” was removed.", "决定“{0}”已被删除。"},
                                    {"The decision “{0}” was superseded.", "决定“{0}”已被取代。"}}};
    Phrase one{"{0} This text rests on it.", "{0}本文以它为依据。"};
    Phrase several{"This text rests on {0} things that have changed: {1}.", "本文所依据的 {0} 项内容有变化：{1}。"};
    Phrase because{"{0} Reason: {1}", "{0}理由：{1}"};
    Phrase show{"Show the change", "查看改动"};
    Phrase update{"Update", "更新"};
    Phrase still_right{"Still right", "仍然正确"};
    Phrase request{"Bring the text in line with what has changed: {0}", "根据这些内容的变化更新正文：{0}"};

    Phrase resting{"What rests on this", "以此为依据的内容"};
    Phrase one_chapter{"1 chapter", "1 章"};
    Phrase chapters{"{0} chapters", "{0} 章"};
    Phrase one_document{"1 document", "1 份文档"};
    Phrase documents{"{0} documents", "{0} 份文档"};
    Phrase count_behind{"{0} behind", "{0} 处待更新"};
    Phrase behind{"Written before this changed", "写于这次改动之前"};
    Phrase current{"Up to date", "已是最新"};
    Phrase only_given{"Written with the old card at hand, but without naming it", "写作时参考过旧卡片，但没有提到它"};
};

}  // namespace stemma::app
