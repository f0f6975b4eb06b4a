#pragma once

#include "ui/words.hpp"

namespace stemma::app {

struct PictureWords {
    Phrase picture{"Picture: {0}", "图片：{0}"};
    Phrase unavailable{"Picture not available: {0}", "图片无法显示：{0}"};
    Phrase problem{"{0}: {1}", "{0}：{1}"};
    Phrase left_out{"Some pictures could not be fetched, and are missing from that file.",
                    "有些图片未能获取，因此不在该文件中。"};
};

}  // namespace stemma::app
