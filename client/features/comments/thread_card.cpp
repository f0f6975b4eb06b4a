#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "features/comments/comment_forms.hpp"
#include "features/comments/words.hpp"
#include "markdown/characters.hpp"
#include "rules/availability.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

using Focus = CommentsState::Focus;

constexpr float card_padding = ui::space::md;
constexpr float avatar_radius = 13;

/// The same colour for a name in every browser.
void paint_avatar(ui::Ui& ui, ui::Point center, const Actor& author) {
    constexpr std::array colors{ui::color::accent, ui::color::teal, ui::color::plum, ui::color::success,
                                ui::color::warning};
    constexpr ui::TextStyle style = ui::type::caption.with_weight(600);
    std::size_t sum = 0;
    for (const char byte : account_in(author.name)) sum += static_cast<unsigned char>(byte);
    const ui::Color color = author.kind == ActorKind::agent ? ui::color::muted : colors.at(sum % colors.size());
    ui.paint().circle(center, avatar_radius, color.faded(0.16F));
    if (author.kind == ActorKind::agent) return ui.paint().icon(center, ui::Icon{"bot"}, color);
    const auto letters = markdown::graphemes(author.name, {0, author.name.size()});
    std::string initial(letters.empty() ? "" : letters.front().of(author.name));
    if (initial >= "a" && initial <= "z") initial.front() = static_cast<char>(initial.front() - 'a' + 'A');
    ui.paint().text({center.x - ui.fonts().measure(style, initial) / 2, center.y - style.line_height / 2}, style, color,
                    initial);
}

void note_line(ui::Ui& ui, ui::Icon icon, ui::Color color, std::string_view text) {
    constexpr float mark = 14;
    ui::gap(ui, ui::space::sm);
    const float width = ui.available_width();
    const auto words = [&] { ui::text(ui, text, ui::caption_text); };
    ui::Rect box = ui.place({width, ui.measure(width - mark - 6, {}, words)});
    if (ui.measuring()) return;
    ui.paint().icon({box.x + mark / 2, box.y + ui::type::caption.line_height / 2}, icon, color, mark);
    box.cut_left(mark + 6);
    ui.column_at(box, {}, words);
}

/// The surface and the quote, which a thread and a draft share.
class CardFrame {
public:
    CardFrame(const CommentContext& ctx, const ThreadEntry& entry, ThreadSetting setting)
        : ctx_(ctx), entry_(entry), setting_(setting) {}

    /// While the list is open, it has the active one.
    [[nodiscard]] bool is_active() const {
        return state_.active == entry_.key && (setting_ == ThreadSetting::list) == state_.list.has_value();
    }
    [[nodiscard]] bool takes(Focus focus) const {
        if (!ui_.mirrors() || !is_active() || state_.focus != focus) return false;
        state_.focus = Focus::stays;
        return true;
    }
    [[nodiscard]] float padding() const { return setting_ == ThreadSetting::sheet ? 0 : card_padding; }
    [[nodiscard]] float height_of(const ui::BodyRef& contents) const {
        return ui_.measure(ui_.available_width() - 2 * padding(), {.gap = 0}, contents) + 2 * padding();
    }

    /// Returns whether Escape was pressed in it.
    [[nodiscard]] bool show(const std::string& name, float height, const ui::BodyRef& contents) const {
        const ui::Rect box = ui_.place({ui_.available_width(), height});
        if (ui_.measuring() || (!ui_.mirrors() && !ui_.paint().visible().overlaps(box))) return false;
        paint(box);
        const bool was_active = is_active();
        const std::string before = state_.active;
        const auto& focused = ui_.input().focused;
        ui::Node node{.role = "group", .name = name, .box = box, .focusable = true};
        if (was_active) node.keys.emplace_back("Escape");
        if (!focused.empty() && focused.front() == ui_.id("thread")) node.keys.emplace_back("Enter");
        const ui::NodeId id =
            ui_.node("thread", std::move(node), [&] { ui_.column_at(box.inset(padding()), {.gap = 0}, contents); });
        if (takes(Focus::thread) || takes(Focus::field)) ui_.focus(id);
        if (ui_.key_pressed(id, "Enter")) state_.activate(entry_.key, Focus::field);
        const bool has_acted = state_.active != before || state_.focus == Focus::text;
        if (!was_active && !has_acted && clicked_within(ui_, id)) state_.activate(entry_.key);
        return ui_.key_pressed(id, "Escape");
    }

