#include "import/example.hpp"

#include "context/briefer.hpp"
#include "rules/decide.hpp"

namespace stemma {
namespace {

constexpr Timestamp minute = 60'000;
const std::string example_actor = "example";

/// Plays a session through the real rules.
class ExampleBuilder {
public:
    ExampleBuilder(SessionId session_id, Timestamp at) : session_id_(std::move(session_id)), at_(at) {
        log({}, {ActorKind::person, example_actor},
            SessionCreated{.topic = "Example: fewer overdue library books", .playbook = "design", .is_example = true});
    }

    [[nodiscard]] ArtifactId idea(std::size_t number) const { return state_.ideas.at(number - 1).id; }
    [[nodiscard]] VersionId head(std::size_t number) const { return state_.ideas.at(number - 1).graph.head().id; }
    [[nodiscard]] std::vector<Event> finish() && { return std::move(log_); }

    template <typename T>
    void play(T request) {
        at_ += minute;
        const Command command{derive_id(session_id_, std::to_string(state_.seq)), std::move(request)};
        const CommandContext context{{T::sender, example_actor},
                                     {},
                                     [this](Seq seq) { return log_.at(static_cast<std::size_t>(seq - 1)); },
                                     MemberRole::editor,
                                     make_briefer()};
        std::vector<EventPayload> payloads = decide(state_, command, context).value();
        for (EventPayload& payload : payloads) log(command.id, context.actor, std::move(payload));
    }

    void answer(std::vector<Content> answers) {
        play(EndTask{.task_id = state_.tasks.at(0).task.id, .model = example_actor, .answers = std::move(answers)});
    }

    void reply(std::string text) {
        play(EndReply{{}, {state_.last_turn.value().message_id, {TextPart{std::move(text)}}}});
    }

private:
    void log(const CommandId& command_id, const Actor& actor, EventPayload payload) {
        log_.push_back({session_id_, state_.seq + 1, "", command_id, at_, actor, std::move(payload)});
        fold(state_, log_.back());
    }

    SessionId session_id_;
    Timestamp at_;
    SessionState state_;
    std::vector<Event> log_;
};

// A hand edit and an AI edit cross, and are merged.
void improve_the_reminder(ExampleBuilder& example) {
    example.play(SendMessage{.content = "Make the first one easier to act on."});
    example.play(ModelEditsIdeas{.numbers = {1}, .requirements = "Make it easier to act on"});
    example.play(Edit{.artifact_id = example.idea(1),
                      .base = example.head(1),
                      .body = "Send a text two days before a book is due. It names the book and the date. Children's "
                              "reminders go to a parent."});
    example.answer({{"A text that renews",
                     "Send a text two days before a book is due, and let the reader renew by answering R. It names the "
                     "book and the date. Every reader gets one."}});
    example.reply(
        "Done. You changed the last sentence while I was working on the first, so Stemma merged the two edits, and "
        "neither was lost. The **Lineage** tab shows both branches.");
}

// An AI edit is undone, and stays as a branch.
void try_and_go_back(ExampleBuilder& example) {
    const VersionId original = example.head(2);
    example.play(AiEdit{.artifact_ids = {example.idea(2)}, .requirements = "Think bigger"});
    example.answer({{"A van that collects",
                     "A van calls at every street once a week. Readers leave their books on the doorstep."}});
    example.play(SetHead{.artifact_id = example.idea(2), .version_id = original});
    example.play(
        Edit{.artifact_id = example.idea(2),
             .base = original,
             .body = "Put return boxes at the station and the primary school. The courier already passes both."});
}

}  // namespace

std::vector<Event> example_log(const SessionId& session_id, Timestamp now) {
    ExampleBuilder example(session_id, now - 30 * minute);
    example.play(
        SendMessage{.content = "One book in five comes back late to our library. Give me three ways to change that."});
    example.play(ModelGeneratesIdeas{{}, {.brief = "Ways to get library books back on time", .count = 3}});
    example.answer(
        {{"A reminder",
          "Send a text two days before a book is due. It names the book and the date. Every reader gets one."},
         {"Boxes on the way", "Put return boxes where people pass anyway."},
         {"Someone is waiting",
          "Drop the fines. Tell a late reader how many people are waiting for the book instead."}});
    example.reply("Here are three, as cards. You can edit any of them by hand, or tell me what to change.");
    improve_the_reminder(example);
    try_and_go_back(example);
    example.play(AddDecision{.kind = DecisionKind::rejected, .text = "Higher fines: they keep families away."});
    example.play(CombineIdeas{.artifact_ids = {example.idea(1), example.idea(3)}});
    example.answer(
        {{"A text with a reason",
          "Two days before a book is due, text the reader. If nobody is waiting, R renews it. If someone is, "
          "say so, and name the nearest return box."}});
    return std::move(example).finish();
}

}  // namespace stemma
