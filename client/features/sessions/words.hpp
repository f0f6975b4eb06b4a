#pragma once

#include "sync/store_keys.hpp"
#include "ui/words.hpp"

namespace stemma::app {

struct SessionWords {
    Phrase sessions{"Sessions", "会话"};
    Phrase new_session{"New session", "新建会话"};
    Phrase none_yet{"Your sessions will be listed here.", "你的会话会列在这里。"};

    Phrase today{"Today", "今天"};
    Phrase yesterday{"Yesterday", "昨天"};
    Phrase this_week{"Previous 7 days", "过去 7 天"};
    Phrase earlier{"Earlier", "更早"};

    Phrase active{"Active", "进行中"};
    Phrase ready_for_handoff{"Ready for handoff", "待移交"};
    Phrase draft_ready{"Draft ready", "草稿已就绪"};
    Phrase completed{"Completed", "已完成"};
    Phrase failed{"Failed", "失败"};

    Phrase options{"Options for {0}", "“{0}”的选项"};
    Phrase rename{"Rename", "重命名"};
    Phrase rename_title{"Rename session", "重命名会话"};
    Phrase title{"Title", "标题"};
    Phrase remove{"Delete", "删除"};
    Phrase remove_title{"Delete this session?", "删除这个会话？"};
    Phrase remove_warning{"“{0}” goes to the trash, and is erased after {1} days. Files in your project stay.",
                          "“{0}”会移入回收站，{1} 天后彻底删除。项目中的文件不受影响。"};
    Phrase decisions_lapse{"Its decisions no longer hold for the project, unless you restore it.",
                           "它的决定将不再对项目生效，除非你恢复它。"};
    Phrase is_private{"Private", "私密"};
};

}  // namespace stemma::app
