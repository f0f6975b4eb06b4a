#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct ImplementationWords {
    Phrase implementation{"Implementation", "实现"};
    Phrase check{"Check the implementation", "检查实现"};
    Phrase checking{"Checking the implementation…", "正在检查实现…"};
    Phrase stop{"Stop the check", "停止检查"};
    Phrase failed{"The implementation was not checked. {0}", "未能检查实现。{0}"};

    Phrase unchanged{"No code had changed since the handoff at {0}.", "自 {0} 移交以来，代码没有改动。"};
    Phrase one_file{"Checked 1 file that changed since {0}.", "已检查自 {0} 以来改动的 1 个文件。"};
    Phrase files{"Checked {1} files that changed since {0}.", "已检查自 {0} 以来改动的 {1} 个文件。"};
    Phrase left_out{"The reviewer was not shown all the changes in {0} of them.",
                    "其中 {0} 个文件的改动未能完整提供给评审模型。"};
    Phrase no_base{"No commit is known for the handoff, so the code was checked as it is now.",
                   "没有移交时的提交记录，所以检查的是代码的现状。"};
    Phrase none{"No deviation is open.", "没有待处理的偏差。"};

    Phrase deviation{"Deviation", "偏差"};
    Phrase noted{"Note for the implementer", "给实现者的备注"};
    Phrase accepted{"Accepted as a decision", "已接受为决定"};
    Phrase refused{"Dismissed, nothing to change", "已忽略，无需改动"};
    Phrase reported_by{"Reported by {0}", "由 {0} 报告"};
    Phrase design_says{"The design says", "设计中写道"};
    Phrase no_code{"No code is quoted.", "没有引用代码。"};

    Phrase accept{"Accept as a decision…", "接受为决定…"};
    Phrase decision{"The new decision", "新的决定"};
    Phrase add_decision{"Add the decision", "添加决定"};
    Phrase make_note{"Note for the implementer…", "给实现者留备注…"};
    Phrase note{"What should change? (optional)", "需要怎么改？（可不填）"};
    Phrase keep_note{"Keep the note", "保存备注"};
    Phrase refuse{"Dismiss this deviation", "忽略此偏差"};
    Phrase reopen{"Take back", "撤销"};
    Phrase notes{"Notes for the implementer: {0}", "给实现者的备注：{0} 条"};
    Phrase copy_notes{"Copy the notes", "复制备注"};
    Phrase settled{"Settled deviations", "已处理的偏差"};
};

}  // namespace stemma::app
