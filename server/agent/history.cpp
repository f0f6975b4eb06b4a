#include "agent/history.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "agent/playbook.hpp"
#include "context/briefer.hpp"
#include "session/question.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

template <typename T>
T payload_at(const EventReader& log, Seq seq) {
    return std::get<T>(log(seq).payload);
}

bool is_tool(const Part& part) { return std::holds_alternative<ToolPart>(part); }

std::span<const MessageRef> not_summarised(const SessionState& state) {
    return std::span(state.messages).subspan(state.summarised());
}

// The turns that failed for want of room. Their long texts would make every later turn fail too.
std::set<Seq> overfull_turns(const SessionState& state, const EventReader& log) {
    std::set<Seq> turns;
    for (const MessageRef& message : not_summarised(state)) {
        if (message.role != Role::assistant || message.replaced) continue;
        if (payload_at<ReplyEnded>(log, message.seq).error.value_or(Error{}).code == ErrorCode::context_full)
            turns.insert(message.turn_seq);
    }
    return turns;
}

bool shorten(std::string& text) {
    constexpr std::size_t kept_bytes = 2000;
    constexpr std::string_view mark = "… (The rest is left out, as it did not fit into the context.)";
    if (text.size() <= kept_bytes + mark.size()) return false;
    text.resize(whole_characters(text, kept_bytes).size());
    text += mark;
    return true;
}

// Whether a message is named was settled when it was sent, so that nobody's joining changes the history.
std::vector<Part> parts_of(const Event& message, Names names) {
    const auto& sent = std::get<MessageSent>(message.payload);
    std::vector<Part> parts;
    parts.reserve(sent.attachments.size() + sent.pictures.size() + 2);
    if (sent.is_named && names == Names::told)
        parts.emplace_back(TextPart{fmt::format("<message_from name=\"{}\"/>\n", name_for_model(message.actor.name))});
    for (const AttachedFile& file : sent.attachments)
        parts.emplace_back(TextPart{tagged("attached_file", tagged("name", file.name) + tagged("text", file.text))});
    for (const PictureRef& picture : sent.pictures)
        parts.emplace_back(TextPart{tagged("attached_picture", picture_link(picture))});
    parts.emplace_back(TextPart{sent.content});
    return parts;
}

std::string spoken_text(const std::vector<Part>& parts) {
    std::string text = text_of(parts);
    for (const Part& part : parts) {
        const auto question = is_tool(part) ? question_in(std::get<ToolPart>(part)) : std::nullopt;
        if (!question) continue;
        text += "\n" + question->question;
        for (const auto& option : question->options) text += fmt::format("\n- {} {}", option.label, option.description);
    }
    return text;
}

std::string findings(const std::vector<Part>& parts) {
    constexpr std::size_t excerpt_bytes = 400;
    std::string text;
    for (const Part& part : parts) {
        const auto* tool = std::get_if<ToolPart>(&part);
        if (tool == nullptr || question_in(*tool)) continue;
        text += fmt::format("[{} {} gave: {}]\n", tool->call.name, excerpt(dump_json(tool->call.input), excerpt_bytes),
                            excerpt(tool->output.value().text, excerpt_bytes));
    }
    return text;
}

class HistoryReader {
public:
    HistoryReader(const SessionState& state, const EventReader& log, Names names, const StandingDecisions& standing)
        : state_(state), log_(log), names_(names), standing_(standing), overfull_(overfull_turns(state, log)) {
        // A retry gets everything again, since the person may have found a larger model.
        if (const MessageRef* question = state.last_question())
            overfull_.erase(overfull_.lower_bound(question->turn_seq), overfull_.end());
        if (state.summaries.empty()) return;
        auto summarised = payload_at<ConversationSummarised>(log, state.summaries.back().seq);
        history_.push_back(
            {Role::user, {TextPart{format_prompt(prompt("summary_given.md"), {{"summary", summarised.summary}})}}});
        restated_ = std::move(summarised.briefing);
    }

    std::vector<ChatMessage> read() && {
        for (const MessageRef& message : not_summarised(state_)) {
            enter_turn(message.turn_seq);
            if (turn_.kind != TurnKind::chat || message.replaced) continue;
            message.role == Role::user ? add(parts_of(log_(message.seq), names_))
                                       : add(payload_at<ReplyEnded>(log_, message.seq));
        }
        if (const Turn* running = state_.running_turn()) enter_turn(running->seq);
        restate();
        for (const std::size_t question : overfull_briefings_) stemma::shorten(history_[question].parts);
        std::erase_if(history_,
                      [](const ChatMessage& each) { return each.role == Role::user && text_of(each.parts).empty(); });
        return std::move(history_);
    }

private:
    void enter_turn(Seq seq) {
        if (std::exchange(turn_seq_, seq) == seq) return;
        if (restated_ && seq > state_.summaries.back().seq) restate();
        turn_ = payload_at<TurnStarted>(log_, seq);
        if (turn_.kind != TurnKind::chat) return;
        if (!turn_.taken.empty()) {
            question_ = history_.size();
            has_long_message_ = false;
            history_.push_back({Role::user, {TextPart{read_briefing(turn_.briefing, standing_)}}});
        } else if (turn_.replaces) {
            rebrief(turn_.briefing);
        } else {
            retry();
        }
    }

