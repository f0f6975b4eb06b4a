#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "context/card_names.hpp"

namespace stemma {

/// Which cards a version of a document names, and whose words it uses. Each text is read once while the names stay.
class Mentions {
public:
    /// Indices into the session's ideas, in order.
    struct Named {
        std::vector<std::size_t> now;
        std::vector<std::size_t> formerly;  ///< By an earlier title, or hidden since.
    };

    /// Call it whenever the state has changed, before the others.
    void follow(const SessionState& state, const EventReader& log);

    [[nodiscard]] const Named& named_in(const Document& document, const Version& version, const EventReader& log);
    /// Whether the head has a fair share of the telling words of `statement`. Nobody names a rule or a decision.
    [[nodiscard]] bool uses(const Document& document, const std::string& statement, const EventReader& log);

    /// Of documents, since it was made. A view spreads its work over frames by this.
    [[nodiscard]] std::size_t bytes_read() const { return bytes_read_; }

private:
    struct Finder {
        CardNames names{{}};
        std::vector<std::size_t> ideas;  ///< For each of its cards.

        Finder() = default;
        Finder(const SessionState& state, const std::vector<ReadCard>& cards);
        [[nodiscard]] std::vector<std::size_t> find(std::string_view text) const;
        bool operator==(const Finder&) const = default;
    };
    using Terms = std::vector<std::size_t>;  ///< Sorted hashes.

    [[nodiscard]] std::string read(const Document& document, const Version& version, const EventReader& log);

    std::optional<std::size_t> cards_hash_;
    Finder present_;
    Finder former_;
    std::unordered_map<std::string, Named> named_;  ///< By a text's fingerprint.
    std::unordered_map<std::string, Terms> terms_;  ///< By that, or by a statement.
    std::size_t bytes_read_ = 0;
};

}  // namespace stemma
