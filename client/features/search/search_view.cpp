#include <algorithm>
#include <utility>

#include "features/search/search.hpp"
#include "features/search/words.hpp"
#include "text/plain.hpp"
#include "ui/bidi_text.hpp"
#include "ui/slice.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

constexpr ui::TextStyle snippet_style = ui::type::small;
constexpr std::size_t snippet_lines = 2;
constexpr ui::Size padding{ui::space::md, 6};

const SearchWords& words() { return ui::words<SearchWords>(); }

std::string source_of(const SearchHit& hit) {
    const Phrase pattern = hit.is_old ? words().old_version : label_of(hit.kind);
    return ui::format(pattern, {ui::title_or_untitled(hit.title), hit.version_number});
}

void paint_snippet(ui::Ui& ui, ui::Rect box, const Snippet& snippet, const std::vector<std::string_view>& lines) {
    const ui::BidiText bidi(ui.fonts(), snippet_style, snippet.text);
    for (const std::string_view line : lines) {
        const ui::Rect strip = box.cut_top(snippet_style.line_height);
        for (const markdown::Range mark : snippet.marks) {
            for (const auto& piece : bidi.place(strip, line, mark.of(snippet.text)))
                ui.paint().fill(piece.box.inset(0, 1), ui::color::match, 2);
        }
        bidi.paint(ui.paint(), strip, ui::color::text, line);
    }
}

void result_row(ui::Ui& ui, const SearchHit& hit, const std::string& term, Actions& actions) {
    constexpr ui::TextStyle caption = ui::type::caption;
    const float width = ui.available_width();
    const auto lines = ui.fonts().wrap(snippet_style, hit.snippet.text, width - 2 * padding.width, snippet_lines);
    const float text_height = static_cast<float>(lines.size()) * snippet_style.line_height;
    const ui::Rect box = ui.place({width, caption.line_height + text_height + 2 * padding.height});
    if (ui.measuring()) return;

    const std::string source = source_of(hit);
    const ui::NodeId id =
        ui.node(hit.session_id + hit.id, {.role = "link",
                                          .name = ui::format(words().result, {source, hit.snippet.text}),
                                          .box = box,
                                          .href = "#/s/" + hit.session_id});
    if (ui.clicked(id)) actions.push_back(ShowMatch{ShownMatch{hit, term}});
    if (!ui.paint().visible().overlaps(box)) return;
    if (ui.hovered(id)) ui.paint().fill(box, ui::color::hover, ui::radius::control);
    ui::Rect rest = box.inset(padding.width, padding.height);
    const ui::Rect top = rest.cut_top(caption.line_height);
    ui.paint().text({top.x, top.y}, caption, ui::color::muted, ui.fonts().ellipsize(caption, source, top.width));
    paint_snippet(ui, rest, hit.snippet, lines);
}

/// Lines up with the results' texts.
void indented(ui::Ui& ui, const ui::BodyRef& body) {
    ui::gap(ui, ui::space::sm);
    ui.row({.gap = padding.width}, [&] {
        ui.place({});
        ui.stretch(body);
    });
}

void session_heading(ui::Ui& ui, const SyncState& sync, const SessionId& session_id) {
    const auto session = std::ranges::find(sync.sessions, session_id, &SessionSummary::id);
    const bool has_title = session != sync.sessions.end() && !session->topic.empty();
    indented(ui, [&] {
        ui::text(ui, has_title ? session->topic : std::string_view(ui::words<ui::CommonWords>().untitled),
                 {.style = ui::type::small.with_weight(600), .single_line = true, .heading_level = 2});
    });
}

