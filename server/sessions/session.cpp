#include "sessions/session.hpp"

#include <spdlog/spdlog.h>

#include "agent/given.hpp"
#include "agent/playbook.hpp"
#include "agent/review/jobs.hpp"
#include "agent/task.hpp"
#include "agent/turns/turn.hpp"
#include "base/is_any_of.hpp"
#include "context/briefer.hpp"
#include "disk/paths.hpp"
#include "git/repository.hpp"
#include "plans/rounds.hpp"
#include "rules/availability.hpp"
#include "session/named_pictures.hpp"
#include "sessions/handoff.hpp"
#include "sessions/pasted_pictures.hpp"
#include "sessions/project_map.hpp"
#include "sessions/resolve_command.hpp"
#include "store/storage_error.hpp"
#include "system/clock.hpp"
#include "system/digest.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

bool is_skip(const EventPayload& payload) {
    const auto* changed = std::get_if<GateChanged>(&payload);
    return changed != nullptr && changed->gate.state == GateState::skipped;
}

// Whoever opens a file can edit it.
Result<> check_opening(const std::string& path, MemberRole role) {
    return require_role(role, is_within(ascii_lower(path), own_playbooks) ? MemberRole::owner : MemberRole::editor);
}

// The project is then mapped afresh. That is never wrong, so the list is of the commands that can do
// without.
bool may_start_turn(const CommandPayload& request) {
    if (!is(Offline::needs_model, request)) return std::holds_alternative<SendMessage>(request);
    return !is_any_of<RetryTurn, GenerateIdeas, AiEdit, CombineIdeas, ExpandIdea, ProposeMerge, Review, DraftSpec,
                      SendComments, CheckImplementation>(request);
}

// A feature brings its brainstorm with it, an opened file may be part of one, and privacy takes files away.
auto file_layout(const SessionState& state) {
    return std::tuple(state.feature_path, state.documents.size(), state.is_private);
}

Receipt receipt_for(Command& command, const Actor& person) {
    Json json = command_to_json(command);
    if (pictures_with(command.request).empty()) json.erase("pictures");  // As in the receipts of earlier releases.
    Receipt receipt{command.id, digest(dump_json(json)), 0, person.name, text_member(json, "type")};
    if (const auto* sign_off = std::get_if<SignOff>(&command.request)) receipt.detail = name_of(sign_off->verdict);
    return receipt;
}

template <typename Id>
using Job = std::type_identity_t<std::function<void(Session&, const Id&, const std::stop_token&)>>;

}  // namespace

Session::Session(const SessionId& id, std::shared_ptr<Project> project, const Services& services)
    : project_(std::move(project)),
      services_(services),
      log_(id, services.store, services.team, services.limits, make_briefer([this](const SessionState& state) {
               return ContextSources{standing_for(state, project_->decisions_for_models(state.feature_path)),
                                     budget_of(model({}).value_or(Model{}).driver.get(), services_.limits)};
           })) {}

void Session::change_log(const std::function<void(SessionLog&)>& change) {
    std::vector<std::stop_source> unwanted;
    std::exception_ptr failure;
    {
        const std::scoped_lock lock(mutex_);
        const Seq before = log_.state().seq;
        try {
            log_.reload_if_stale();
            change(log_);
            log_.commit();
            if (log_.state().seq == before) return;
            if (has_writes_due(log_.state())) sync_documents(log_, *project_);
        } catch (...) {
            failure = std::current_exception();
            log_.roll_back();
        }
        unwanted = reconcile_jobs();
    }
    changed_.notify_all();
    // Outside the lock, because a driver that is told to stop may be waiting for it.
    for (const std::stop_source& job : unwanted) job.request_stop();
    if (failure) std::rethrow_exception(failure);
}

void Session::end_job(const CommandPayload& request) {
    do {
        try {
            // A refusal means that the session was deleted meanwhile.
            return change_log([&](SessionLog& log) {
                CommandPayload resolved = request;
                const auto naming = resolve_command(resolved, log, *project_);
                if (naming && log.stage(std::move(resolved))) log.commit();
            });
        } catch (const std::exception& failure) {
            spdlog::error("the end of a model call could not be stored: {}", failure.what());
        }
    } while (sleep_for(std::chrono::seconds(2), services_.jobs.closing()));
}

Result<Seq> Session::submit(Command command, const Actor& person) {
    if (const auto allowed = require_sender(command.request, person.kind); !allowed) return propagate(allowed);
    Result<Seq> seq;
    std::optional<ProjectMapped> mapped;
    const auto may_edit = [&](const SessionLog& log) {
        return log.state().seq != 0 &&
               services_.team.accounts.role_in(person.name, log.audience()) >= MemberRole::editor;
    };
    if (may_start_turn(command.request) && !std::holds_alternative<Regenerate>(command.request) && read_log(may_edit))
        mapped = map_project(*this, command.request);
    const auto* yes = std::get_if<HandOff>(&command.request);
    const auto code = yes != nullptr && read_log(may_edit) ? look_at_code(*this, *yes) : std::nullopt;
    change_log([&](SessionLog& /*log*/) {
        seq = execute(std::move(command), person, std::move(mapped), code ? &*code : nullptr);
    });
    return seq;
}

