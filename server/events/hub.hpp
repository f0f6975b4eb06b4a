#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/json.hpp"
#include "team/rights.hpp"

namespace stemma {

/// The text that a socket sends, shared by all the sockets that send it.
using Frame = std::shared_ptr<const std::string>;

[[nodiscard]] Frame event_frame(std::string_view payload);

/// The frames that wait for one socket. A publisher never waits for it: a reader that falls too far behind
/// is closed, and resumes from the log.
class SendQueue {
public:
    /// Sends a frame if that takes no waiting, and says whether it did.
    using DirectSend = std::function<bool(const std::string&)>;

    explicit SendQueue(DirectSend direct_send = {}) : direct_send_(std::move(direct_send)) {}

    void post(Frame frame);
    void post_json(const Json& frame) { post(std::make_shared<const std::string>(dump_json(frame))); }
    /// For a chunk of text. Unless something is ahead of it, it is sent directly: waking a thread costs more.
    void post_direct(Frame frame);
    /// Null when nothing came in time; nothing once it is closed.
    [[nodiscard]] std::optional<Frame> take(std::chrono::seconds timeout);
    /// Waits until all that was posted has been taken. False once it is closed.
    bool wait_until_empty();
    void close();

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Frame> frames_;
    std::size_t bytes_ = 0;
    bool closed_ = false;
    bool is_awaited_ = false;  ///< Whoever takes the frames has sent the last.
    DirectSend direct_send_;
};

/// Who is at the other end of a socket.
struct Subscriber {
    std::string account;
    CredentialId credential_id;  ///< Empty if they came in with none that can be revoked.
};

/// Knows which queue wants which sessions' events. It asks for each event whether the subscriber may see it, so
/// nothing reaches someone who has just lost that right.
class Hub {
public:
    enum class Kind {
        logged,    ///< A logged event, or a deletion.
        streamed,  ///< Text that is still being written.
    };

    /// An account's role at this moment; nothing if it may not see the audience's sessions.
    using RoleLookup = std::function<std::optional<MemberRole>(const std::string& account, const Audience&)>;

    explicit Hub(RoleLookup role_in) : role_in_(std::move(role_in)) {}

    void publish(const SessionId& session_id, const Audience& audience, Kind kind, std::string_view payload);
    /// Has those who follow every session ask what is new. With a `project_id`, only that project's members.
    void announce_change(const ProjectId& project_id = {});
    /// Has these people's pages ask again what needs them.
    void announce_inbox(const std::vector<std::string>& accounts);
    /// Closes queues, with whatever waits in them.
    void disconnect(const std::function<bool(const Subscriber&)>& whom);

    /// So that no one member can take them all.
    static constexpr std::ptrdiff_t max_sockets_of_a_member = 200;
    [[nodiscard]] bool has_room_for(const std::string& account);
    /// Comes before the rest, and `forget` after. False if the room has gone since it was asked for.
    [[nodiscard]] bool join(SendQueue& queue, Subscriber subscriber);
    [[nodiscard]] bool may_see(SendQueue& queue, const Audience& audience);
    void follow(SendQueue& queue, const SessionId& session_id);
    void follow_all(SendQueue& queue, bool with_streams);
    void unfollow(SendQueue& queue, const SessionId& session_id);
    /// Keeps back one session's events, whatever the queue follows, until `follow` or `unfollow`: its log is
    /// being replayed.
    void hold(SendQueue& queue, const SessionId& session_id);
    void forget(SendQueue& queue);

    [[nodiscard]] std::size_t subscriber_count();
    [[nodiscard]] bool is_followed(const SessionId& session_id);
    [[nodiscard]] bool is_followed_by(const SessionId& session_id, const std::string& account);

private:
    /// The caller holds `mutex_`.
    [[nodiscard]] bool is_full_for(const std::string& account) const;

    struct Interest {
        Subscriber subscriber;
        std::set<SessionId> sessions;
        SessionId held;
    };

    void drop_follower(SendQueue& queue, const SessionId& session_id);

    RoleLookup role_in_;
    std::shared_mutex mutex_;  ///< Shared by publishers, so that one reply never waits for another.
    std::unordered_map<SendQueue*, Interest> interests_;
    // So that a chunk of text costs no more than its readers do.
    std::unordered_map<SessionId, std::set<SendQueue*>> followers_;
    std::set<SendQueue*> following_all_;
    std::set<SendQueue*> streaming_all_;
};

}  // namespace stemma