/// How many results there are, and what was not searched.
std::string summary_of(const SearchState& search) {
    const std::size_t count = search.results.hits.size();
    constexpr std::size_t quoted_bytes = 80;
    std::string summary = count == 0                ? ui::format(words().nothing, {excerpt(search.query, quoted_bytes)})
                          : search.results.has_more ? ui::format(words().only_first, {count})
                                                    : ui::format(count == 1 ? words().one : words().several, {count});
    if (search.missing == 0) return summary;
    const Phrase reason = search.has_no_store   ? words().no_store
                          : search.missing == 1 ? words().one_missing
                                                : words().several_missing;
    return summary + "\n" + ui::format(reason, {search.missing});
}

}  // namespace

bool is_searching(const SearchState& search) { return !is_blank(search.query); }

void search_field(const PaneContext& ctx, ui::Rect box, const SearchState& search) {
    ui::Ui& ui = ctx.ui;
    std::string query = search.query;
    ui::FieldResult field;
    bool cleared = false;
    const ui::Node node{.role = "search", .box = box, .keys = {"Escape"}};
    const bool focused = ui.focused(ui.id("search"));
    ui.paint().fill(box, ui::color::page, ui::radius::control);
    ui.paint().stroke(box, focused ? ui::color::accent : ui::color::divider, ui::radius::control, focused ? 2 : 1);
    const ui::NodeId id = ui.node("search", node, [&] {
        ui::Rect rest = box;
        rest.cut_left(ui::space::xs);
        ui.paint().icon(rest.cut_left(ui::space::xxl).center(), ui::Icon{"search"}, ui::color::muted);
        const ui::Rect end = rest.cut_right(box.height);
        // Phones zoom in on a field with smaller text.
        const ui::TextStyle style = ui.input().touch ? ui::type::body : ui::type::small;
        ui.column_at(rest.inset(0, (box.height - style.line_height) / 2), {}, [&] {
            field = ui::text_field(ui, words().search, query,
                                   {.placeholder = words().search, .style = style, .labelled = false, .framed = false});
        });
        if (!query.empty())
            ui.column_at(end, {}, [&] { cleared |= ui::icon_button(ui, words().clear, ui::Icon{"x"}); });
    });
    cleared |= ui.key_pressed(id, "Escape");
    const bool pressed = ui.events().presses > 0 && !ui.covered() && box.contains(ui.input().pointer.position);
    if (cleared || (pressed && query.empty())) ui.focus(field.id);
    if (ctx.take(UiRequest::focus_search)) ui.focus(field.id, true);
    if (cleared) query.clear();
    if (query != search.query || (focused && !search.copies))
        ctx.actions.push_back(SearchFor{std::move(query), ui.input().normalizer});
    if (field.submitted && !search.results.hits.empty())
        ctx.actions.push_back(ShowMatch{ShownMatch{search.results.hits.front(), search.results.first_term}});
}

void search_results(const PaneContext& ctx, ui::Rect box, const SearchState& search) {
    ui::Ui& ui = ctx.ui;
    const bool shows_progress = search.is_reading && ui::has_taken_a_moment(ui, "reading");
    // Until then, a blank keeps the summary's place.
    const std::string summary = shows_progress      ? std::string(words().reading)
                                : search.is_reading ? "\u00A0"
                                                    : summary_of(search);
    const auto body = [&] {
        indented(ui, [&] {
            ui::region(ui, "summary", {.role = "status"}, [&] { ui::text(ui, summary, ui::caption_text); });
            if (shows_progress) ui::progress_bar(ui, summary, search.share_read);
        });
        SessionId session_id;
        for (const SearchHit& hit : search.results.hits) {
            if (std::exchange(session_id, hit.session_id) != hit.session_id) session_heading(ui, ctx.sync, session_id);
            result_row(ui, hit, search.results.first_term, ctx.actions);
        }
    };
    ui.node("results", {.role = "region", .name = std::string(words().results), .box = box}, [&] {
        // Keyed by the query, so that each starts at its top.
        ui::scroll_area(ui, search.query, box, {.padding = ui::space::sm, .gap = 2, .max_width = box.width}, body);
    });
}

}  // namespace stemma::app
