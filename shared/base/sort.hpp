#pragma once

#include <cstddef>
#include <functional>
#include <utility>

namespace stemma {
namespace detail {

/// A list that is known only by the places of its items.
class Sortable {
public:
    [[nodiscard]] virtual bool is_before(std::size_t first, std::size_t second) const = 0;
    virtual void swap(std::size_t first, std::size_t second) const = 0;
    void sort(std::size_t size) const;

protected:
    ~Sortable() = default;
};

}  // namespace detail

/// Sorts `items` by `key`, and keeps equal ones in their order. Each use of the standard library's sort would add its
/// own copy of the algorithm to the client's download.
template <typename Items, typename Key = std::identity, typename Order = std::ranges::less>
void sort_by(Items& items, Key key = {}, Order /*order*/ = {}) {
    struct List final : detail::Sortable {
        List(Items& to_sort, Key& by) : list(to_sort), key_of(by) {}
        [[nodiscard]] bool is_before(std::size_t first, std::size_t second) const override {
            return Order{}(std::invoke(key_of, list[first]), std::invoke(key_of, list[second]));
        }
        void swap(std::size_t first, std::size_t second) const override { std::swap(list[first], list[second]); }
        Items& list;
        Key& key_of;
    };
    List(items, key).sort(items.size());
}

}  // namespace stemma
