#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "markdown/page.hpp"

namespace stemma::markdown {

/// The last few sources that were read as pages. Comparing two versions and showing the result need the same ones.
class PageCache {
public:
    using Labels = PageLabels (*)();

    explicit PageCache(Labels labels = [] { return PageLabels{}; }) : labels_(labels) {}

    [[nodiscard]] bool has(std::string_view source) const;
    std::shared_ptr<const Mapped> read(std::string_view source);

private:
    struct Entry {
        std::string source;
        std::shared_ptr<const Mapped> page;
    };

    Labels labels_;
    std::vector<Entry> entries_;  ///< The one that was used last is last.
};

}  // namespace stemma::markdown
