#include "features/ideas/card_marks.hpp"

#include <algorithm>
#include <ranges>

#include "features/ideas/board.hpp"
#include "features/ideas/words.hpp"
#include "text/comma_list.hpp"
#include "ui/chips.hpp"
#include "ui/dialogs.hpp"

namespace stemma::app {
namespace {

class MarksDialog {
public:
    MarksDialog(const PaneContext& ctx, MarksForm& form) : ctx_(ctx), form_(form) {
        for (const ArtifactId& id : form.cards) {
            if (const Idea* idea = session_.find_idea(id)) cards_.push_back(idea);
        }
    }

    void show() {
        if (cards_.empty()) return void(form_ = {});
        const bool dismissed = ui::dialog(ui_, is_one() ? words_.marks : words_.kind_and_tags, {}, [&] { contents(); });
        if (is_saved_) std::ranges::for_each(cards_, [&](const Idea* card) { ctx_.submit(change_to(*card)); });
        if (dismissed || is_saved_ || is_cancelled_) form_ = {};
    }

private:
    [[nodiscard]] bool is_one() const { return cards_.size() == 1; }

    /// What the person left alone is not sent, so that another's change to it stands.
    [[nodiscard]] MarkIdea change_to(const Idea& card) const {
        MarkIdea mark{.artifact_id = card.id, .kind = form_.kind};
        if (form_.aliases) mark.aliases = split_labels(*form_.aliases);
        if (!form_.tags) return mark;
        std::vector<std::string> tags = is_one() ? std::vector<std::string>() : card.marks.tags;
        for (std::string& tag : split_labels(*form_.tags)) tags.push_back(std::move(tag));
        mark.tags = tidy_labels(tags);
        return mark;
    }

    [[nodiscard]] bool fits() const {
        return std::ranges::all_of(cards_, [&](const Idea* card) {
            const MarkIdea mark = change_to(*card);
            return (!mark.tags || check_labels(*mark.tags)) && (!mark.aliases || check_labels(*mark.aliases));
        });
    }

    bool labels_field(Phrase name, Phrase placeholder, std::optional<std::string>& typed, std::string shown) {
        if (typed) shown = *typed;
        const ui::FieldResult field = ui::text_field(ui_, name, shown, {.placeholder = placeholder, .max_lines = 3});
        if (field.changed) typed = std::move(shown);
        return field.submitted;
    }

    void known_tags(const std::string& shown) {
        constexpr std::size_t most = 8;
        if (known_tags_.empty()) return;
        std::vector<std::string> tags = split_labels(form_.tags.value_or(shown));
        ui_.row({.gap = ui::space::xs, .wraps = true}, [&] {
            for (const std::string& tag : known_tags_ | std::views::take(most)) {
                const auto found = std::ranges::find(tags, label_key(tag), label_key);
                if (!ui::toggle_chip(ui_, tag, found != tags.end())) continue;
                found == tags.end() ? tags.push_back(tag) : void(tags.erase(found));
                form_.tags = comma_list(tags);
            }
        });
    }

    void contents() {
        const CardMarks& first = cards_.front()->marks;
        const bool agree =
            std::ranges::all_of(cards_, [&](const Idea* card) { return card->marks.kind == first.kind; });
        if (const auto picked = kind_row(ui_, form_.kind || !agree ? form_.kind : first.kind)) form_.kind = picked;
        const std::string tags = is_one() ? comma_list(first.tags) : "";
        bool entered = false;
        ui_.column({}, [&] {
            entered |= labels_field(is_one() ? words_.tags : words_.add_tags, words_.with_commas, form_.tags, tags);
            known_tags(tags);
        });
        if (is_one())
            entered |= labels_field(words_.aliases, words_.aliases_hint, form_.aliases, comma_list(first.aliases));
        const bool ready = fits();
        if (!ready) ui::banner(ui_, ui::Tone::danger, ui::format(words_.too_many_labels, {max_card_labels}));
        const ui::Confirmation answer = ui::form_buttons(ui_, words_.save, !ready);
        is_cancelled_ |= answer == ui::Confirmation::cancelled;
        is_saved_ |= answer == ui::Confirmation::confirmed || (entered && ready);
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SessionState& session_ = ctx_.sync.open->state;
    MarksForm& form_;
    const MarksWords& words_ = ui::words<MarksWords>();
    std::vector<const Idea*> cards_;
    std::vector<std::string> known_tags_ = tags_in(session_);
    bool is_saved_ = false;
    bool is_cancelled_ = false;
};

}  // namespace

std::string_view kind_label(CardKind kind) { return ui::words<MarksWords>().kinds.at(static_cast<std::size_t>(kind)); }

std::vector<std::string_view> kind_labels() {
    const auto& kinds = ui::words<MarksWords>().kinds;
    return {kinds.begin(), kinds.end()};
}

void marks_line(ui::Ui& ui, CardKind kind, const std::vector<std::string>& tags,
                const std::vector<std::string>& aliases) {
    constexpr std::array icons{ui::Icon{"lightbulb"}, ui::Icon{"signpost"}, ui::Icon{"user"},
                               ui::Icon{"map-pin"},   ui::Icon{"scale"},    ui::Icon{"calendar"}};
    constexpr float badge_padding = 40;
    if (!aliases.empty())
        ui::text(ui, ui::format(ui::words<MarksWords>().also_called, {comma_list(aliases)}), ui::caption_text);
    if (kind == CardKind::idea && tags.empty()) return;
    const float width = ui.available_width() - badge_padding;
    ui.row({.gap = ui::space::xs, .wraps = true}, [&] {
        if (kind != CardKind::idea)
            ui::badge(ui, kind_label(kind), ui::Tone::accent, icons.at(static_cast<std::size_t>(kind)));
        for (const std::string& tag : tags) ui::badge(ui, ui.fonts().ellipsize(ui::type::caption, tag, width));
    });
}

std::optional<CardKind> kind_row(ui::Ui& ui, std::optional<CardKind> kind) {
    const auto& words = ui::words<MarksWords>();
    std::optional<CardKind> picked;
    ui.row({}, [&] {
        ui.stretch([&] { ui::text(ui, words.kind, {.style = ui::type::control}); });
        const ui::MenuChip chip{.name = words.kind,
                                .label = kind ? kind_label(*kind) : words.several_kinds,
                                .current = kind ? std::optional(static_cast<std::size_t>(*kind)) : std::nullopt};
        if (const auto index = ui::menu_chip(ui, chip, kind_labels())) picked = static_cast<CardKind>(*index);
    });
    return picked;
}

void marks_dialog(const PaneContext& ctx, MarksForm& form) {
    if (!form.cards.empty()) MarksDialog(ctx, form).show();
}

}  // namespace stemma::app
