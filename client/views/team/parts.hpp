#pragma once

#include <string>
#include <utility>

#include "ui/widgets.hpp"
#include "views/team/team.hpp"
#include "views/team/words.hpp"

// What the dialogs about people share.
namespace stemma::views::team {

inline constexpr ui::TextOptions aside{.style = ui::type::caption, .color = ui::color::muted};

struct Scene {
    ui::Ui& ui;
    const app::State& state;
    const Desk& desk;
    app::Actions& actions;
    ui::NodeId form_id;  ///< Taken outside the dialog, so that it is the same while that is measured.

    void act(decltype(app::TeamAction::what) what) const { actions.emplace_back(app::TeamAction{std::move(what)}); }

    /// What is being typed. It is emptied once the relay has taken a change.
    template <typename Form>
    [[nodiscard]] Form& form() const {
        auto& [form, changes_seen] = ui.local<std::pair<Form, int>>(form_id);
        if (std::exchange(changes_seen, state.team.changes_made) != state.team.changes_made) form = {};
        return form;
    }

    /// Shows the last refusal, or the wait. Returns `is_loaded`.
    [[nodiscard]] bool show_progress(bool is_loaded) const;
    [[nodiscard]] std::string usage_of(const Member& member) const;
    [[nodiscard]] std::string local_minute(const std::string& iso) const;
};

/// Shows the start of `text`, and copies all of it.
void text_to_copy(ui::Ui& ui, std::string_view help, const std::string& text, std::string_view copy_label);

void members_page(const Scene& scene);
void audit_page(const Scene& scene);
void account_page(const Scene& scene);
void phone_page(const Scene& scene);

}  // namespace stemma::views::team
