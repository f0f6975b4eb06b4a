#pragma once

#include <array>
#include <string_view>

#include "ui/words.hpp"

namespace stemma::app {

struct PlaybookWords {
    std::string_view name;  ///< The playbook's own, which is not translated.
    Phrase label;
    Phrase summary;
    Phrase promise;      ///< What will happen, said once it is chosen.
    Phrase placeholder;  ///< For the first message.
};

struct PlaybookPickerWords {
    Phrase what_to_make{"What are you making?", "你想做什么？"};
    std::array<PlaybookWords, 3> playbooks{{
        {"design",
         {"A design", "设计方案"},
         {"Work out how to build something in this project.", "想清楚如何在这个项目里做出某样东西。"},
         {"Stemma reads the code, asks one question at a time, and writes the design down once you agree.",
          "Stemma 会阅读代码，每次只问一个问题，等你认可后再把方案写下来。"},
         {"Describe what you want to build…", "说说你想做什么…"}},
        {"brainstorm",
         {"A brainstorm", "头脑风暴"},
         {"Gather many ideas, then narrow them down.", "先广泛收集想法，再逐步筛选。"},
         {"Each idea becomes a card that you can rewrite, compare and combine.",
          "每个想法都是一张卡片，可以改写、比较和融合。"},
         {"What do you need ideas for?", "你需要哪方面的想法？"}},
        {"story",
         {"A story", "故事"},
         {"Find a premise, its people and its plot.", "找到故事的想法、人物和情节。"},
         {"Write in any language. Each premise becomes a card, and every version of it is kept.",
          "每个想法都是一张卡片，它的每个版本都会保留。"},
         {"Begin with a genre, a character or a scene…", "从一个题材、人物或场景开始…"}},
    }};
    Phrase join_feature{"Work in the active feature, {0}", "在当前功能 {0} 中进行"};
    Phrase in_feature{"In the feature {0}", "属于功能 {0}"};
    Phrase leave_feature{"Leave the feature", "退出该功能"};
    Phrase pick_a_session{"Pick a session", "选择一个会话"};
    Phrase see_sessions{"See the sessions", "查看会话"};
    Phrase pick_help{"Your team's sessions are in the list, and follow along as they are written.",
                     "团队的会话都在列表里，并会实时更新。"};
};

}  // namespace stemma::app
