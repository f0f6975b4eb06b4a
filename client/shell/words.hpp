#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct ShellWords {
    Phrase product = as_is("Stemma");
    Phrase page_title = as_is("{0} · Stemma");
    Phrase connecting{"Connecting…", "正在连接…"};
    Phrase show_sessions{"Show sessions", "显示会话列表"};
    Phrase hide_sessions{"Back to the conversation", "返回对话"};
    Phrase show_side_pane{"Show the side pane", "显示侧栏"};
    Phrase close_side_pane{"Close the side pane", "关闭侧栏"};
    Phrase side_pane{"Side pane", "侧栏"};
    Phrase whole_window{"Give the document the whole window", "让文档占满窗口"};
    Phrase show_conversation{"Show the conversation", "显示对话"};
    Phrase widen_side_pane{"Widen the side pane", "加宽侧栏"};
    Phrase narrow_side_pane{"Narrow the side pane", "收窄侧栏"};
};

}  // namespace stemma::app
