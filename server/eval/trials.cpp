#include "eval/trials.hpp"

#include <fstream>
#include <list>

#include <fmt/format.h>

#include "agent/given.hpp"
#include "agent/playbook.hpp"
#include "agent/review/material.hpp"
#include "disk/atomic_files.hpp"
#include "eval/case_log.hpp"
#include "eval/edit_session.hpp"
#include "eval/watched_driver.hpp"
#include "workspace/lone_project.hpp"

namespace stemma::eval {
namespace {

namespace fs = std::filesystem;

fs::path make_scratch_folder() {
    std::string name = fs::temp_directory_path() / "stemma-eval-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw fs::filesystem_error("no temporary folder", name, last_system_error());
    return fs::canonical(name);
}

/// The model did answer, but with nothing, or without end.
bool is_bad_answer(const Error& error) {
    using enum ErrorCode;
    return std::ranges::contains(std::array{reply_cut_off, reply_too_large, empty_reply, empty_edit, unreadable_reply},
                                 error.code);
}

Answer answer_in(const ReviewOutcome& outcome, const std::optional<Error>& call_error) {
    if (call_error && is_bad_answer(*call_error)) return Answer::unreadable;
    if (outcome) return Answer::read;
    return call_error ? Answer::failed : Answer::unreadable;
}

EditResult result_of_refused(const Error& refusal, const std::optional<Error>& call_error) {
    if (call_error) return is_bad_answer(*call_error) ? EditResult::unreadable : EditResult::failed;
    if (is_bad_answer(refusal) || refusal.code == ErrorCode::cut_short) return EditResult::unreadable;
    return refusal.code == ErrorCode::unchanged ? EditResult::not_done : EditResult::held_back;
}

/// A case, with its repository in a folder of its own, where the reviewer's tools cannot reach the answers.
class CaseRun {
public:
    CaseRun(const Case& of, const Setup& setup) : case_(of), setup_(setup) {
        for (const auto& [path, text] : of.repository) {
            const fs::path file = folder_.path() / path;
            fs::create_directories(file.parent_path());
            if (!(std::ofstream(file, std::ios::binary) << text << std::flush))
                throw fs::filesystem_error("cannot write", file, last_system_error());
        }
        const auto playbook = find_playbook(project_, of.playbook);
        if (!playbook) throw std::runtime_error(fmt::format("{}: {}", of.name, playbook.error().message));
        playbook_ = *playbook;
        // So that a card which the rules refuse is named before the first call.
        MemoryLog log;
        if (is_story()) lay_out(of, of.design, log);
    }

    void run_reviews() const {
        Gate sound;
        attempt("sound", [&](const auto& driver, Trial& trial) { sound = review(case_.design, driver, trial).gate; });
        for (const Fault& fault : case_.faults) {
            attempt(fault.kind, [&](const auto& driver, Trial& trial) {
                ReviewTrial& reviewed = review(case_.design_with(fault), driver, trial);
                reviewed.truth = fault.truth;
                reviewed.fault = score_fault(case_, fault, reviewed.gate, sound);
            });
        }
    }

    void run_edits() const {
        for (const EditCase& edit : case_.edits) {
            attempt(edit.kind(), [&](const Watched& driver, Trial& trial) {
                const auto [text, error] =
                    edit_design(case_, edit, project_, resolver_, {driver, setup_.model.name}, setup_.stop);
                trial.error = error;
                trial.outcome =
                    EditTrial{error ? result_of_refused(*error, driver->error()) : score_edit(case_, edit, text), text};
            });
        }
    }

private:
    using Watched = std::shared_ptr<WatchedDriver>;

    void attempt(const std::string& kind, const std::function<void(const Watched&, Trial&)>& work) const {
        if (setup_.stop.stop_requested()) return;
        const auto start = std::chrono::steady_clock::now();
        const auto driver = std::make_shared<WatchedDriver>(setup_.model.driver, setup_.charge);
        Trial trial{.case_name = case_.name, .kind = kind};
        work(driver, trial);
        if (trial.reply.empty()) trial.reply = driver->reply();
        trial.usage = driver->usage();
        trial.calls = driver->calls();
        trial.time = std::chrono::steady_clock::now() - start;
        if (!setup_.stop.stop_requested()) setup_.on_trial(trial);
    }

