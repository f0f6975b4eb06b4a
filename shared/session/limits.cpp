#include "session/limits.hpp"

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

Result<> check(std::string_view what, std::string_view text, std::size_t limit, Limits::Blank blank) {
    if (text.size() > limit) {
        return refuse(ErrorCode::too_large,
                      fmt::format("The {0} is {1} bytes, over the limit of {2} (limits.{0}_bytes). Shorten it.", what,
                                  text.size(), limit));
    }
    if (blank == Limits::Blank::refused && is_blank(text))
        return refuse(ErrorCode::blank_text, fmt::format("The {} is empty. Write something.", what));
    return {};
}

}  // namespace

Result<> Limits::check_message(std::string_view text, Blank blank) const {
    return check("message", text, message_bytes, blank);
}

Result<> Limits::check_message(std::string_view text, std::span<const AttachedFile> attachments,
                               std::span<const PictureRef> pictures) const {
    if (auto sound = check_message_pictures(pictures); !sound) return sound;
    if (attachments.size() > max_attachments) {
        return refuse(ErrorCode::too_many_attachments,
                      fmt::format("A message can have at most {} files. Send the rest with another.", max_attachments));
    }
    std::size_t bytes = text.size();
    for (const auto& [name, content] : attachments) {
        if (const auto named = check_title(name); !named) return named;
        if (content.contains('\0')) {
            return refuse(ErrorCode::not_text,
                          one_line(name) + " is not UTF-8 text. Save it as that, and attach it again.");
        }
        bytes += content.size();
        if (bytes > message_bytes) {
            return refuse(ErrorCode::too_large,
                          fmt::format("With {}, the message is over the limit of {} bytes (limits.message_bytes). "
                                      "Attach less.",
                                      one_line(name), message_bytes));
        }
    }
    return check_message(text, attachments.empty() && pictures.empty() ? Blank::refused : Blank::allowed);
}

Result<> Limits::check_title(std::string_view text, Blank blank) const {
    return check("title", text, title_bytes, blank);
}
Result<> Limits::check_notes(std::string_view text) const { return check("notes", text, notes_bytes, Blank::allowed); }

Result<> Limits::check_decision(std::string_view text) const {
    return check("decision", text, decision_bytes, Blank::refused);
}

Result<> Limits::check_comment(std::string_view text, Blank blank) const {
    return check("comment", text, comment_bytes, blank);
}

Result<> Limits::check_document(const Content& content) const {
    return check_title(content.title).and_then([&] {
        return check("document", content.body, document_bytes, Blank::refused);
    });
}

Result<> Limits::check_import(std::uint64_t bytes) const {
    if (bytes <= import_bytes) return {};
    return refuse(
        ErrorCode::too_large,
        fmt::format("The file holds more than the limit of {} bytes (limits.import_bytes). Split it, or raise "
                    "that limit.",
                    import_bytes));
}

Result<> Limits::check_idea(const Content& content) const {
    return check_title(content.title, Blank::allowed).and_then([&] {
        return check("idea", content.body, idea_bytes, is_blank(content.title) ? Blank::refused : Blank::allowed);
    });
}

}  // namespace stemma
