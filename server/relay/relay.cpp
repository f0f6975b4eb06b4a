#include "relay/relay.hpp"

#include <ranges>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "git/repository.hpp"
#include "system/clock.hpp"

namespace stemma {
namespace {

constexpr std::chrono::milliseconds tick_interval(500);
constexpr std::size_t max_idle_sessions = 100;

/// For upkeep, in which one failure must not stop the rest.
void log_if_fails(std::string_view problem, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& failure) {
        spdlog::error("{}: {}", problem, failure.what());
    }
}

std::unexpected<Error> not_in_trash() {
    return refuse(ErrorCode::session_not_found, "The trash holds no such session.");
}

}  // namespace

Relay::Relay(ProjectRegistry::Setup setup, const Limits& limits, Store& store, const ModelChoice& models)
    : limits_(limits),
      team_(store, limits_),
      services_{store, team_, jobs_, models, limits_},
      projects_(std::move(setup), services_) {
    for (const SessionId& id : store.unfinished_sessions()) {
        log_if_fails(fmt::format("session {} could not be recovered", id), [&] { find(id).value()->recover(); });
    }
    remove_trashed_private_files();
    erase_what_is_due();
    maintenance_.start([this] {
        while (sleep_for(std::chrono::hours(1), maintenance_.closing())) erase_what_is_due();
    });
    maintenance_.start([this] {
        while (sleep_for(tick_interval, maintenance_.closing())) tick_sessions();
    });
    maintenance_.start([this] {
        do projects_.announce_changes();
        while (sleep_for(tick_interval, maintenance_.closing()));
    });
}

void Relay::drain(std::chrono::seconds timeout, const std::stop_token& stop) {
    is_draining_ = true;
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    // The last wait lets the sockets send a reply's end.
    for (bool is_busy = true; is_busy && std::chrono::steady_clock::now() < deadline;) {
        is_busy = jobs_.running() > 0;
        if (!sleep_for(std::chrono::milliseconds(50), stop)) return;
    }
}

Result<> Relay::check_taking_work() const {
    if (!is_draining_) return {};
    constexpr int retry_seconds = 5;
    return std::unexpected(Error{.code = ErrorCode::draining, .retry_after = retry_seconds});
}

void Relay::close() {
    is_draining_ = true;
    jobs_.close();
    maintenance_.close();
}

std::shared_ptr<Session> Relay::loaded(const SessionId& session_id) {
    const std::scoped_lock lock(mutex_);
    const auto known = sessions_.find(session_id);
    if (known == sessions_.end()) return nullptr;
    known->second.used_at = std::chrono::steady_clock::now();
    return known->second.session;
}

std::shared_ptr<Session> Relay::keep(const SessionId& session_id, std::shared_ptr<Session> session) {
    const std::scoped_lock lock(mutex_);
    sessions_[session_id] = {session, std::chrono::steady_clock::now()};
    return session;
}

std::shared_ptr<Session> Relay::load(const SessionId& session_id) {
    if (auto session = loaded(session_id)) return session;
    const auto project_id = services_.store.project_of(session_id);
    if (!project_id) return nullptr;
    return keep(session_id, std::make_shared<Session>(session_id, projects_.find(*project_id).value(), services_));
}

std::size_t Relay::loaded_session_count() {
    const std::scoped_lock lock(mutex_);
    return sessions_.size();
}

// Requests and jobs hold the session that they work on, and can come by one only under this lock.
void Relay::unload_idle_sessions() {
    const std::scoped_lock lock(mutex_);
    std::multimap<std::chrono::steady_clock::time_point, SessionId, std::greater<>> idle;
    for (const auto& [id, each] : sessions_) {
        if (each.session.use_count() == 1 && !team_.hub.is_followed(id)) idle.emplace(each.used_at, id);
    }
    for (const auto& [used_at, id] : idle | std::views::drop(max_idle_sessions)) sessions_.erase(id);
}

