#pragma once

#include <cstddef>
#include <functional>

namespace stemma {

/// Calls `work` with each number below `count`, on every core, and returns when all are done. It passes on an
/// exception.
void for_each_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace stemma
