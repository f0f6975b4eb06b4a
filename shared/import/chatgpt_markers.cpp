#include "import/chatgpt_markers.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "import/chat.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// A marker is its type and its fields between private-use characters. Those after them enclose cited words.
constexpr std::string_view marker_start = "\uE200";
constexpr std::string_view marker_end = "\uE201";
constexpr std::string_view marker_separator = "\uE202";
constexpr std::string_view sourceless_citations = "Citations without an address";

/// The length of the start of `text` that ends with `end`, if that comes within one line and `most` bytes. Else 0.
std::size_t length_through(std::string_view text, std::string_view end, std::size_t most = 300) {
    text = text.substr(0, most);
    const std::size_t at = text.substr(0, text.find('\n')).find(end);
    return at == std::string_view::npos ? 0 : at + end.size();
}

std::string link_to(const Json& source) {
    const std::string url = text_member(source, "url");
    if (!starts_with_any(url, {"https://", "http://"}) || url.find_first_of(" <>\n") != std::string::npos) return "";
    std::string title = fit_title(text_member(source, "title"));
    std::erase_if(title, [](char c) { return c == '[' || c == ']' || c == '\\'; });
    return title.empty() ? fmt::format("<{}>", url) : fmt::format("[{}](<{}>)", title, url);
}

/// What the page shows for one of `content_references`.
std::string spelling_of(const Json& reference) {
    if (std::string alt = text_member(reference, "alt"); !is_blank(alt)) return alt;
    std::string links = link_to(reference);
    for (const Json& item : array_member(reference, "items")) {
        if (const std::string link = link_to(item); !link.empty()) links.append(links.empty() ? "" : ", ").append(link);
    }
    return links.empty() ? "" : fmt::format("({})", links);
}

class MarkerReader {
public:
    MarkerReader(std::string_view text, const Json& metadata, LeftOut& left_out) : rest_(text), left_out_(left_out) {
        for (const Json& reference : array_member(metadata, "content_references"))
            spellings_.emplace(text_member(reference, "matched_text"), spelling_of(reference));
        for (const Json& citation : array_member(metadata, "citations")) {
            const Json& source = member(citation, "metadata");
            const Json& extra = member(source, "extra");
            if (const std::string link = link_to(source); !link.empty() && extra.contains("cited_message_idx"))
                numbered_.emplace(fmt::format("【{}†", count_member(extra, "cited_message_idx")), '(' + link + ')');
        }
    }

    std::string read() && {
        while (!rest_.empty()) {
            const std::size_t plain = std::min(rest_.find_first_of("\xEE\xE3:&[{"), rest_.size());
            text_ += take(plain);
            if (!rest_.empty() && !take_marker()) text_ += take(1);
        }
        return std::move(text_);
    }

private:
    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool take_marker() {
        if (rest_.starts_with(marker_start)) return take_typed();
        if (skip_prefix(rest_, {marker_end, marker_separator, "\uE203", "\uE204", "\uE205", "\uE206"})) return true;
        if (rest_.starts_with("【")) return take_bracketed();
        if (starts_with_any(rest_, {":contentReference[oaicite:", "::contentReference[oaicite:"}))
            return take_citation(length_through(rest_, "}", 60));
        if (rest_.starts_with("&#8203;``【oaicite:")) return take_citation(length_through(rest_, "】``&#8203;", 60));
        if (rest_.starts_with("{{file:")) return take_file(length_through(rest_, "}}"));
        if (rest_.starts_with('[')) return take_download();
        return rest_.starts_with(":::") && (text_.empty() || text_.ends_with('\n')) && take_block_fence();
    }

    /// Whether the metadata says what to show for it.
    bool spell(std::string_view marker) {
        // One long spelling, used over and over, must not make a small export huge.
        constexpr std::size_t max_spelt_bytes = 8U << 20U;
        if (text_.size() > max_spelt_bytes) return false;
        const auto spelling = spellings_.find(marker);
        if (spelling == spellings_.end() || spelling->second.empty()) return false;
        text_ += without_chatgpt_markers(spelling->second, Json(), left_out_);
        return true;
    }

    bool take_citation(std::size_t length) {
        const std::string_view marker = take(length);
        if (marker.empty() || spell(marker)) return !marker.empty();
        const auto source = numbered_.find(marker.substr(0, marker.find("†") + std::string_view("†").size()));
        if (source == numbered_.end()) {
            left_out_.add(sourceless_citations);
        } else {
            text_ += source->second;
        }
        return true;
    }