Result<std::shared_ptr<Session>> Relay::create(const SessionId& id, const Command& command,
                                               const std::shared_ptr<Project>& home, const Actor& person) {
    if (services_.store.was_deleted(id)) {
        return refuse(ErrorCode::id_taken, "A session with this id was deleted. Use a new id.");
    }

    const KeyedMutex::Lock lock(loading_, id);
    auto session = load(id);
    if (!session) session = std::make_shared<Session>(id, home, services_);
    return session->submit(command, person).transform([&](Seq /*seq*/) { return keep(id, session); });
}

Result<std::shared_ptr<Session>> Relay::find(const SessionId& session_id) {
    if (auto session = loaded(session_id)) return session;
    // Asked first, so that nobody waits for a session that is being erased.
    if (services_.store.project_of(session_id)) {
        const KeyedMutex::Lock lock(loading_, session_id);
        if (auto session = load(session_id)) return session;
    }
    if (!services_.store.was_deleted(session_id)) return no_such_session();
    return refuse(ErrorCode::session_deleted, "This session was deleted. It may still be in the trash.");
}

Result<> Relay::move_to_trash(const SessionId& session_id) {
    return find(session_id).transform([&](const std::shared_ptr<Session>& session) {
        session->change_log([](SessionLog& log) {
            if (log.state().seq != 0) log.move_to_trash();
        });
        const std::scoped_lock lock(mutex_);
        std::erase_if(sessions_, [&](const auto& entry) { return entry.second.session == session; });
    });
}

Result<> Relay::restore(const SessionId& session_id) {
    {
        const KeyedMutex::Lock loading(loading_, session_id);
        if (!services_.store.restore(session_id)) return not_in_trash();
        const std::scoped_lock lock(mutex_);
        sessions_.erase(session_id);
    }
    const Json restored{
        {"event_type", "brainstorm_session_restored"}, {"session_id", session_id}, {"data", Json::object()}};
    team_.hub.publish(session_id, services_.store.audience_of(session_id).value(), Hub::Kind::logged,
                      dump_json(restored));
    // Its deletion may have cut a model call short.
    return find(session_id).transform([](const std::shared_ptr<Session>& session) { session->recover(); });
}

Result<> Relay::erase(const SessionId& session_id) {
    const KeyedMutex::Lock lock(loading_, session_id);
    if (!services_.store.erase(session_id)) return not_in_trash();
    return {};
}

void Relay::remove_trashed_private_files() {
    for (const SessionId& id : services_.store.unfinished_private_trash()) {
        log_if_fails(fmt::format("session {} could not be recovered", id), [&] {
            SessionLog log(id, services_.store, services_.team, limits_);
            remove_private_files(log, *projects_.find(log.state().project_id).value());
        });
    }
}

void Relay::erase_what_is_due() {
    log_if_fails("the trash could not be emptied", [&] {
        for (const TrashedSession& trashed : services_.store.trash()) {
            if (trashed.erased_at() <= now()) std::ignore = erase(trashed.session.id);
        }
        for (const SessionId& id : services_.store.hidden_sessions()) {
            const KeyedMutex::Lock lock(loading_, id);
            services_.store.discard_hidden(id);
        }
    });
}

void Relay::change_without_loading(const SessionId& session_id, const std::shared_ptr<Project>& project,
                                   const std::function<void(SessionLog&)>& change) {
    const KeyedMutex::Lock lock(loading_, session_id);
    const auto known = loaded(session_id);
    (known ? known : std::make_shared<Session>(session_id, project, services_))->change_log(change);
}

void Relay::tick_sessions() {
    unload_idle_sessions();
    std::vector<std::shared_ptr<Session>> sessions;
    {
        const std::scoped_lock lock(mutex_);
        for (const Loaded& each : sessions_ | std::views::values) sessions.push_back(each.session);
    }
    std::map<const Project*, std::string> branches;
    for (const auto& session : sessions) {
        log_if_fails("a session's files could not be synced", [&] {
            const Project& home = session->project();
            if (!branches.contains(&home)) branches[&home] = current_branch(home.root);
            session->tick(branches[&home]);
        });
    }
    log_if_fails("unfinished replies could not be checkpointed", [&] { services_.store.save_checkpoints(); });
}

}  // namespace stemma