    void retry() {
        if (!history_.empty() && history_.back().role == Role::assistant) {
            cut_after_last_tool(history_.back().parts);
            if (history_.back().parts.empty()) history_.pop_back();
        }
        // The same request would run into the same limit.
        if (was_cut_off_) history_.push_back({Role::user, {TextPart{std::string(prompt("cut_off.md"))}}});
    }

    void add(std::vector<Part> parts) {
        if (overfull_.contains(turn_seq_)) has_long_message_ |= stemma::shorten(parts);
        std::ranges::move(parts, std::back_inserter(history_.back().parts));
    }

    void add(ReplyEnded reply) {
        const bool ran_away = reply.error && reply.error->code == ErrorCode::reply_too_large;
        was_cut_off_ = ran_away || (reply.error && reply.error->code == ErrorCode::reply_cut_off);
        if (ran_away && stemma::shorten(reply.parts)) reply.provider_blocks.clear();
        if (overfull_.contains(turn_seq_)) {
            // The briefing is not told again, so it is cut only if the person's words cannot have been the cause.
            if (!has_long_message_ && question_) overfull_briefings_.push_back(*question_);
            if (stemma::shorten(reply.parts)) reply.provider_blocks.clear();
        }
        if (std::ranges::any_of(reply.parts, is_tool) || !text_of(reply.parts).empty())
            history_.push_back({Role::assistant, std::move(reply.parts), std::move(reply.provider_blocks)});
    }

    /// Puts a briefing that tells everything in place of the one that came with the last message.
    void rebrief(const Briefing& briefing) {
        if (question_) history_[*question_].parts.front() = TextPart{read_briefing(briefing, standing_)};
    }

    void restate() {
        if (const auto briefing = std::exchange(restated_, std::nullopt)) rebrief(*briefing);
    }

    const SessionState& state_;
    const EventReader& log_;
    Names names_;
    const StandingDecisions& standing_;
    std::set<Seq> overfull_;
    std::optional<Briefing> restated_;  ///< The summary's, until the reader has come to where that was made.
    std::vector<ChatMessage> history_;
    std::optional<std::size_t> question_;
    std::vector<std::size_t> overfull_briefings_;  ///< Indices into the history.
    bool has_long_message_ = false;
    bool was_cut_off_ = false;
    Seq turn_seq_ = 0;
    TurnStarted turn_;
};

}  // namespace

std::vector<ChatMessage> read_history(const SessionState& state, const EventReader& log, Names names,
                                      const StandingDecisions& standing) {
    return HistoryReader(state, log, names, standing).read();
}

void cut_after_last_tool(std::vector<Part>& parts) {
    parts.erase(std::find_if(parts.rbegin(), parts.rend(), is_tool).base(), parts.end());
}

bool shorten(std::span<Part> parts) {
    bool was_long = false;
    for (Part& part : parts) {
        if (auto* text = std::get_if<TextPart>(&part)) was_long |= shorten(text->text);
        if (auto* tool = std::get_if<ToolPart>(&part)) was_long |= shorten(tool->output.value().text);
    }
    return was_long;
}

std::string read_summary(const SessionState& state, const EventReader& log) {
    return state.summaries.empty() ? "" : payload_at<ConversationSummarised>(log, state.summaries.back().seq).summary;
}

std::string read_transcript(const SessionState& state, const EventReader& log, std::size_t end, Names names,
                            Transcript kind) {
    std::string transcript;
    const std::set<Seq> overfull = overfull_turns(state, log);
    for (const MessageRef& message : not_summarised(state).first(end - state.summarised())) {
        if (message.replaced || payload_at<TurnStarted>(log, message.turn_seq).kind != TurnKind::chat) continue;
        const bool by_person = message.role == Role::user;
        const std::vector<Part> parts =
            by_person ? parts_of(log(message.seq), names) : payload_at<ReplyEnded>(log, message.seq).parts;
        std::string text = spoken_text(parts);
        if (overfull.contains(message.turn_seq)) shorten(text);
        if (kind == Transcript::with_findings) text.insert(0, findings(parts));
        if (!is_blank(text)) transcript += fmt::format("{}: {}\n\n", by_person ? "Person" : "Assistant", trim(text));
    }
    return transcript;
}

}  // namespace stemma
