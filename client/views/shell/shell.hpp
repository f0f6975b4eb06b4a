#pragma once

#include <string>
#include <string_view>

#include "app/action.hpp"
#include "ui/ui.hpp"
#include "views/shell/desk.hpp"

namespace stemma::views {

/// The only part of the page (`Ui::part`) that shows a reply's text while it streams.
inline constexpr std::string_view live_reply_part = "conversation";

/// The whole page.
void shell(ui::Ui& ui, const app::State& state, Desk& desk, app::Actions& actions);

[[nodiscard]] std::string page_title(const app::State& state);

}  // namespace stemma::views
