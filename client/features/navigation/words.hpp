#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct NavigationWords {
    /// By Tab.
    std::array<Phrase, 4> tabs{{{"Ideas", "想法"}, {"Document", "文档"}, {"History", "历史"}, {"Map", "脉络"}}};
};

}  // namespace stemma::app
