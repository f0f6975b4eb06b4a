#include <algorithm>
#include <optional>
#include <utility>

#include "markdown/characters.hpp"
#include "markdown/inline_text.hpp"
#include "markdown/literals.hpp"
#include "text/plain.hpp"

namespace stemma::markdown {
namespace {

/// What converters put between escaped brackets: `\[12\]`, `\[citation needed\]`.
bool is_plain_label(std::string_view text) {
    const auto is_wordy = [](char byte) {
        return is_ascii_alnum(byte) || static_cast<unsigned char>(byte) >= 0x80 || byte == ' ' || byte == '!';
    };
    return std::ranges::all_of(text, is_ascii_digit) ||
           (text.size() > 3 && text.front() != ' ' && std::ranges::all_of(text, is_wordy));
}

/// Pairs the delimiters of formulas, in one pass. None reaches over a blank line, code or a web address.
class MathsFinder {
public:
    explicit MathsFinder(Literals& literals) : literals_(literals), source_(literals.source()) {}

    void find() {
        for (const Range line : lines_of(source_)) {
            const Range text{start_of_text(source_, line.begin), line.end};
            if (text.empty() || text.of(source_).starts_with("~~~")) open_ = {};
            is_quoted_ = Range{line.begin, text.begin}.of(source_).contains('>');
            line_start_ = text.begin;
            for (std::size_t at = text.begin; at < text.end;) at = read(at);
            open_.dollar.reset();
            if (open_.dollars && !open_.dollars->starts_line) open_.dollars.reset();
        }
        // A formula that is still being written, or was cut off.
        for (const auto& opening : {open_.bracket, open_.dollars, open_.environment}) {
            if (!opening || !opening->starts_line) continue;
            const char next = byte_at(opening->at + 2);
            if (next == '\n' || source_[opening->at + 1] != '[') mark(*opening, source_.size());
        }
    }

private:
    struct Opening {
        std::size_t at = 0;
        bool starts_line = false;
        bool is_quoted = false;
    };
    using Open = std::optional<Opening>;

    [[nodiscard]] Opening opening_at(std::size_t at) const { return {at, at == line_start_, is_quoted_}; }
    [[nodiscard]] char byte_at(std::size_t at) const { return at < source_.size() ? source_[at] : '\n'; }

    /// Gives the next place to read.
    std::size_t read(std::size_t at) {
        if (literals_.is_verbatim(at)) {
            open_ = {};
            return at + 1;
        }
        if (source_[at] == '\\') {
            read_command(at);
            return at + 2;
        }
        if (source_[at] == '*' && byte_at(at + 1) == '*') open_.dollar.reset();  // Prices in bold.
        if (source_[at] != '$') return at + 1;
        if (const auto after = read_quoted(at)) return *after;
        const std::size_t end = end_of_run(source_, at);
        if (end - at == 1) read_dollar(at);
        if (end - at == 2 && !close(open_.dollars, end)) open_.dollars = opening_at(at);
        return end;
    }

    /// GitHub's $`x`$, in which a code span keeps the markup out. Gives its end.
    std::optional<std::size_t> read_quoted(std::size_t at) {
        if (byte_at(at + 1) != '`' || !literals_.is_verbatim(at + 1) || open_.dollar) return std::nullopt;
        const std::size_t closer = source_.find_first_of("`\n", at + 2);
        if (closer == source_.npos || closer == at + 2 || !source_.substr(closer).starts_with("`$"))
            return std::nullopt;
        open_ = {};
        literals_.add_formula({at, closer + 2});
        return closer + 2;
    }

