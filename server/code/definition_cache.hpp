#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "code/definitions.hpp"

namespace stemma::code {

/// What was parsed lately, by a hash of its content. It forgets what was used longest ago. Thread-safe.
class DefinitionCache {
public:
    static constexpr std::size_t max_definitions = 100'000;

    [[nodiscard]] std::shared_ptr<const ParsedSource> parse(const std::string& content_id, std::string_view source,
                                                            const Language& language, const std::stop_token& stop);

private:
    using Key = std::pair<std::string, const Language*>;
    using Entries = std::list<std::pair<Key, std::shared_ptr<const ParsedSource>>>;

    std::mutex mutex_;
    Entries entries_;  ///< The newest first.
    std::map<Key, Entries::iterator> by_key_;
    std::size_t size_ = 0;
};

}  // namespace stemma::code