    // Chinese uses the same brackets, but never with a number and a dagger in them.
    bool take_bracketed() {
        const std::string_view inside = rest_.substr(std::string_view("【").size(), 40);
        const std::size_t after_number = std::min(inside.find_first_not_of("0123456789:"), inside.size());
        const bool is_citation =
            (after_number > 0 && inside.substr(after_number).starts_with("†")) || inside.starts_with("oaicite:");
        return is_citation && take_citation(length_through(rest_, "】"));
    }

    bool take_file(std::size_t length) {
        const std::string_view marker = take(length);
        if (!marker.empty() && !spell(marker)) left_out_.add(left_out_files);
        return !marker.empty();
    }

    // A link to a file that the model made, which the export does not hold.
    bool take_download() {
        constexpr std::string_view middle = "](sandbox:";
        const std::size_t label_end = length_through(rest_, "]");
        if (label_end == 0 || !rest_.substr(label_end - 1).starts_with(middle)) return false;
        const std::size_t path_length = length_through(rest_.substr(label_end), ")");
        if (path_length == 0) return false;
        if (text_.ends_with('!')) text_.pop_back();
        text_ += take(label_end).substr(1, label_end - 2);
        const std::string_view path = take(path_length).substr(0, path_length - 1);
        left_out_.add(left_out_files, last_part(path));
        return true;
    }

    // A draft, such as a letter, stands between `:::writing{subject="..."}` and `:::`.
    bool take_block_fence() {
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        const bool opens = starts_with_any(line, {":::writing{", ":::contextList"});
        if (!opens && (!is_in_block_ || trim(line) != ":::")) return false;
        is_in_block_ = opens;
        for (const std::string_view name : {"title", "subject", "recipient"}) {
            if (const std::string value = tag_attribute(line, name); !value.empty()) text_ += titled(value, "");
        }
        take(line.size() + 1);
        return true;
    }

    bool take_typed() {
        const std::string_view whole = rest_;
        take(marker_start.size());
        const std::size_t next = std::min(rest_.find(marker_start), rest_.size());
        const std::size_t end = rest_.substr(0, next).find(marker_end);
        // One that was cut off takes only its own ids with it.
        const std::size_t cut_at =
            rest_.substr(0, next).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_\uE202");
        std::size_t length = end != std::string_view::npos ? end : std::min(cut_at, next);
        length = whole_characters(rest_, length).size();
        if (!rest_.substr(0, length).contains(marker_separator) && end == std::string_view::npos) return true;

        std::vector<std::string_view> fields;
        for (std::string_view inside = take(length); !inside.empty();)
            fields.push_back(take_until(inside, marker_separator));
        if (end != std::string_view::npos) take(marker_end.size());
        if (!spell(whole.substr(0, whole.size() - rest_.size())) && !fields.empty()) spell_fields(fields);
        return true;
    }

    void spell_fields(const std::vector<std::string_view>& fields) {
        const std::string_view type = fields.front();
        if (type.contains("cite")) return left_out_.add(sourceless_citations);
        std::string words;
        if (fields.size() == 1 && !type.contains('{')) words = type;
        if (fields.size() > 1 && !starts_with_any(fields[1], {"turn", "{"})) words = fields[1];
        // Such as ["city", "Paris", "capital of France"].
        if (const auto list = parse_json(words); list && list->is_array())
            words = list->size() > 1 && (*list)[1].is_string() ? (*list)[1].get<std::string>() : "";
        if (words.empty()) return left_out_.add("Pictures and widgets in replies", type.substr(0, type.find('{')));
        const std::string link = fields.size() > 2 ? link_to({{"title", words}, {"url", fields[2]}}) : "";
        text_ += link.empty() ? without_chatgpt_markers(words, Json(), left_out_) : link;
    }

    std::string_view rest_;
    LeftOut& left_out_;
    std::map<std::string, std::string, std::less<>> spellings_;  ///< By the marker.
    std::map<std::string, std::string, std::less<>> numbered_;   ///< By the start of an older one.
    std::string text_;
    bool is_in_block_ = false;
};

}  // namespace

std::string without_chatgpt_markers(std::string_view text, const Json& metadata, LeftOut& left_out) {
    return MarkerReader(text, metadata, left_out).read();
}

}  // namespace stemma