Result<Seq> Session::execute(Command command, const Actor& person, std::optional<ProjectMapped> mapped,
                             const CodeAtHandoff* code) {
    Team& team = services_.team;
    const std::string member = member_behind(person);
    const auto role = team.accounts.role_in(member, log_.state().seq == 0 ? Audience{project_->id} : log_.audience());
    if (!role || (person.kind == ActorKind::agent && log_.state().is_private)) return no_such_session();
    if (const auto allowed = require_role(*role, role_needed(command.request)); !allowed) return propagate(allowed);

    Receipt receipt = receipt_for(command, person);
    if (const auto earlier = services_.store.receipt(log_.state().id, command.id)) {
        // An erased message has no digest, which would confirm a guess at its text.
        if (earlier->digest.empty() || earlier->digest == receipt.digest) return earlier->seq;
        return refuse(ErrorCode::id_taken, "A different command already has this id. Send it with a new one.");
    }

    auto pictures = admit_pictures(pictures_with(command.request), log_);
    if (!pictures) return propagate(pictures);

    // Stop must not wait for the disk.
    const bool is_stop = std::holds_alternative<StopTurn>(command.request);
    if (!is_stop) sync_documents(log_, *project_);
    if (const auto playbook =
            log_.state().seq == 0 ? no_such_session() : find_playbook(*project_, log_.state().playbook)) {
        log_.stage(RecordSurroundings{{}, project_->notes(), playbook->checklist_id()}).value();
    }
    if (may_start_turn(command.request) || is(Offline::needs_model, command.request)) {
        std::ignore = log_.stage(RecordProject{
            {}, project_->files.guidance(log_.state().focus), current_checkout(project_->root), std::move(mapped)});
    }
    const auto admit = [&](const EventPayloads& payloads) -> Result<> {
        if (const auto* open = std::get_if<OpenDocument>(&command.request)) {
            if (auto allowed = check_opening(open->path, *role); !allowed) return allowed;
        }
        if (std::ranges::any_of(payloads, is_skip)) receipt.type = SkipReview::type;  // It may have been typed.
        return team.quotas.take_model_calls(member, model_calls_in(payloads));
    };
    if (auto* yes = std::get_if<HandOff>(&command.request)) check_code_again(*yes, log_, *project_, code);
    const auto naming = resolve_command(command.request, log_, *project_);
    if (!naming) return propagate(naming);
    const auto before = file_layout(log_.state());
    if (const auto staged = log_.stage(command, person, *role, admit); !staged) return propagate(staged);
    receipt.seq = log_.state().seq;
    log_.stage_pictures(std::move(*pictures));
    log_.commit(receipt);
    if (file_layout(log_.state()) != before || std::holds_alternative<AddPicture>(command.request))
        sync_documents(log_, *project_);
    if (const HandoffId own = handoff_id_of(log_.state().id, command.id); log_.state().find_handoff(own) != nullptr) {
        handoff_begun_here_ = own;
    }
    write_handoff(log_, *project_);
    return receipt.seq;
}

std::stop_source Session::stop_source_of(const TaskId& task_id) {
    const std::scoped_lock lock(mutex_);
    return jobs_[task_id];
}

void Session::sync_files() {
    change_log([this](SessionLog& log) { sync_documents(log, *project_); });
}

StandingDecisions Session::standing_decisions() {
    const std::string feature_path = read_log([](const SessionLog& log) { return log.state().feature_path; });
    StandingDecisions all = project_->decisions_for_models(feature_path);
    return read_log([&](const SessionLog& log) { return standing_for(log.state(), std::move(all)); });
}

Result<std::string> Session::authorize(const AnyId& job_id) {
    const auto [requester, audience] =
        read_log([&](const SessionLog& log) { return std::pair(log.requesters().of(job_id), log.audience()); });
    if (services_.team.accounts.role_in(requester, audience) < MemberRole::editor) {
        return refuse(ErrorCode::asker_left,
                      requester + " asked for this, and can no longer change this session. Retry to run it yourself.");
    }
    return services_.team.quotas.check_budget(requester).transform([&] { return requester; });
}

Result<Model> Session::model(const std::string& name) const { return services_.models.model_of(project_->id, name); }

void Session::charge(const std::string& requester, const Usage& usage) {
    if (usage.total() > 0) services_.team.store.add_usage(requester, project_->id, now(), usage);
}

std::optional<Error> Session::storage_error(const std::exception& failure) const {
    return stemma::storage_error(failure);
}

void Session::await_handoff(std::chrono::seconds timeout) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, timeout, [this] { return log_.state().pending_handoff() == nullptr; });
}

