#include "import/example_player.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "agent/review/canon.hpp"
#include "agent/task_request.hpp"
#include "chapters/plan.hpp"
#include "context/briefer.hpp"
#include "gate/quote.hpp"
#include "import/fork.hpp"
#include "system/or_throw.hpp"
#include "tools/tools.hpp"

namespace stemma {
namespace {

constexpr Timestamp time_of_a_step = 60'000;
const Actor example_author{ActorKind::person, "example"};
const Actor example_model{ActorKind::model, "example-model"};

template <typename T>
std::vector<T> list_in(const Json& step, std::string_view key) {
    const Json& list = member(step, key);
    return list.is_null() ? std::vector<T>() : or_throw(read_fields<std::vector<T>>(list));
}

/// Gives a quote its source, as a review does.
void attribute_quote(Evidence& evidence, const Canon& canon) {
    std::vector<CanonText> sources = canon.texts();
    sources.push_back(canon.reviewed());
    for (const CanonText& source : sources) {
        const auto found = find_quote(source.text, evidence.quote);
        if (!found) continue;
        evidence = {source.path, evidence.quote, {}, true, source.origin};
        if (source.origin.kind != EvidenceOrigin::Kind::card)
            evidence.line = 1 + std::ranges::count(std::string_view(source.text).substr(0, found->begin), '\n');
        return;
    }
    throw std::logic_error("The story does not say: " + evidence.quote);
}

ContextRequest context_for_writing(const SessionState& state, const Turn& turn, const EventReader& log) {
    if (!turn.chapter) {
        return {.request = state.topic,
                .subjects = turn.ideas,
                .other_cards = turn.ideas.empty() ? OtherCards::whole : OtherCards::none};
    }
    const ChapterBrief& brief = *turn.chapter;
    const Content outline = read_content(state, brief.outline, log);
    const Passage plan = planned_chapters(outline.body).at(brief.planned - 1).place;
    return {.request = fmt::format("{}\n{}", brief.instructions, plan.of(outline.body)),
            .quoted = {{GivenKind::document, brief.outline.artifact_id, brief.outline.version_id, outline.title,
                        GivenWhy::named}},
            .other_cards = OtherCards::bible,
            .chapters_before = state.chapter_order.size()};
}

}  // namespace

ExamplePlayer::ExamplePlayer(const SessionId& session_id, const std::string& topic, const Playbook& playbook,
                             Timestamp at)
    : at_(at), session_id_(session_id), names_{{"session", session_id}} {
    append(
        {}, example_author,
        SessionCreated{
            .topic = topic, .playbook = playbook.info.name, .checklist = playbook.checklist_id(), .is_example = true});
}

void ExamplePlayer::play(const Json& steps) {
    for (const Json& step : steps) {
        at_ += time_of_a_step;
        const AnyId made = take_step(resolved(step));
        if (step.contains("name")) names_[text_member(step, "name")] = made;
        const auto cards = list_in<std::string>(step, "cards");
        for (std::size_t index = state_.ideas.size() - cards.size(); const std::string& card : cards)
            names_[card] = state_.ideas.at(index++).id;
    }
}

void ExamplePlayer::fork(const SessionId& fork_id, const std::string& topic, const std::string& reply) {
    const MessageId reply_id(resolved(reply).get<std::string>());
    std::vector<Event> forked;
    or_throw(fork_log(state_, reader(), reply_id, fork_id, at_, [&](Event event) {
        forked.push_back(std::move(event));
        return Result<>();
    }));
    log_ = std::move(forked);
    session_id_ = fork_id;
    state_ = {};
    for (const Event& event : log_) fold(state_, event);
    send(example_author, RenameSession{.topic = topic});
}

EventReader ExamplePlayer::reader() const {
    return [this](Seq seq) { return log_.at(static_cast<std::size_t>(seq - 1)); };
}

Json ExamplePlayer::resolved(Json value) const {
    if (value.is_structured()) {
        for (Json& each : value) each = resolved(std::move(each));
    }
    const std::string text = value.is_string() ? value.get<std::string>() : "";
    if (!text.starts_with('@')) return value;
    const std::size_t dot = text.find('.');
    const AnyId& id = names_.at(text.substr(0, dot).substr(1));
    if (dot == std::string::npos) return id;
    const VersionGraph& graph = state_.find_artifact(ArtifactId(id))->graph;
    return std::string(text.ends_with(".head") ? graph.head().id : graph.versions().front().id);
}

CommandId ExamplePlayer::next_id() const { return derive_id(session_id_, std::to_string(state_.seq)); }

void ExamplePlayer::append(const CommandId& command_id, const Actor& actor, EventPayload payload) {
    if (const auto* ended = std::get_if<TaskEnded>(&payload); ended != nullptr && ended->error)
        throw std::logic_error(ended->error->message);
    log_.push_back({session_id_, state_.seq + 1, "", command_id, at_, actor, std::move(payload)});
    fold(state_, log_.back());
}

CommandId ExamplePlayer::send(const Actor& actor, CommandPayload request) {
    const Command command{next_id(), std::move(request)};
    EventPayloads payloads =
        or_throw(decide(state_, command, {actor, {}, reader(), MemberRole::editor, make_briefer()}));
    for (EventPayload& payload : payloads) append(command.id, actor, std::move(payload));
    return command.id;
}

void ExamplePlayer::give_context(const AnyId& job_id, const ContextRequest& request) {
    ContextGiven given = choose_context(state_, request, {}, reader()).given;
    given.job_id = job_id;
    send(the_relay, RecordContext{{}, std::move(given)});
}

AnyId ExamplePlayer::take_step(const Json& step) {
    if (step.contains("person")) return act_as_person(step);
    if (step.contains("tool")) return call_tool(text_member(step, "tool"), step.at("input"), step);
    const std::string kind = text_member(step, "model");
    if (kind == "reply") return reply(step);
    if (kind == "write") return write(step);
    kind == "answer" ? answer(step) : give_verdict(step);
    return {};
}

AnyId ExamplePlayer::act_as_person(Json step) {
    step["id"] = std::string(next_id());
    step["type"] = text_member(step, "person");
    if (step["type"] == Edit::type) {
        const Artifact& edited = *state_.find_artifact(ArtifactId(text_member(step, "artifact_id")));
        const Version& head = edited.graph.head();
        step["base"] = std::string(head.id);
        if (step.contains("replacements")) {
            step["body"] = or_throw(apply_replacements(read_content(edited, head, reader()).body,
                                                       list_in<Replacement>(step, "replacements")));
        }
    }
    const Actor person{ActorKind::person, step.value("by", example_author.name)};
    CommandId id = send(person, or_throw(command_from_json(step)).request);
    if (const HandoffAttempt* attempt = state_.pending_handoff())
        send(the_relay, EndHandoff{.handoff_id = attempt->handoff.handoff_id});
    return id;
}

AnyId ExamplePlayer::call_tool(const std::string& name, const Json& input, const Json& step) {
    const MessageId reply_id = state_.last_turn.value().message_id;
    if (name != Question::tool_name) parts_.emplace_back(StepStart{});
    const ToolCall call{fmt::format("call_{}", state_.seq), name, input};
    send(the_relay, RecordToolCall{{}, {reply_id, parts_.size(), call}});
    AnyId made;
    if (name == RecordDecisionTool::info.name) {
        const DecisionKind kind = from_name<DecisionKind>(text_member(input, "kind")).value();
        made = send(example_model, RecordDecision{{}, kind, text_member(input, "text")});
    } else if (name == GenerateIdeasTool::info.name) {
        send(example_model, ModelGeneratesIdeas{{}, or_throw(read_fields<GenerateIdeas>(input))});
        answer(step);
    } else if (name == EditFileTool::info.name) {
        send(example_model, WriteFile{.path = text_member(input, "path"),
                                      .transform_name = name,
                                      .last_try = false,
                                      .replacements = {or_throw(read_fields<Replacement>(input))}});
    }
    const ToolOutput output{step.value("output", "Done.")};
    send(the_relay, RecordToolResult{{}, {reply_id, parts_.size(), call.id, name, output}});
    parts_.emplace_back(ToolPart{call, output});
    return made;
}

AnyId ExamplePlayer::reply(const Json& step) {
    ReplyEnded ended{.message_id = state_.last_turn.value().message_id, .model = example_model.name};
    parts_.emplace_back(StepStart{});
    parts_.emplace_back(TextPart{text_member(step, "text")});
    if (step.contains("question")) {
        call_tool(std::string(Question::tool_name), step.at("question"), step);
        ended.ending = ReplyEnding::question;
    }
    ended.parts = std::exchange(parts_, {});
    send(the_relay, EndReply{{}, ended});
    return ended.message_id;
}

AnyId ExamplePlayer::write(const Json& step) {
    const Turn turn = state_.last_turn.value();
    give_context(turn.message_id, context_for_writing(state_, turn, reader()));
    send(example_model,
         WriteFile{{}, text_member(step, "path"), "", text_member(step, "text"), "write_document", false});
    send(the_relay, EndReply{{}, {.message_id = turn.message_id, .model = example_model.name}});
    return state_.documents.back().id;
}

void ExamplePlayer::answer(const Json& step) {
    const Task task = state_.tasks.at(0).task;
    give_context(task.id, context_request(state_, task, reader()));
    EndTask end{.task_id = task.id,
                .model = example_model.name,
                .answers = list_in<Content>(step, "answers"),
                .replacements = list_in<Replacement>(step, "replacements")};
    if (!end.replacements.empty()) end.answers.emplace_back();
    for (const Json& cell : member(step, "cells"))
        end.cells.push_back({count_member(cell, "option"), text_member(cell, "criterion"), text_member(cell, "text")});
    send(the_relay, std::move(end));
}

void ExamplePlayer::give_verdict(const Json& step) {
    const auto [document, gate] = state_.running_reviews().at(0);
    Verdict verdict{.issues = list_in<Issue>(step, "issues"), .summary = text_member(step, "summary")};
    if (document.type == DocType::chapter) {
        const Canon canon(state_, document, gate.version_id, reader());
        for (Issue& issue : verdict.issues) {
            for (Evidence& evidence : issue.evidence) attribute_quote(evidence, canon);
        }
        std::vector<std::string> read;
        read.reserve(canon.texts().size());
        for (const CanonText& text : canon.texts()) read.push_back(text.origin.id);
        verdict.story = std::make_shared<const StoryCheck>(canon.check_of(read));
    }
    send(the_relay, EndReview{{}, gate.review_id, std::move(verdict)});
}

}  // namespace stemma
