#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.hpp"

// What a finding quotes, and the check that it is really there.
namespace stemma {

/// Where a quote was looked for, if not in a file. `document` is the one under review.
struct EvidenceOrigin {
    enum class Kind { document, card, chapter, decision };
    Kind kind = Kind::document;
    AnyId id;

    void fields(this auto& self, auto& field) {
        field("kind", self.kind);
        field("id", self.id);
    }
    bool operator==(const EvidenceOrigin&) const = default;
};
constexpr auto names_of(EvidenceOrigin::Kind /*unused*/) {
    return std::array{"document", "card", "chapter", "decision"};
}

struct Evidence {
    std::string path;  ///< Names the source. Of code, the file.
    std::string quote;
    std::optional<std::size_t> line;  ///< From 1, if it was found.
    bool verified = false;
    std::optional<EvidenceOrigin> origin;

    void fields(this auto& self, auto& field) {
        field("path", self.path);
        field("quote", self.quote);
        field("line", self.line);
        field("verified", self.verified);
        field("origin", self.origin);
    }
    bool operator==(const Evidence&) const = default;
};

/// The evidence in a model's JSON, within bounds. What it says of `line` or `verified` is not read.
[[nodiscard]] std::vector<Evidence> read_evidence(const Json& json);

/// The same bounds, for evidence from anywhere else. None of it is verified.
[[nodiscard]] std::vector<Evidence> as_claimed(std::vector<Evidence> evidence);

/// Finds quotes in their sources, whatever the white space. It reads each source once.
class EvidenceVerifier {
public:
    /// The text that a path names, if the reviewer may read it: a file, or just as well a card or a chapter.
    using Source = std::function<std::optional<std::string>(const std::string& path)>;

    /// Whatever is quoted after this many stays unverified.
    static constexpr std::size_t max_quotes = 300;

    explicit EvidenceVerifier(Source source) : source_(std::move(source)) {}

    /// A quote too slight to show anything, such as one keyword, is never verified.
    void verify(Evidence& evidence);

private:
    struct Squeezed {
        std::string text;
        std::vector<std::size_t> line_starts;
    };
    [[nodiscard]] static Squeezed squeeze(std::string_view text);

    Source source_;
    std::map<std::string, Squeezed> sources_;
    std::size_t quotes_ = 0;
};

}  // namespace stemma