    void quote(std::string_view quoted) const {
        constexpr std::size_t quote_bytes = 160;
        constexpr float indent = 10;
        const std::string line =
            is_active() && !entry_.place.passage ? std::string(quoted) : excerpt(one_line(quoted), quote_bytes);
        const auto words = [&] { ui::text(ui_, line, ui::muted_text); };
        const float width = ui_.available_width();
        ui::Rect box = ui_.place({width, ui_.measure(width - indent, {}, words)});
        if (!ui_.measuring()) {
            ui_.paint().fill(ui::Rect(box).cut_left(2), entry_.is_marked() ? ui::color::warning : ui::color::outline);
            box.cut_left(indent);
            ui_.column_at(box, {}, words);
        }
        if (!entry_.place.passage && !entry_.is_resolved)
            note_line(ui_, ui::Icon{"unlink"}, ui::color::muted, ui::words<CommentWords>().detached);
        ui::gap(ui_, ui::space::sm);
    }

private:
    void paint(ui::Rect box) const {
        if (setting_ == ThreadSetting::sheet) return;
        is_active() ? ui_.paint().raised(box, ui::radius::card)
                    : ui_.paint().fill(box, ui::color::panel, ui::radius::card);
        ui_.paint().stroke(box, is_active() ? ui::color::outline : ui::color::divider, ui::radius::card);
    }

    const CommentContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    CommentsState& state_ = ctx_.state;
    const ThreadEntry& entry_;
    ThreadSetting setting_;
};

class ThreadCard {
public:
    ThreadCard(const CommentContext& ctx, const ThreadEntry& entry, const Comment& comment, ThreadSetting setting)
        : ctx_(ctx), entry_(entry), comment_(comment), setting_(setting) {}

    void show() {
        const auto body = [&] { contents(); };
        const ui::NodeId id = ui_.id("thread");
        is_lit_ = is_whole_ || ui_.hovered(id) || ui_.focused(id) || ui_.input().touch;
        if (frame_.show(text_.name, is_whole_ ? frame_.height_of(body) : brief_height(body), body))
            state_.activate({}, Focus::text);
    }

private:
    float brief_height(const ui::BodyRef& body) {
        auto& measured = text_.measured;
        const bool has_quote = setting_ != ThreadSetting::margin;
        if (measured.width != ui_.available_width() || measured.has_quote != has_quote)
            measured = {ui_.available_width(), has_quote, frame_.height_of(body)};
        return measured.height;
    }

    void contents() {
        const bool shows_change = comment_.is_suggestion || text_.answered_in > 0;
        const bool is_in_sight = setting_ != ThreadSetting::list && entry_.is_marked();
        if (is_in_sight ? entry_.place.is_reworded && !shows_change : !comment_.is_suggestion || !entry_.place.passage)
            frame_.quote(text_.thread.quote);
        is_whole_&& setting_ == ThreadSetting::margin ? scrolled_messages() : messages();
        outcome();
        if (is_whole_ && ctx_.sync.may_comment() && (!entry_.is_resolved || has_reply_)) {
            ui::gap(ui_, ui::space::md);
            reply_form(ctx_, comment_, frame_.takes(Focus::field));
        }
    }

    /// In the margin a long thread scrolls, so that its field stays in sight. A new reply is scrolled to.
    void scrolled_messages() {
        const float width = ui_.available_width();
        const float room = ui_.page().height * 0.4F;
        const auto body = [&] { messages(); };
        if (ui_.measure(width, {.gap = 0}, body) <= room) return messages();
        const ui::Rect box = ui_.place({width, room});
        if (ui_.measuring()) return;
        const std::size_t count = comment_.messages.size();
        const std::size_t seen = std::exchange(ui_.local<std::size_t>(ui_.id("count")), count);
        if (seen != 0 && seen != count) ui_.local<float>(ui_.id("messages")) = std::numeric_limits<float>::max();
        ui::scroll_area(ui_, "messages", box, {.padding = 0, .gap = 0}, body);
    }

