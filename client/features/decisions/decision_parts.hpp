#pragma once

#include <string_view>

#include "session/decision.hpp"
#include "session/supersession.hpp"
#include "ui/ui.hpp"

// What a decision's card has in the session's list and in the project's.
namespace stemma::app {

void decision_badges(ui::Ui& ui, DecisionKind kind, const Supersession* superseded);
/// Struck through, with who, when and why, if it is superseded.
void decision_text(ui::Ui& ui, std::string_view text, const Supersession* superseded);

}  // namespace stemma::app
