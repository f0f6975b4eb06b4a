#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "markdown/block.hpp"

// CommonMark takes much for markup that its writer meant as it stands: `2*3*4`, `\(x\)`, `C:\a\_b`. Such characters
// are found before md4c sees them, and disguised. A disguise comes off in code too, so no finder needs to know blocks.
namespace stemma::markdown {

/// A source, and which of its characters are no markup.
class Literals {
public:
    explicit Literals(std::string_view source);

    [[nodiscard]] std::string_view source() const { return source_; }
    /// Outside code spans and web addresses, and not yet marked.
    [[nodiscard]] bool is_free(std::size_t at) const { return states_[at] == State::free; }
    [[nodiscard]] bool is_verbatim(std::size_t at) const { return states_[at] == State::verbatim; }
    [[nodiscard]] bool is_marked(std::size_t at) const { return states_[at] == State::literal; }
    void mark(std::size_t at, std::size_t count = 1);
    /// In the order of their ends. It takes the place of those that it overlaps.
    void add_formula(Range formula);

    /// For md4c. Lines keep their numbers, and `undisguised` gives each character back.
    [[nodiscard]] std::string disguised(bool bounds_formulas) const;

private:
    enum class State : char { free, verbatim, literal };

    void find_verbatim(std::size_t begin, std::string_view line);

    std::string_view source_;
    std::vector<State> states_;
    std::vector<Range> formulas_;
};

/// LaTeX between `\(`, `\[`, dollars or `\begin` and `\end`.
void mark_maths(Literals& literals);
/// Those of paths and patterns, and any that escapes nothing.
void mark_backslashes(Literals& literals);
/// Asterisks, underscores and tildes in arithmetic, names, globs and blanks.
void mark_operators(Literals& literals);
/// Footnotes, subscripts, `<std::string>`, and a line that starts with a comparison.
void mark_brackets(Literals& literals);

/// Where the text of the line at `begin` starts, after its indent and the marks of its lists and quotes.
[[nodiscard]] std::size_t start_of_text(std::string_view source, std::size_t begin);

}  // namespace stemma::markdown
