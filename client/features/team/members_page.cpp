#include <algorithm>

#include "features/team/team.hpp"
#include "features/team/words.hpp"
#include "text/plain.hpp"
#include "text/typed_number.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

using Operation = ManageAccount::Operation;

class MembersPage {
public:
    explicit MembersPage(const TeamContext& ctx)
        : ctx_(ctx), ui_(ctx.ui), sync_(ctx.sync), form_(ctx.team.members_form) {}

    void show() {
        const TeamState& team = ctx_.team;
        if (team.members && manages()) invitation_form();
        if (team.link) link(*team.link);
        if (!ctx_.show_progress(team.members.has_value()) || !team.members) return;
        for (const Member& member : *team.members) row(member);
        bool has_heading = false;
        for (const Member& account : team.accounts) {
            if (account.status == AccountStatus::removed ||
                std::ranges::contains(*team.members, account.name, &Member::name))
                continue;
            if (!std::exchange(has_heading, true)) ui::heading(ui_, words_.elsewhere, 3);
            row(account);
        }
    }

private:
    [[nodiscard]] bool manages() const { return sync_.project.role == MemberRole::owner; }

    std::optional<MemberRole> role_choice(std::string_view name, MemberRole current) {
        constexpr float card_width = 148;  // Holds the longest name of a role on one line.
        const auto index = static_cast<std::size_t>(current);
        std::vector<ui::Choice> cards;
        cards.reserve(words_.roles.size());
        for (const Phrase& role : words_.roles) cards.push_back({role});
        const auto picked = is_narrow_ ? ui::radio_cards(ui_, name, cards, index, card_width)
                                       : ui::segments(ui_, name, {words_.roles.begin(), words_.roles.end()}, index);
        return picked.transform([](std::size_t chosen) { return static_cast<MemberRole>(chosen); });
    }

    /// Side by side, where there is room. Otherwise the role goes below.
    void line(const ui::BodyRef& person, const ui::BodyRef& role, const ui::BodyRef& action) {
        ui_.row({}, [&] {
            ui_.stretch(person);
            if (!is_narrow_) role();
            action();
        });
        if (is_narrow_) role();
    }

    void invitation_form() {
        bool submitted = false;
        const bool is_ready = !is_blank(form_.name) && !ctx_.team.busy;
        ui_.column({}, [&] {
            line(
                [&] {
                    submitted |= ui::text_field(ui_, words_.new_name, form_.name,
                                                {.placeholder = words_.name_hint, .labelled = false})
                                     .submitted;
                },
                [&] { form_.role = role_choice(words_.role, form_.role).value_or(form_.role); },
                [&] {
                    submitted |= ui::button(ui_, sync_.owns_relay() ? words_.invite : words_.add,
                                            {.kind = ui::ButtonKind::primary, .disabled = !is_ready});
                });
            ui::text(ui_, words_.roles_help, ui::caption_text);
        });
        if (submitted && is_ready) ctx_.act(InviteMember{form_.name, form_.role});
    }

    void link(const SignInLink& made) {
        text_to_copy(ui_, ui::format(made.expires_at.empty() ? words_.address_help : words_.link_help, {made.name}),
                     made.url, words_.copy_link);
        if (made.is_local) ui::banner(ui_, ui::Tone::warning, words_.link_is_local);
    }

    void row(const Member& member) {
        ui::card(ui_, {.name = member.name, .padding = ui::space::md}, [&] {
            line([&] { identity(member); }, [&] { role_control(member); },
                 [&] { menu(member, member.name == relay_owner); });
            if (form_.budgeting == member.name) budget_form();
            if (form_.closing == member.name) closing_form();
        });
    }

