#pragma once

#include <utility>

#include "search/search_hit.hpp"
#include "ui/words.hpp"

namespace stemma::app {

[[nodiscard]] constexpr Phrase label_of(SearchHit::Kind kind) {
    switch (kind) {
        case SearchHit::Kind::title: return {"Title", "标题"};
        case SearchHit::Kind::message: return {"Your message", "你的消息"};
        case SearchHit::Kind::reply: return {"Reply", "回复"};
        case SearchHit::Kind::idea: return {"Idea · {0}", "想法 · {0}"};
        case SearchHit::Kind::document: return {"Document · {0}", "文档 · {0}"};
        case SearchHit::Kind::comment: return {"Comment", "评论"};
    }
    std::unreachable();
}

struct SearchWords {
    Phrase search{"Search", "搜索"};
    Phrase clear{"Clear the search", "清除搜索"};
    Phrase results{"Search results", "搜索结果"};
    Phrase old_version{"Version {1} · {0}", "版本 {1} · {0}"};
    Phrase result{"{0}: {1}", "{0}：{1}"};
    Phrase reading{"Reading sessions…", "正在读取会话…"};
    Phrase nothing{"Nothing matches “{0}”.", "没有与“{0}”匹配的内容。"};
    Phrase only_first{"These are the first {0}. Add a word to narrow them down.",
                      "只显示前 {0} 条。再加一个词可缩小范围。"};
    Phrase one{"1 result", "1 条结果"};
    Phrase several{"{0} results", "{0} 条结果"};
    Phrase no_store{"This browser’s storage is unavailable, so only titles and the open session are searched.",
                    "这个浏览器的存储不可用，所以只搜索了标题和当前会话。"};
    Phrase one_missing{"1 session is not fully stored on this device, so matches in it may be missing.",
                       "有 1 个会话未完整存到这台设备，其中的匹配可能有遗漏。"};
    Phrase several_missing{"{0} sessions are not fully stored on this device, so matches in them may be missing.",
                           "有 {0} 个会话未完整存到这台设备，其中的匹配可能有遗漏。"};
};

}  // namespace stemma::app
