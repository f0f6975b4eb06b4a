#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct ReferenceWords : ui::CommonWords {
    Phrase found{"{0} is at {1}.", "{0} 位于 {1}。"};
    Phrase exists{"{0} is in the project.", "项目里有 {0}。"};
    Phrase built{"{0} has been built since this was written.", "{0} 已在本文写成之后实现。"};
    Phrase changed{"{0} has changed since this was written.", "{0} 在本文写成之后有改动。"};
    Phrase gone{"{0} is gone from the project.", "{0} 已不在项目里。"};
    Phrase removed{"{0} was removed in {1} ({2}).", "{0} 已在提交 {1}（{2}）中删除。"};
    Phrase renamed{"{0} was renamed to {1} in {2} ({3}).", "{0} 已在提交 {2}（{3}）中改名为 {1}。"};
    Phrase removed_here{"{0} was removed by a change that is not committed.", "{0} 已被尚未提交的改动删除。"};
    Phrase renamed_here{"{0} was renamed to {1} by a change that is not committed.",
                        "{0} 已被尚未提交的改动改名为 {1}。"};
    Phrase other_file{"{0} is not defined in {1}.", "{0} 并非定义在 {1} 中。"};
    Phrase other_parameters{"{0} has other parameters in the code.", "{0} 的参数与代码不一致。"};
    Phrase past_end{"{0} cites lines past the end of the file.", "{0} 引用的行号超出了文件末尾。"};
    Phrase no_such_member{"{1} has no member {0}.", "{1} 没有成员 {0}。"};
    Phrase absent{"{0} is not in the project.", "项目里没有 {0}。"};
    Phrase planned{"{0} is not in the project. It may be still to be built.", "项目里还没有 {0}，可能尚待实现。"};
    Phrase did_you_mean{"{0} Did you mean {1}?", "{0}是不是指 {1}？"};
    /// In English, exactly as a review stores them.
    std::array<Phrase, 4> findings{{
        {"{0} more references are gone: {1}", "另有 {0} 处引用已不存在：{1}"},
        {"{0} more references are wrong: {1}", "另有 {0} 处引用有误：{1}"},
        {"{0} more references are not in the project as they are written: {1}",
         "另有 {0} 处引用按原样在项目里找不到：{1}"},
        {"{0} is not in the project as it is written.", "{0} 按原样在项目里找不到。"},
    }};
    Phrase defined_at{"{0} It is at {1}.", "{0}它位于 {1}。"};

    Phrase reference{"Reference", "引用"};
    Phrase use{"Use {0}", "改为 {0}"};
    Phrase mended{"Changed to {0}", "已改为 {0}"};
    Phrase one_wrong{"1 wrong reference", "1 处引用有误"};
    Phrase many_wrong{"{0} wrong references", "{0} 处引用有误"};
    Phrase next_wrong{"Next wrong reference", "下一处有误的引用"};

    Phrase code{"Code", "代码"};
    Phrase show_code{"Show the code", "查看代码"};
    Phrase close_code{"Close the code", "关闭代码"};
    Phrase back{"Back to the folder", "返回文件夹"};
    Phrase places{"Places", "位置"};
    Phrase files{"Files", "文件"};
    Phrase lines_of{"Lines of {0}", "{0} 的内容"};
    Phrase why_code{"Why is this code here?", "这段代码从何而来？"};
    Phrase copy_lines{"Copy these lines", "复制这几行"};
    Phrase loading{"Reading the code…", "正在读取代码…"};
    Phrase offline{"The code will be shown when Stemma's server can be reached.", "连上 Stemma 服务器后就会显示代码。"};
    Phrase as_it_was{"As it was at {0}.", "这是提交 {0} 时的内容。"};
    Phrase no_old_text{"Its old text is not in the project's history.", "项目的历史里没有它原来的内容。"};
    Phrase changes_since{"Changes since {0} are marked.", "已标出提交 {0} 之后的改动。"};
    Phrase unchanged_since{"Unchanged since {0}.", "自提交 {0} 以来没有改动。"};
    Phrase some_lines{"Lines {0} to {1} of {2}.", "第 {0} 至 {1} 行，共 {2} 行。"};
    Phrase some_files{"The first {0} are listed.", "只列出前 {0} 项。"};
    Phrase empty_file{"The file is empty.", "这个文件是空的。"};
};

}  // namespace stemma::app