    void identity(const Member& member) {
        ui_.column({.gap = 2}, [&] {
            ui_.row({}, [&] {
                ui::text(ui_, ui_.fonts().ellipsize(ui::type::control, member.name, ui_.available_width() * 0.7F),
                         {.style = ui::type::control, .single_line = true});
                if (member.name == sync_.account.name) ui::badge(ui_, words_.you, ui::Tone::accent);
                if (member.status == AccountStatus::invited) ui::badge(ui_, words_.invited, ui::Tone::warning);
            });
            if (member.today) ui::text(ui_, ctx_.usage_of(member), ui::caption_text);
        });
    }

    void role_control(const Member& member) {
        const bool runs_relay = member.name == relay_owner;
        if (!member.role) {
            if (ui::button(ui_, words_.add, {.icon = ui::Icon{"plus"}}))
                ctx_.act(SetMemberRole{member.name, form_.role});
        } else if (runs_relay || !manages()) {
            ui::badge(ui_, runs_relay ? words_.relay_owner : words_.roles.at(std::to_underlying(*member.role)));
        } else if (const auto role = role_choice(ui::format(words_.role_of, {member.name}), *member.role);
                   role && role != member.role) {
            ctx_.act(SetMemberRole{member.name, role});
        }
    }

    void menu(const Member& member, bool runs_relay) {
        std::vector<ui::MenuItem> items;
        std::vector<ui::Body> operations;
        const auto offer = [&](bool is_offered, ui::MenuItem item, ui::Body operation) {
            if (!is_offered) return;
            items.push_back(item);
            operations.push_back(std::move(operation));
        };
        const std::string& name = member.name;
        const bool has_power = sync_.owns_relay() && !runs_relay;
        const auto budget = [&] { form_ = {.budgeting = name}; };
        const auto reset = [&] { ctx_.act(ManageAccount{name, Operation::reset}); };
        const auto sign_out = [&] { ctx_.act(ManageAccount{name, Operation::sign_out}); };
        const auto take_out = [&] { ctx_.act(SetMemberRole{name}); };
        const auto close = [&] { form_ = {.closing = name}; };
        offer(sync_.owns_relay(), {words_.set_budget, ui::Icon{"gauge"}}, budget);
        offer(has_power, {words_.reset, ui::Icon{"key-round"}}, reset);
        offer(has_power, {words_.sign_out, ui::Icon{"log-out"}}, sign_out);
        offer(manages() && member.role && !runs_relay, {words_.take_out, ui::Icon{"user-minus"}, true}, take_out);
        offer(has_power, {words_.close, ui::Icon{"user-x"}, true}, close);
        if (items.empty()) return;
        if (const auto picked = ui::menu_button(ui_, ui::format(words_.options, {name}), items)) operations[*picked]();
    }

    void budget_form() {
        const auto tokens = typed_number(form_.budget);
        const bool is_valid = tokens || is_blank(form_.budget);
        bool submitted =
            ui::text_field(ui_, words_.budget, form_.budget, {.placeholder = words_.budget_hint, .autofocus = true})
                .submitted;
        const ui::Confirmation answer = ui::form_buttons(ui_, ui::words<ui::CommonWords>().save, !is_valid);
        if (answer == ui::Confirmation::cancelled) form_.budgeting.clear();
        submitted |= answer == ui::Confirmation::confirmed;
        if (submitted && is_valid) ctx_.act(SetBudget{form_.budgeting, tokens});
    }

    void closing_form() {
        ui::text(ui_, ui::format(words_.close_warning, {form_.closing}));
        const ui::Confirmation answer = ui::confirm_buttons(ui_, {words_.confirm_close});
        if (answer == ui::Confirmation::cancelled) form_.closing.clear();
        if (answer == ui::Confirmation::confirmed) ctx_.act(ManageAccount{form_.closing, Operation::close});
    }

    const TeamContext& ctx_;
    ui::Ui& ui_;
    const SyncState& sync_;
    MembersForm& form_;
    const bool is_narrow_ = ui_.available_width() < 620;
    const MemberWords& words_ = ui::words<MemberWords>();
};

}  // namespace

void members_page(const TeamContext& ctx) { MembersPage(ctx).show(); }

}  // namespace stemma::app
