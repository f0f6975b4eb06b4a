#pragma once

#include <array>
#include <string_view>

#include "ui/words.hpp"

namespace stemma::app {

struct CommandWords {
    Phrase palette{"Commands", "命令面板"};
    Phrase palette_with_key{"Commands: {0}", "命令面板：{0}"};
    Phrase find{"A command, session or idea", "查找命令、会话或想法"};
    Phrase search{"Search all sessions", "搜索所有会话"};
    Phrase search_for{"Search all sessions for “{0}”", "在所有会话中搜索“{0}”"};
    Phrase go_to_message{"Go to the message field", "转到消息输入框"};
    Phrase toggle_side_pane{"Show or close the side pane", "显示或关闭侧栏"};
    Phrase toggle_whole_window{"Document in the whole window, or back", "文档占满窗口，或返回对话"};
    Phrase switch_project{"Switch project", "切换项目"};
    Phrase theme{"Theme: {0}", "主题：{0}"};
    Phrase session{"Session", "会话"};
};

struct ShortcutWords {
    struct Line {
        std::string_view keys;  ///< Alternatives have a space between them.
        Phrase does;
    };

    Phrase title{"Keyboard shortcuts", "键盘快捷键"};
    Phrase anywhere{"Anywhere", "全局"};
    std::array<Line, 2> moving{{
        {"F6 Shift+F6", {"Next or previous pane", "下一个或上一个窗格"}},
        {"Escape", {"Close a dialog, a menu or a form", "关闭对话框、菜单或表单"}},
    }};
    Phrase writing{"Writing a message", "写消息"};
    std::array<Line, 3> in_message{{
        {"Enter", {"Send", "发送"}},
        {"Shift+Enter", {"New line", "换行"}},
        {"@", {"Attach a file of the project", "引用项目中的文件"}},
    }};
    Phrase reading{"Reading", "阅读"};
    std::array<Line, 6> in_text{{
        {"Mod+f", {"Find in the conversation or the document", "在对话或文档中查找"}},
        {"Mod+g Mod+Shift+G", {"Next or previous match", "下一处或上一处匹配"}},
        {"Alt+↓ Alt+↑", {"Next or previous marked change", "下一处或上一处改动"}},
        {"Mod+Shift+H", {"Why is this sentence here?", "这句话为什么这样写？"}},
        {"Mod+p", {"Print the side pane's text, or else the session", "打印侧栏中的内容，否则打印整个会话"}},
        {"Home End", {"To the start or the end", "跳到开头或结尾"}},
    }};
    Phrase comments{"Comments", "评论"};
    std::array<Line, 3> in_comments{{
        {"Mod+Shift+M", {"Comment on what is selected", "评论选中的文字"}},
        {"F8 Shift+F8", {"Next or previous comment", "下一条或上一条评论"}},
        {"@", {"Mention a member", "提及成员"}},
    }};
    Phrase lineage{"In the history", "历史"};
    std::array<Line, 4> in_lineage{{
        {"↑ ↓", {"Select a version", "选择版本"}},
        {"Shift+↑ Shift+↓", {"Compare with another", "与另一个版本比较"}},
        {"← →", {"Collapse or expand", "折叠或展开"}},
        {"+ - 0", {"Zoom in, zoom out, fit", "放大、缩小、显示全图"}},
    }};
};

}  // namespace stemma::app
