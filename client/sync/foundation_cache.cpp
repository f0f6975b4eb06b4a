#include "sync/foundation_cache.hpp"

#include <algorithm>
#include <utility>

#include "sync/open_session.hpp"

namespace stemma::app {

void FoundationCache::follow(const OpenSession& open) {
    if (std::exchange(revision_, open.revision) == open.revision) return;
    finder_.invalidate();
    changes_for_.clear();
    next_index_.clear();
    unread_.reset();
}

const FoundationCache::Changes& FoundationCache::changes_of(const OpenSession& open, const Document& document) {
    follow(open);
    if (std::exchange(changes_for_, document.id) == document.id) return changes_;
    const EventReader log = open.reader();
    changes_ = {finder_.changed(open.state, document, log, lapsed_),
                finder_.has_standing_decisions(open.state, document, log)};
    std::erase_if(changes_.due, [](const Foundation& each) { return !each.is_due(); });
    return changes_;
}

std::span<const FoundationCache::Resting> FoundationCache::resting_on(const ArtifactId& card_id) const {
    const auto found = index_.find(card_id);
    return found == index_.end() ? std::span<const Resting>() : found->second;
}

bool FoundationCache::catch_up(const OpenSession& open) {
    constexpr std::size_t bytes_per_frame = 60'000;
    constexpr std::size_t documents_per_frame = 20;
    follow(open);
    if (unread_ && unread_->empty()) return false;
    if (!unread_) {
        std::vector<ArtifactId>& ids = unread_.emplace();
        for (const Document* chapter : chapters_of(open.state)) ids.push_back(chapter->id);
        for (const Document& each : open.state.documents) {
            if (each.type != DocType::chapter || !std::ranges::contains(ids, each.id)) ids.push_back(each.id);
        }
        std::ranges::reverse(ids);
    }
    const EventReader log = open.reader();
    const std::size_t enough = finder_.bytes_read() + bytes_per_frame;
    for (std::size_t count = 0; !unread_->empty(); unread_->pop_back()) {
        if (finder_.bytes_read() > enough || ++count > documents_per_frame) return true;
        const Document& document = *open.state.find_document(unread_->back());
        for (const Foundation& each : finder_.all(open.state, document, log, {})) {
            const bool is_behind = each.change != Foundation::Change::none;
            if (each.kind == Foundation::Kind::card && (each.is_firm || is_behind))
                next_index_[ArtifactId(each.now.id)].push_back({document.id, each.is_firm, is_behind});
        }
    }
    index_ = std::exchange(next_index_, {});
    return false;
}

void FoundationCache::set_lapsed(std::vector<LapsedDecision> lapsed) {
    lapsed_ = std::move(lapsed);
    changes_for_.clear();
}

}  // namespace stemma::app