    void messages() {
        const std::size_t count = text_.messages.size();
        const std::size_t hidden = is_whole_ || count < 3 ? 0 : count - 2;
        byline(0);
        if (comment_.is_suggestion) change(text_.suggestion);
        said(0);
        if (hidden > 0) more_button(ui::format(hidden == 1 ? words_.one_more : words_.several_more, {hidden}));
        for (std::size_t index = 1 + hidden; index < count; ++index) {
            ui::gap(ui_, ui::space::sm);
            byline(index);
            said(index);
        }
        if (text_.answered_in == 0) return;
        note_line(ui_, ui::Icon{"sparkles"}, ui::color::plum,
                  ui::format(text_.is_answered_by_agent ? words_.answered_by_agent : words_.answered_in,
                             {text_.answered_in}));
        change(text_.answer);
    }

    void byline(std::size_t index) {
        const CommentThread::Message& message = text_.thread.messages[index];
        ui::Rect box = ui_.place({ui_.available_width(), std::max(36.F, index == 0 ? ui_.control_height() : 0)});
        if (ui_.measuring()) return;
        const ui::Rect buttons = box.cut_right(index == 0 ? (is_whole_ ? 2.F : 1.F) * ui_.control_height() : 0);
        paint_avatar(ui_, box.cut_left(2 * avatar_radius).center(), message.author);
        box.cut_left(ui::space::sm);
        const bool waits =
            comment_.messages[index].seq > ctx_.open().confirmed_seq() && ctx_.sync.has_waiting(ctx_.open().id);
        std::string when =
            waits ? std::string(words_.waiting) : ui::format_minute(message.at, ui_.input().minutes_east_of_utc);
        if (message.author.kind == ActorKind::agent) when = ui::format(words_.agent_at, {when});
        ui_.column_at(box.inset(0, (box.height - 36) / 2), {.gap = 0}, [&] {
            ui::text(ui_, message.author.name, {.style = ui::type::small.with_weight(600), .single_line = true});
            ui::text(ui_, when,
                     {.style = ui::type::caption,
                      .color = waits ? ui::color::warning : ui::color::muted,
                      .single_line = true});
        });
        if (index == 0) thread_buttons(buttons);
    }

    void thread_buttons(ui::Rect box) {
        if (is_whole_) ui_.column_at(box.cut_right(ui_.control_height()), {}, [&] { menu(); });
        if ((!is_lit_ && !ui_.mirrors()) || !may_resolve(comment_, ctx_.sync.account.name, ctx_.sync.role())) return;
        ui_.column_at(box, {}, [&] {
            const ui::ButtonOptions look{.kind = ui::ButtonKind::ghost,
                                         .icon = entry_.is_resolved ? ui::Icon{"rotate-ccw"} : ui::Icon{"check"},
                                         .icon_only = true,
                                         .quiet = !is_lit_,
                                         .key = "resolve"};
            if (!ui::button(ui_, entry_.is_resolved ? words_.reopen : words_.resolve, look)) return;
            ctx_.submit(ResolveComment{.comment_id = comment_.id, .resolved = !entry_.is_resolved});
            if (entry_.is_resolved) return;
            ui_.announce(std::string(words_.was_resolved));
            state_.activate({}, Focus::text);
        });
    }

    void menu() {
        std::vector<ui::MenuItem> items{{words_.copy_text, ui::Icon{"copy"}}};
        if (!ctx_.sync.is_export()) items.push_back({words_.copy_link, ui::Icon{"link"}});
        if (!ctx_.sync.is_closed() && !entry_.is_resolved && !state_.threads.is_sent(comment_.id))
            items.push_back({words_.send_this, ui::Icon{"sparkles"}});
        const auto picked = ui::menu_button(ui_, words_.more, items);
        if (!picked) return;
        const std::string_view label = items[*picked].label;
        if (label == words_.copy_text) ui_.copy(as_text());
        if (label == words_.copy_link) {
            const AppUrl url{.session_id = ctx_.open().id, .comment_id = comment_.id};
            ui_.copy(ctx_.sync.browser.origin + "/" + format_app_url(url));
        }
        if (label == words_.send_this) send_comments(ctx_, {comment_.id});
    }

    [[nodiscard]] std::string as_text() const {
        std::string text = "> " + one_line(text_.thread.quote);
        if (const auto& replacement = text_.thread.replacement) text += "\n\n" + *replacement;
        for (const CommentThread::Message& message : text_.thread.messages) {
            if (!message.text.empty()) text += "\n\n" + message.author.name + ": " + message.text;
        }
        return text;
    }

