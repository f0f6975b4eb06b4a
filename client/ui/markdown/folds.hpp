#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "markdown/block.hpp"

namespace stemma::markdown {

/// Which `<details>` of a text are open. What the person has chosen outlasts changes to the text.
class Folds {
public:
    void update(std::span<const Block> blocks);

    [[nodiscard]] bool hides(std::size_t block) const;
    /// These two are for a summary.
    [[nodiscard]] bool is_open(std::size_t block) const;
    void toggle(std::size_t block);
    /// Opens those around a block.
    void uncover(std::size_t block);

private:
    struct Fold {
        std::string key;      ///< Its summary, and how many had that before it.
        std::size_t end = 0;  ///< The first block after it.
        bool is_open = false;
    };

    void set_open(Fold& fold, bool is_open);
    void find_hidden();

    std::map<std::size_t, Fold> folds_;  ///< By the summary's block.
    std::map<std::string, bool> chosen_;
    std::vector<bool> hidden_;
};

}  // namespace stemma::markdown
