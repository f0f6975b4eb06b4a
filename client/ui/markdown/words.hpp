#pragma once

#include "ui/words.hpp"

namespace stemma::markdown {

struct ReaderWords {
    ui::Phrase copy_code{"Copy code", "复制代码"};
    ui::Phrase copied{"Copied", "已复制"};
    ui::Phrase open_task{"To do", "待办"};
    ui::Phrase done_task{"Done", "已完成"};

    ui::Phrase note{"Note", "注意"};
    ui::Phrase tip{"Tip", "提示"};
    ui::Phrase important{"Important", "重要"};
    ui::Phrase warning{"Warning", "警告"};
    ui::Phrase caution{"Caution", "小心"};
    ui::Phrase details{"Details", "详情"};
    ui::Phrase comment{"Hidden comment", "隐藏的注释"};

    ui::Phrase copy_link{"Copy link", "复制链接"};
    ui::Phrase copy_link_to{"Copy link to “{0}”", "复制“{0}”的链接"};
    ui::Phrase back_from_note{"Back to where note {0} is cited", "回到引用脚注 {0} 的位置"};
    ui::Phrase picture_missing{
        "{0} cannot be shown. It must be a picture in the project, of 10 MB at most, that git does not ignore.",
        "无法显示 {0}。它必须是项目里的图片，不超过 10 MB，且未被 git 忽略。"};

    ui::Phrase selection{"Selection", "所选内容"};
    ui::Phrase copy{"Copy", "复制"};
    ui::Phrase select_all{"Select all", "全选"};

    ui::Phrase diagram{"Diagram: {0}", "图表：{0}"};
    ui::Phrase show_source{"Show source", "显示源码"};
    ui::Phrase show_diagram{"Show diagram", "显示图表"};
    ui::Phrase retry_diagram{"Draw again", "重新绘制"};
    ui::Phrase diagram_broken{"This diagram cannot be drawn. {0}", "无法绘制此图表。{0}"};
    ui::Phrase diagram_too_slow{"This diagram took too long to draw. Split it into smaller ones.",
                                "绘制此图表耗时过长。请把它拆成几张较小的图。"};
    ui::Phrase diagram_not_loaded{"Diagrams could not be loaded. Draw it again once you are connected.",
                                  "未能加载图表功能。请在连接恢复后重新绘制。"};
};

}  // namespace stemma::markdown
