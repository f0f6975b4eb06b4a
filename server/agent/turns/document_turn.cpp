#include "agent/given.hpp"
#include "agent/history.hpp"
#include "agent/model_call_context.hpp"
#include "agent/playbook.hpp"
#include "agent/task_request.hpp"
#include "agent/turns/reply_writer.hpp"
#include "agent/turns/turn_job.hpp"
#include "agent/wrong_references.hpp"
#include "lineage/model_answer.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// The version to rewrite, and what its review found.
std::string describe_rewritten(const AgentLog& log, const Turn& turn, const CallContext& context) {
    const Document* document = log.state().document_with(turn.rewrites);
    if (document == nullptr) return "";
    return std::string(prompt("rewrite.md")) + tagged("draft", log.content_of(*document, turn.rewrites).body) +
           context[ContextSection::findings];
}

Result<> store_document(AgentLog& log, const TurnJob& job, const std::string& markdown, bool last_try) {
    const Workspace& workspace = job.session.workspace();
    const std::scoped_lock naming(workspace.naming);
    const SessionState& state = log.state();
    const Document* existing = state.document_with(job.turn.rewrites);
    const std::string path = existing != nullptr
                                 ? existing->path
                                 : workspace.path_for(state, job.turn.doc_type, document_title(markdown, state.topic));
    const std::size_t conflicts = existing == nullptr ? 0 : existing->graph.conflicts().size();
    auto staged =
        log.stage(WriteFile{{}, path, "", markdown, "write_document", last_try}, {ActorKind::model, job.model.name});
    log.commit();
    if (existing == nullptr || existing->graph.conflicts().size() <= conflicts) return staged;
    const std::optional<Error>& defect = existing->graph.versions().back().transform.defect;
    return refuse(ErrorCode::kept_as_branch,
                  "The document stays as it was, and the new text is kept as a branch for you to choose from. " +
                      (defect ? defect->message : "It changes a passage that you have changed."));
}

Result<> store(const TurnJob& job, const std::string& markdown, bool last_try) {
    Result<> stored;
    job.session.sync_files();
    job.session.change([&](AgentLog& log) { stored = store_document(log, job, markdown, last_try); });
    return stored;
}

// The first answer stays on screen meanwhile, and is what is stored if the second is of no use.
void mend_references(const TurnJob& job, CompletionRequest request, std::string& markdown) {
    const auto [path, before] = job.session.read([&](const AgentLog& log) {
        const Document* existing = log.state().document_with(job.turn.rewrites);
        return existing != nullptr
                   ? std::pair(existing->path, log.content_of(*existing, job.turn.rewrites).body)
                   : std::pair(job.session.workspace().path_for(log.state(), job.turn.doc_type, ""), std::string());
    });
    const auto ask_again = [&](const std::string& problem) -> std::optional<std::string> {
        request.prompt += problem;
        request.on_progress = [](std::string_view /*so_far*/) {};
        const auto reply = job.model.driver->complete(request, job.stop);
        return reply ? std::optional(check_new_document(read_document(*reply))) : std::nullopt;
    };
    const ReferenceProofreader proofreader(job.session, job.model.playbook, path, job.stop);
    markdown = proofreader.mend(before, check_new_document(markdown), markdown, ask_again).value_or(markdown);
}

// The text shows as a reply while it is written, and stays as one if it never becomes the document.
Result<> write_and_store(const TurnJob& job, CompletionRequest request, ReplyWriter& writer, std::string& markdown,
                         bool last_try) {
    writer.discard_text();
    request.on_progress = [&](std::string_view so_far) { writer.show_so_far(so_far); };
    const auto reply = job.model.driver->complete(request, job.stop);
    if (!reply) return propagate(reply);
    markdown = read_document(*reply);
    if (is_blank(markdown)) return refuse(ErrorCode::empty_reply);
    if (!last_try) mend_references(job, request, markdown);
    if (job.turn.rewrites.empty()) markdown += ask_for_files(job, markdown);
    return store(job, markdown, last_try);
}

ContextRequest context_request(const TurnJob& job, const AgentLog& log) {
    const SessionState& state = log.state();
    ContextRequest wanted{.request = state.topic,
                          .subjects = job.turn.ideas,
                          .other_cards = job.turn.ideas.empty() ? OtherCards::whole : OtherCards::none,
                          .with_map = true,
                          .with_remarks = true};
    wanted.text = tagged("summary_of_the_beginning", read_summary(state, log.reader())) +
                  read_transcript(state, log.reader(), state.messages.size(), names_in(job.session.workspace()));
    if (const MessageRef* question = state.last_question())
        wanted.request.append("\n").append(std::get<MessageSent>(log.reader()(question->seq).payload).content);
    if (const Document* document = state.document_with(job.turn.rewrites))
        wanted.subjects.push_back({document->id, job.turn.rewrites});
    return wanted;
}

CompletionRequest request_for(const TurnJob& job, ContextGiver& giver) {
    using enum ContextSection;
    const std::string reminder = remind_of_files(job);
    const ContextRequest wanted = job.session.read([&](const AgentLog& log) { return context_request(job, log); });
    const CallContext context = giver.give(wanted);
    return job.session.read([&](const AgentLog& log) {
        if (log.state().seq == 0) return CompletionRequest{};
        const std::string material =
            as_background(context, {findings, locks}) + describe_chosen_ideas(log, job.turn.ideas);
        return CompletionRequest{
            .system = job.model.playbook.document,
            .prompt = format_prompt(prompt("write_document.md"),
                                    {{"topic", log.state().topic},
                                     {"material", material},
                                     {"conversation", wanted.text},
                                     {"draft", describe_rewritten(log, job.turn, context) + context[locks]},
                                     {"type", name_of(job.turn.doc_type)}}) +
                      reminder,
            .observer = observe_calls(job.session, job.model, job.turn.message_id)};
    });
}

}  // namespace

Result<> run_document_turn(const TurnJob& job) {
    ReplyWriter writer(job.session, job.turn.message_id);
    ContextGiver giver(job.session, job.model, job.turn.message_id);
    CompletionRequest request;
    std::string markdown;
    Result<> stored;
    for (bool has_room = true; has_room;) {
        request = request_for(job, giver);
        stored = write_and_store(job, request, writer, markdown, false);
        if (stored || stored.error().code != ErrorCode::context_full) break;
        const Result<bool> summarised = summarise_more(job);
        if (!summarised) return propagate(summarised);
        has_room = *summarised || giver.shrink();
    }
    if (!stored && is_defect(stored.error().code)) {
        request.prompt += format_prompt(prompt("ask_again.md"), {{"problem", stored.error().message}});
        const std::string first = std::exchange(markdown, {});
        stored = write_and_store(job, request, writer, markdown, true);
        // The first answer is better than none.
        if (is_blank(markdown) && !job.stop.stop_requested()) stored = store(job, first, true);
    }
    if (stored) writer.discard_text();
    return stored;
}

}  // namespace stemma