    [[nodiscard]] bool is_story() const { return playbook_.is_story || case_.type == DocType::chapter; }

    /// `log` outlives the review.
    void give_story(ReviewSubject& subject, MemoryLog& log) const {
        lay_out(case_, subject.document.text, log);
        const Document& reviewed = log.state().documents.back();
        const VersionRef head{reviewed.id, reviewed.graph.head().id};
        subject.story = std::make_shared<const Canon>(log.state(), reviewed, head.version_id, log.reader());
        subject.context = [&log, head, budget = budget_of(setup_.model.driver.get(), setup_.limits)](std::size_t room) {
            return as_review_context(choose_context(log.state(), {.subjects = {head}, .other_cards = OtherCards::bible},
                                                    {.budget = std::min(budget, room)}, log.reader()));
        };
    }

    ReviewTrial& review(const std::string& text, const Watched& driver, Trial& trial) const {
        ReviewSubject subject{{std::string(design_path), text}, playbook_.checklist_for(case_.type)};
        for (const CaseDecision& each : case_.decisions)
            subject.decisions.push_back({.kind = each.kind, .text = each.text});
        MemoryLog log;
        if (setup_.has_evidence && is_story()) give_story(subject, log);
        const ReviewMeans means{.driver = driver,
                                .files = project_.files,
                                .resolver = setup_.has_evidence && !is_story() ? &resolver_ : nullptr,
                                .tools = enabled_tools(playbook_, project_),
                                .options = {.stop = setup_.stop},
                                .limits = setup_.limits};
        const ReviewOutcome outcome = review_document(subject, means);
        trial.error = driver->error();
        if (!outcome) trial.reply = outcome.error().raw_reply;
        return trial.outcome.emplace<ReviewTrial>(
            answer_in(outcome, driver->error()),
            outcome ? after_verdict({}, *outcome) : after_failed_review({}, outcome.error()));
    }

    const Case& case_;
    const Setup& setup_;
    TemporaryPath folder_{make_scratch_folder()};
    LoneProject project_{folder_.path()};
    ReferenceResolver resolver_{folder_.path()};
    Playbook playbook_;
};

void count(FaultCounts& faults, const Catch& fault) {
    ++faults.total;
    if (fault.waved_off) ++faults.waved_off;
    if (fault.told_apart) ++faults.told_apart;
    if (fault.caught == Caught::missed) return;
    ++(fault.caught == Caught::blocked ? faults.blocked : faults.warned);
    if (fault.by_code && fault.by_model) {
        ++faults.by_both;
    } else {
        ++(fault.by_code ? faults.by_code : faults.by_model);
    }
}

}  // namespace

bool Trial::has_failed() const {
    const auto* review = std::get_if<ReviewTrial>(&outcome);
    return review != nullptr ? review->answer == Answer::failed
                             : std::get<EditTrial>(outcome).result == EditResult::failed;
}

std::size_t count_trials(const Cases& cases) {
    std::size_t trials = 0;
    for (const Case& each : cases) trials += 1 + each.faults.size() + each.edits.size();
    return trials;
}

void run_trials(const Cases& cases, const Setup& setup) {
    std::list<CaseRun> runs;
    for (const Case& each : cases) runs.emplace_back(each, setup);
    for (const CaseRun& run : runs) run.run_reviews();
    for (const CaseRun& run : runs) run.run_edits();
}

void add_to_score(ReviewScore& score, const Trial& trial) {
    const auto* review = std::get_if<ReviewTrial>(&trial.outcome);
    if (review == nullptr) return;
    if (review->answer == Answer::unreadable) ++score.unreadable;
    if (review->answer == Answer::failed) ++score.failed;
    if (review->fault) return count(score.faults, *review->fault);
    ++score.sound;
    if (review->gate.state == GateState::blocked) ++score.sound_blocked;
}

}  // namespace stemma::eval
