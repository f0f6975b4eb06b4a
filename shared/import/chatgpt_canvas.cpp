#include "import/chatgpt_canvas.hpp"

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {

std::string Canvases::read(std::string_view recipient, const std::string& call, const std::string& id) {
    const Json input = parse_json(call).value_or(Json());
    if (!id.empty()) open_id_ = id;
    if (input.contains("content")) {
        const Canvas& made = canvases_[open_id_] = {text_member(input, "name"), text_member(input, "type"),
                                                    text_member(input, "content")};
        return shown(made);
    }
    if (input.contains("updates")) {
        // The export may have named no id when the document was made.
        if (auto unnamed = canvases_.contains(open_id_) ? decltype(canvases_)::node_type() : canvases_.extract(""))
            canvases_[open_id_] = std::move(unnamed.mapped());
        return update(canvases_[open_id_], array_member(input, "updates"));
    }
    std::string comments;
    for (const Json& comment : array_member(input, "comments")) {
        add_paragraph(comments, fmt::format("> {}\n\n{}", one_line(text_member(comment, "pattern")),
                                            text_member(comment, "comment")));
    }
    // A call that was cut off still holds the words that were written.
    if (comments.empty() && !is_blank(call) && input.is_null()) return code_block("", call);
    if (comments.empty()) left_out_.add(left_out_tools, recipient);
    return comments;
}

std::string Canvases::update(Canvas& canvas, const Json::array_t& updates) {
    // Each edit goes through the whole text and shows it again, which must not make a small export huge.
    constexpr std::size_t max_handled_bytes = 64U << 20U;
    bool has_changed = false;
    std::string unplaced;
    for (const Json& update : updates) {
        const std::string pattern = text_member(update, "pattern");
        const std::string replacement = text_member(update, "replacement");
        handled_bytes_ += canvas.text.size();
        auto text = handled_bytes_ > max_handled_bytes
                        ? std::nullopt
                        : replace_(canvas.text, pattern, replacement, member(update, "multiple") == true);
        if (text) {
            canvas.text = std::move(*text);
            has_changed = true;
        } else {
            left_out_.add("Places of canvas edits (their text is in the message)", canvas.name);
            add_paragraph(unplaced, shown_edit(pattern, replacement));
        }
    }
    std::string text = has_changed ? shown(canvas) : "";
    add_paragraph(text, unplaced);
    return text;
}

std::string Canvases::shown(const Canvas& canvas) {
    constexpr std::string_view code = "code/";
    if (!canvas.type.starts_with(code)) return titled(canvas.name, canvas.text);
    return titled(canvas.name,
                  code_block(canvas.type == "code/react" ? "jsx" : canvas.type.substr(code.size()), canvas.text));
}

}  // namespace stemma
