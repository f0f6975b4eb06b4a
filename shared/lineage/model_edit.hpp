#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "lineage/version.hpp"

// What a model's answer must pass before it becomes a version. These checks are code, not lines in a prompt.
namespace stemma {

/// The bytes from `begin` to `end` of a body.
struct Passage {
    std::size_t begin = 0;
    std::size_t end = 0;

    void fields(this auto& self, auto& field) {
        field("begin", self.begin);
        field("end", self.end);
    }
};

/// Where `text` stands in `body`: at `hint` if it stands there, otherwise where it first does.
[[nodiscard]] std::optional<Passage> find_passage(std::string_view body, std::string_view text, std::size_t hint);

/// `base` as the model's answer would leave it. With a passage, all outside it stays byte for byte, even if the
/// model rewrote the whole. An answer that is empty or changes nothing is refused.
[[nodiscard]] Result<Content> apply_model_edit(const Content& base, const std::optional<Passage>& passage,
                                               const Content& answer);

/// Whether `text` is the title or a passage of the body.
[[nodiscard]] bool holds(const Content& content, std::string_view text);

/// A locked text that `before` holds and `after` does not.
[[nodiscard]] std::optional<std::string> broken_lock(const std::vector<std::string>& locks, const Content& before,
                                                     const Content& after);

/// The locks once a person has changed `before` into `after`: each follows its title or passage to the new wording,
/// and goes if the passage went.
[[nodiscard]] std::vector<std::string> carry_locks(const std::vector<std::string>& locks, const Content& before,
                                                   const Content& after);

/// The locks once the head has moved from `before` to another version. Each of the `displaced` wordings that comes back
/// with it is locked again, in place of what it had become. Any other lock whose text is gone waits for it.
[[nodiscard]] std::vector<std::string> restore_locks(const std::vector<std::string>& locks,
                                                     std::vector<std::string> displaced, const Content& before,
                                                     const Content& after);

}  // namespace stemma