void Session::await_event_after(Seq seq, std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, timeout, [&] { return log_.state().seq != seq; });
}

void Session::hear_from_agent(const CommandId& round_id, AgentPresence presence) {
    plan_waits_.hear_from(round_id);
    change_log([&](SessionLog& log) { std::ignore = log.stage(RecordPresence{{}, round_id, presence}); });
}

std::vector<std::stop_source> Session::reconcile_jobs() {
    std::map<AnyId, std::stop_source> wanted;
    std::vector<std::stop_source> to_stop;
    const auto want = [&]<typename Id>(const Id& id, const Job<Id>& job, bool stopping) {
        if (!wanted.insert(jobs_.extract(id)).inserted && job != nullptr) {
            services_.jobs.start([self = shared_from_this(), id, job, stop = wanted[id]] {
                const std::stop_callback on_closing(self->services_.jobs.closing(), [&] { stop.request_stop(); });
                job(*self, id, stop.get_token());
            });
        }
        if (stopping) to_stop.push_back(wanted[id]);
    };

    const SessionState& state = log_.state();
    if (const Turn* turn = state.running_turn()) want(turn->message_id, run_turn, turn->stopping);
    for (const RunningReview& review : state.running_reviews()) want(review.gate.review_id, run_review, false);
    // A turn runs its own tasks. The others wait in line here, unless all that is left for one to do is to end.
    std::size_t in_line = 0;
    for (const TaskState& next : state.tasks) {
        if (!next.task.message_id.empty()) {
            want(next.task.id, nullptr, next.stopping);
        } else if (in_line++ < parallel_tasks || next.stopping) {
            const bool is_check = next.task.kind == TaskKind::check_implementation;
            want(next.task.id, is_check ? run_implementation_check : run_task, next.stopping);
        }
    }
    if (const HandoffAttempt* attempt = state.pending_handoff()) {
        const Handoff& handoff = attempt->handoff;
        if (calls_out(handoff.target.kind) && handoff.handoff_id == handoff_begun_here_)
            want(handoff.handoff_id, call_target, false);
    }

    for (const auto& [id, stop] : std::exchange(jobs_, std::move(wanted))) to_stop.push_back(stop);
    return to_stop;
}

Result<> Session::subscribe(SendQueue& queue, std::optional<Seq> after, const EventId& after_id) {
    const auto tell = [&](std::string_view type) {
        queue.post_json({{"type", type}, {"session_id", log_.state().id}, {"seq", *after}});
    };
    bool is_first_page = true;
    // A page at a time, at the reader's pace. The lock keeps an event from falling between the last page and the hub.
    do {
        const std::scoped_lock lock(mutex_);
        log_.reload_if_stale();
        const SessionState& state = log_.state();
        if (state.seq == 0 || !services_.team.hub.may_see(queue, log_.audience())) return no_such_session();
        Seq& seq = after.emplace(after.value_or(state.seq));
        if (std::exchange(is_first_page, false)) {
            if (const auto known = log_.check({seq, after_id}); !known) return known;
            if (!after_id.empty()) tell("resumed");
        }
        services_.team.hub.hold(queue, state.id);
        for (const std::string& payload : services_.store.events_after(state.id, seq)) {
            queue.post(event_frame(payload));
            ++seq;
        }
        if (seq < state.seq) continue;

        for (const std::string& payload : log_.unlogged()) queue.post(event_frame(payload));
        tell("subscribed");
        services_.team.hub.follow(queue, state.id);
        return {};
    } while (queue.wait_until_empty());
    return {};
}

void Session::tick(const std::string& branch) {
    change_log([&](SessionLog& log) {
        log.stage_checkpoint();
        if (const Document* plan = submitted_plan(log.state()); plan && plan_waits_.has_lost(plan->rounds.back().id))
            std::ignore = log.stage(RecordPresence{{}, plan->rounds.back().id, AgentPresence::gone});
        if (watch_.has_settled_change(log.state(), *project_, branch)) sync_documents(log, *project_);
    });
}

void Session::recover() {
    change_log([this](SessionLog& log) {
        if (const Turn* turn = log.state().running_turn()) {
            log.stage(EndReply{{}, {turn->message_id, log.reply().parts(), ReplyEnding::interrupted}}).value();
        }
        for (const RunningReview& review : log.state().running_reviews()) {
            log.stage(EndReview{{},
                                review.gate.review_id,
                                std::unexpected(ReviewFailure{info_of(ErrorCode::interrupted).english, "", true})})
                .value();
        }
        while (!log.state().tasks.empty()) {
            log.stage(EndTask{.task_id = log.state().tasks.front().task.id, .error = Error{ErrorCode::interrupted}})
                .value();
        }
        log.commit();
        recover_handoff(log, *project_);
        sync_documents(log, *project_);
    });
}

}  // namespace stemma
