#pragma once

#include "ui/words.hpp"

namespace stemma::markdown {

struct ReaderWords {
    ui::Phrase copy_code{"Copy code", "复制代码"};
    ui::Phrase copied{"Copied", "已复制"};
    ui::Phrase open_task{"To do", "待办"};
    ui::Phrase done_task{"Done", "已完成"};
};

}  // namespace stemma::markdown