    void read_command(std::size_t at) {
        const std::string_view name = source_.substr(at + 1);
        if (name.starts_with('(')) open_.parenthesis = opening_at(at);
        if (name.starts_with(')')) close(open_.parenthesis, at + 2);
        if (name.starts_with('[')) open_.bracket = opening_at(at);
        if (name.starts_with(']') && open_.bracket) {
            if (is_plain_label(Range{open_.bracket->at + 2, at}.of(source_))) open_.bracket.reset();
            close(open_.bracket, at + 2);
        }
        if (name.starts_with("begin{") && open_.depth++ == 0) open_.environment = opening_at(at);
        if (!name.starts_with("end{") || open_.depth == 0) return;
        if (--open_.depth == 0) close(open_.environment, at + 1);
    }

    /// Pandoc's rule, and none in mid-word, so that prices and variables of a shell stay prose.
    void read_dollar(std::size_t at) {
        const char before = byte_at(at - 1);
        const char after = byte_at(at + 1);
        if (before != ' ' && !is_ascii_alnum(after) && close(open_.dollar, at + 1)) return;
        const bool opens = !is_ascii_alnum(before) && !std::string_view(" \n*),").contains(after);
        open_.dollar = opens ? Open(opening_at(at)) : std::nullopt;
    }

    bool close(Open& open, std::size_t end) {
        const Open opening = std::exchange(open, std::nullopt);
        if (!opening) return false;
        mark(*opening, end);
        if (source_.substr(opening->at).starts_with("\\begin")) {
            const Range line{end, std::min(source_.find_first_of("}\n", end), source_.size())};
            if (opening->starts_line && byte_at(line.end) == '}') literals_.add_formula({opening->at, line.end + 1});
        } else if (is_surely_maths(*opening, end)) {
            literals_.add_formula({opening->at, end});
        }
        return true;
    }

    /// Showing a character does no harm, but typesetting prose does.
    [[nodiscard]] bool is_surely_maths(const Opening& opening, std::size_t end) const {
        const std::string_view written = Range{opening.at, end}.of(source_);
        const std::size_t delimiter = written.starts_with("$$") || written.starts_with('\\') ? 2 : 1;
        const std::string_view inside = written.substr(delimiter, written.size() - 2 * delimiter);
        const bool has_sign = inside.find_first_of("\\^_=+<>{") != inside.npos;
        if (is_blank(inside) || std::string_view("{(").contains(byte_at(end))) return false;  // `$A/${B}`
        if (has_sign || (written.starts_with("$$") && opening.starts_line)) return true;
        if (written.starts_with("\\[")) return opening.starts_line;
        // Words: `$5, or 4$`, `\(see below\)`.
        std::size_t letters = 0;
        return std::ranges::none_of(inside, [&](char byte) {
            const bool is_letter =
                (is_ascii_alnum(byte) && !is_ascii_digit(byte)) || static_cast<unsigned char>(byte) >= 0x80;
            letters = is_letter ? letters + 1 : 0;
            return letters > 2 || (letters == 2 && is_ascii_digit(inside.front()) && inside.contains(' '));
        });
    }

    void mark(const Opening& opening, std::size_t end) {
        const std::string_view margin = opening.is_quoted ? " \t>" : " \t";
        const bool may_be_prices = source_[opening.at] == '$';
        bool starts_line = false;
        for (std::size_t at = opening.at; at < end; ++at) {
            const char byte = source_[at];
            if (byte == '\n' || (starts_line && margin.contains(byte))) {
                starts_line = true;
                continue;
            }
            const bool may_end_cell = byte == '|' && may_be_prices && byte_at(at + 1) == ' ';
            if (std::exchange(starts_line, false) || (is_inline_markup(byte) && !may_end_cell)) literals_.mark(at);
        }
    }

    struct Openings {
        Open parenthesis;
        Open bracket;
        Open dollar;
        Open dollars;
        Open environment;
        std::size_t depth = 0;  ///< Of environments.
    };

    Literals& literals_;
    std::string_view source_;
    Openings open_{};
    std::size_t line_start_ = 0;
    bool is_quoted_ = false;
};

}  // namespace

void mark_maths(Literals& literals) {
    if (literals.source().contains('\\') || literals.source().contains('$')) MathsFinder(literals).find();
}

}  // namespace stemma::markdown