    void paragraphs(const ThreadPassage& passage) {
        const MarkedText& shown = passage.brief && !is_whole_ ? *passage.brief : passage.whole;
        for (const Paragraph& paragraph : shown.paragraphs()) show_paragraph(ui_, paragraph, ui::type::small);
    }

    void said(std::size_t index) {
        if (text_.thread.messages[index].text.empty()) return;
        ui::gap(ui_, ui::space::xs);
        paragraphs(text_.messages[index]);
    }

    void change(const ThreadPassage& passage) {
        ui::gap(ui_, ui::space::xs);
        ui::card(ui_, {.fill = ui::color::page, .padding = ui::space::sm, .gap = 0, .radius = ui::radius::control},
                 [&] { paragraphs(passage); });
    }

    /// Any click in the card shows it whole. This one also keeps focus in it.
    void more_button(std::string_view label) {
        ui::gap(ui_, ui::space::xs);
        if (ui::button(ui_, label, {.kind = ui::ButtonKind::ghost, .small = true}))
            state_.activate(entry_.key, Focus::thread);
    }

    void outcome() {
        if (entry_.is_resolved) {
            note_line(ui_, ui::Icon{"circle-check"}, ui::color::success,
                      text_.applied_in > 0 ? ui::format(words_.applied_in, {text_.applied_in})
                                           : ui::format(words_.resolved_by, {comment_.resolved_by}));
        } else if (state_.threads.is_sent(comment_.id)) {
            note_line(ui_, ui::Icon{"sparkles"}, ui::color::plum, words_.with_model);
        } else if (comment_.is_suggestion) {
            apply_button();
        }
        if (setting_ != ThreadSetting::list || !entry_.is_marked() || ctx_.is_on_idea()) return;
        ui::gap(ui_, ui::space::xs);
        if (!ui::button(ui_, words_.show_in_text,
                        {.kind = ui::ButtonKind::ghost, .icon = ui::Icon{"locate-fixed"}, .small = true}))
            return;
        state_.activate(entry_.key, Focus::thread);
        state_.reveals = true;
    }

    void apply_button() {
        if (text_.applied_in > 0)
            return note_line(ui_, ui::Icon{"circle-check"}, ui::color::success,
                             ui::format(words_.applied_in, {text_.applied_in}));
        if (!may_apply(ctx_.artifact, comment_, entry_.place))
            return note_line(ui_, ui::Icon{"info"}, ui::color::muted, words_.outdated);
        // Nothing is applied that was not seen whole.
        if (text_.suggestion.brief && !is_whole_) return more_button(words_.read_all);
        if (!ctx_.sync.may_edit()) return;
        ui::gap(ui_, ui::space::sm);
        if (!ui::button(ui_, words_.apply, {.icon = ui::Icon{"check"}})) return;
        ctx_.submit(ApplyComment{.comment_id = comment_.id});
        state_.activate({}, Focus::text);
    }

    const CommentContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    CommentsState& state_ = ctx_.state;
    const ThreadEntry& entry_;
    const Comment& comment_;
    ThreadSetting setting_;
    CardFrame frame_{ctx_, entry_, setting_};
    ThreadText& text_ = state_.threads.text_of(ctx_.open(), ctx_.artifact, entry_);
    const CommentWords& words_ = ui::words<CommentWords>();
    bool has_reply_ = ctx_.drafts.contains(reply_key(comment_.id));
    bool is_whole_ = frame_.is_active() || has_reply_;
    bool is_lit_ = false;  ///< Its buttons are drawn.
};

void draft_card(const CommentContext& ctx, const ThreadEntry& entry, ThreadSetting setting) {
    const auto draft = read_draft(ctx.drafts, entry.key);
    if (!draft) return;
    const CardFrame frame(ctx, entry, setting);
    const auto contents = [&] {
        if (setting != ThreadSetting::margin || entry.place.is_reworded) frame.quote(draft->quote);
        draft_form(ctx, entry, frame.takes(Focus::field));
    };
    if (frame.show(std::string(ui::words<CommentWords>().unsent), frame.height_of(contents), contents))
        cancel_draft(ctx, entry.key);
}

}  // namespace

void thread_card(const CommentContext& ctx, const ThreadEntry& entry, ThreadSetting setting) {
    entry.comment ? ThreadCard(ctx, entry, ctx.artifact.comments[*entry.comment], setting).show()
                  : draft_card(ctx, entry, setting);
}

}  // namespace stemma::app
