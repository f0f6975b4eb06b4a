#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct ChangeWords : ui::CommonWords {
    Phrase changes{"Marked changes", "标出的改动"};
    Phrase position{"Change {0} of {1} · {2}", "第 {0} 处改动，共 {1} 处 · {2}"};
    Phrase comparing{"Looking for changes…", "正在查找改动…"};
    Phrase keep{"Keep", "保留"};
    Phrase keep_all{"Keep all", "全部保留"};
    Phrase next{"Next change", "下一处改动"};
    Phrase previous{"Previous change", "上一处改动"};
    Phrase by_model{"AI ({0})", "AI（{0}）"};
    Phrase on_disk{"Another editor", "其他编辑器"};
    Phrase someone{"Someone else", "其他人"};
    Phrase added{"Added “{0}”", "新增“{0}”"};
    Phrase deleted{"Deleted “{0}”", "删去“{0}”"};
    Phrase replaced{"“{0}” became “{1}”", "“{0}”改为“{1}”"};
    Phrase spacing{"Spacing or line breaks changed", "空格或换行有改动"};
    Phrase named{"{0}: {1}", "{0}：{1}"};
    Phrase kept{"Kept", "已保留"};
    Phrase undone{"Undone", "已撤销"};
};

}  // namespace stemma::app
