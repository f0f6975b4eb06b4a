#include "context/told.hpp"

#include <algorithm>

#include "context/record.hpp"

namespace stemma {
namespace {

std::string key_of(GivenKind kind, const AnyId& id) { return static_cast<char>(kind) + id; }

std::vector<std::string> sorted_keys(const ContextGiven& given) {
    std::vector<std::string> keys;
    keys.reserve(given.items.size() + given.unlisted.size());
    // Which of those that were left out a record names, and which it only counts, is no news.
    std::array<std::size_t, names_of(GivenKind{}).size()> left_out{};
    for (const GivenItem& item : given.items) {
        if (item.as == GivenAs::left_out) {
            ++left_out.at(static_cast<std::size_t>(item.kind));
        } else {
            keys.push_back(static_cast<char>(item.as) + key_of(item.kind, item.id) + item.version_id + item.label);
        }
    }
    for (const GivenCount& more : given.unlisted)
        keys.push_back(static_cast<char>(more.as) + key_of(more.kind, std::to_string(more.count)));
    std::string& counts = keys.emplace_back();
    for (const std::size_t count : left_out) counts += ' ' + std::to_string(count);
    std::ranges::sort(keys);
    return keys;
}

}  // namespace

ToldContext::ToldContext(const SessionState& state, const EventReader& log) {
    if (state.chat_contexts.empty() || state.pending_context.everything) return;
    seq_ = state.chat_contexts.back();
    record_ = read_context(seq_, log).value_or(ContextGiven{});
    for (std::size_t i = 0; const GivenItem& item : record_.items) places_[key_of(item.kind, item.id)] = i++;
}

const GivenItem* ToldContext::find(GivenKind kind, const AnyId& id) const {
    const auto found = places_.find(key_of(kind, id));
    return found == places_.end() ? nullptr : &record_.items[found->second];
}

std::size_t ToldContext::count(GivenKind kind) const {
    return static_cast<std::size_t>(std::ranges::count(record_.items, kind, &GivenItem::kind));
}

std::size_t ToldContext::unlisted(GivenKind kind, GivenAs as) const {
    const auto found = std::ranges::find_if(record_.unlisted,
                                            [&](const GivenCount& each) { return each.kind == kind && each.as == as; });
    return found == record_.unlisted.end() ? 0 : found->count;
}

GivenItem ToldContext::recall(GivenItem item) {
    if (const GivenItem* told = find(item.kind, item.id)) {
        item.as = told->as;
        return item;
    }
    for (GivenCount& more : record_.unlisted) {
        if (more.kind != item.kind || more.count == 0 || (more.as == GivenAs::whole && item.as != more.as)) continue;
        --more.count;
        item.as = more.as;
        break;
    }
    return item;
}

bool has_same_items(const ContextGiven& one, const ContextGiven& other) {
    return sorted_keys(one) == sorted_keys(other);
}

}  // namespace stemma
