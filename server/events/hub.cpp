#include "events/hub.hpp"

#include <algorithm>

namespace stemma {
namespace {

constexpr std::size_t max_waiting_bytes = 16U << 20U;

}  // namespace

Frame event_frame(std::string_view payload) {
    return std::make_shared<const std::string>(std::string(R"({"type":"event","payload":)").append(payload) + '}');
}

void SendQueue::post(Frame frame) {
    std::unique_lock lock(mutex_);
    closed_ = closed_ || bytes_ > max_waiting_bytes;
    if (!closed_) {
        bytes_ += frame->size();
        frames_.push_back(std::move(frame));
    }
    lock.unlock();  // The writer that wakes needs it at once.
    changed_.notify_all();
}

void SendQueue::post_direct(Frame frame) {
    {
        const std::scoped_lock lock(mutex_);
        if (direct_send_ && is_awaited_ && frames_.empty() && !closed_ && direct_send_(*frame)) return;
    }
    post(std::move(frame));
}

std::optional<Frame> SendQueue::take(std::chrono::seconds timeout) {
    std::unique_lock lock(mutex_);
    is_awaited_ = true;
    changed_.wait_for(lock, timeout, [this] { return closed_ || !frames_.empty(); });
    is_awaited_ = false;
    if (closed_) return std::nullopt;
    if (frames_.empty()) return nullptr;
    Frame frame = std::move(frames_.front());
    frames_.pop_front();
    bytes_ -= frame->size();
    if (frames_.empty()) changed_.notify_all();
    return frame;
}

bool SendQueue::wait_until_empty() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return closed_ || frames_.empty(); });
    return !closed_;
}

void SendQueue::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
}

void Hub::publish(const SessionId& session_id, const Audience& audience, Kind kind, std::string_view payload) {
    const Frame frame = event_frame(payload);
    const std::shared_lock lock(mutex_);
    const auto offer = [&](SendQueue* queue) {
        const Interest& interest = interests_.at(queue);
        if (interest.held == session_id || !role_in_(interest.subscriber.account, audience)) return;
        kind == Kind::streamed ? queue->post_direct(frame) : queue->post(frame);
    };
    const std::set<SendQueue*>& broad = kind == Kind::streamed ? streaming_all_ : following_all_;
    if (const auto found = followers_.find(session_id); found != followers_.end()) {
        for (SendQueue* queue : found->second) {
            if (!broad.contains(queue)) offer(queue);
        }
    }
    for (SendQueue* queue : broad) offer(queue);
}

void Hub::announce_change(const ProjectId& project_id) {
    const Frame frame = std::make_shared<const std::string>(R"({"type":"relay_changed"})");
    const std::scoped_lock lock(mutex_);
    for (SendQueue* queue : following_all_) {
        if (project_id.empty() || role_in_(interests_.at(queue).subscriber.account, {project_id})) queue->post(frame);
    }
}

void Hub::announce_inbox(const std::vector<std::string>& accounts) {
    const Frame frame = std::make_shared<const std::string>(R"({"type":"inbox_changed"})");
    const std::shared_lock lock(mutex_);
    for (SendQueue* queue : following_all_) {
        if (std::ranges::contains(accounts, interests_.at(queue).subscriber.account)) queue->post(frame);
    }
}

void Hub::disconnect(const std::function<bool(const Subscriber&)>& whom) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [queue, interest] : interests_) {
        if (whom(interest.subscriber)) queue->close();
    }
}

bool Hub::is_full_for(const std::string& account) const {
    const auto is_theirs = [&](const auto& entry) { return entry.second.subscriber.account == account; };
    return account != relay_owner && std::ranges::count_if(interests_, is_theirs) >= max_sockets_of_a_member;
}

bool Hub::has_room_for(const std::string& account) {
    const std::shared_lock lock(mutex_);
    return !is_full_for(account);
}

bool Hub::join(SendQueue& queue, Subscriber subscriber) {
    const std::scoped_lock lock(mutex_);
    if (is_full_for(subscriber.account)) return false;
    interests_[&queue].subscriber = std::move(subscriber);
    return true;
}

bool Hub::may_see(SendQueue& queue, const Audience& audience) {
    const std::scoped_lock lock(mutex_);
    return role_in_(interests_.at(&queue).subscriber.account, audience).has_value();
}

void Hub::follow(SendQueue& queue, const SessionId& session_id) {
    const std::scoped_lock lock(mutex_);
    interests_.at(&queue).sessions.insert(session_id);
    interests_.at(&queue).held.clear();
    followers_[session_id].insert(&queue);
}

void Hub::follow_all(SendQueue& queue, bool with_streams) {
    const std::scoped_lock lock(mutex_);
    following_all_.insert(&queue);
    if (with_streams) streaming_all_.insert(&queue);
}

void Hub::unfollow(SendQueue& queue, const SessionId& session_id) {
    const std::scoped_lock lock(mutex_);
    if (interests_.at(&queue).sessions.erase(session_id) == 1) drop_follower(queue, session_id);
    interests_.at(&queue).held.clear();
}

void Hub::hold(SendQueue& queue, const SessionId& session_id) {
    const std::scoped_lock lock(mutex_);
    interests_.at(&queue).held = session_id;
}

void Hub::forget(SendQueue& queue) {
    const std::scoped_lock lock(mutex_);
    for (const SessionId& session_id : interests_[&queue].sessions) drop_follower(queue, session_id);
    following_all_.erase(&queue);
    streaming_all_.erase(&queue);
    interests_.erase(&queue);
}

std::size_t Hub::subscriber_count() {
    const std::shared_lock lock(mutex_);
    return interests_.size();
}

bool Hub::is_followed_by(const SessionId& session_id, const std::string& account) {
    const std::shared_lock lock(mutex_);
    const auto is_theirs = [&](SendQueue* queue) { return interests_.at(queue).subscriber.account == account; };
    return followers_.contains(session_id) && std::ranges::any_of(followers_.at(session_id), is_theirs);
}

bool Hub::is_followed(const SessionId& session_id) {
    const std::shared_lock lock(mutex_);
    return followers_.contains(session_id);
}

void Hub::drop_follower(SendQueue& queue, const SessionId& session_id) {
    std::set<SendQueue*>& followers = followers_.at(session_id);
    followers.erase(&queue);
    if (followers.empty()) followers_.erase(session_id);
}

}  // namespace stemma
