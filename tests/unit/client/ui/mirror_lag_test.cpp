#include "ui/mirror_lag.hpp"

#include <gtest/gtest.h>

namespace stemma::ui {
namespace {

enum : NodeId { root_id, button_id, list_id, row_id, new_row_id };

class MirrorLag : public testing::Test {
protected:
    MirrorLag() {
        after[list_id].node.scroll->offset.y = 40;
        after[list_id].children.push_back(new_row_id);
        after[new_row_id].node.text = "Two";
    }

    Tree before{{root_id, {{}, {button_id, list_id}}},
                {button_id, {{.text = "Stop"}}},
                {list_id, {{.scroll = Scroll{}}, {row_id}}},
                {row_id, {{.text = "One"}}}};
    Tree after = before;
};

TEST_F(MirrorLag, AListMayMoveAndGrow) { EXPECT_TRUE(mirror_can_lag(before, after, std::vector<NodeId>{list_id})); }

TEST_F(MirrorLag, NothingElseMayChange) {
    after[button_id].node.text = "Send";
    EXPECT_FALSE(mirror_can_lag(before, after, {}));
    after = before;
    after[list_id].node.box.height = 100;
    EXPECT_FALSE(mirror_can_lag(before, after, {}));
}

TEST_F(MirrorLag, WhatTheBrowserDrawsMustStayInPlace) {
    EXPECT_FALSE(mirror_can_lag(before, after, std::vector<NodeId>{row_id, list_id}));
    for (const Node& drawn : {Node{.editor = Editor{}}, Node{.scroll = Scroll{}}}) {
        after[new_row_id].node = drawn;
        EXPECT_FALSE(mirror_can_lag(before, after, {}));
        EXPECT_FALSE(mirror_can_lag(after, before, {}));
        EXPECT_TRUE(mirror_can_lag(after, after, {}));
    }
}

}  // namespace
}  // namespace stemma::ui
