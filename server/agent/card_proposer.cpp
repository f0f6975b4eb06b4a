#include "agent/card_proposer.hpp"

#include <algorithm>
#include <deque>
#include <ranges>

#include "agent/board_answers.hpp"
#include "agent/given.hpp"
#include "agent/playbook.hpp"
#include "text/comma_list.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

// A model that is given much more than a chapter finds only its main characters.
constexpr std::size_t usual_reading_bytes = 24'000;
constexpr std::size_t least_reading_bytes = 1500;
constexpr std::size_t max_unusable_in_a_row = 3;

/// The start of `text`, up to the end of a paragraph or a sentence if its second half has one.
std::string_view first_reading(std::string_view text, std::size_t max_bytes) {
    if (text.size() <= max_bytes) return text;
    const std::string_view most = whole_characters(text, max_bytes);
    for (const std::string_view end : {"\n", "。", ". "}) {
        const std::size_t at = most.rfind(end);
        if (at != std::string_view::npos && at > most.size() / 2) return most.substr(0, at + end.size());
    }
    return most;
}

class CardProposer {
public:
    CardProposer(AgentSession& session, const Task& task, const ModelCallContext& model, const std::stop_token& stop)
        : session_(session), task_(task), model_(model), stop_(stop), giver_(session, model, task.id) {}

    EndTask run() && {
        session_.read([&](const AgentLog& log) {
            if (log.state().seq == 0) return;
            const std::size_t bytes =
                std::clamp(budget_of(model_.driver.get(), log.limits()) / 2, least_reading_bytes, usual_reading_bytes);
            for (const VersionRef& input : task_.inputs)
                add({input, read_content(log.state(), input, log.reader()).body}, bytes, waiting_);
        });
        while (!waiting_.empty() && unusable_in_a_row_ < max_unusable_in_a_row) {
            if (const auto read = read_next(); !read) {
                end_.error = read.error();
                return std::move(end_);
            }
        }
        if (end_.error && has_found_) end_.error = Error{ErrorCode::too_few};
        return std::move(end_);
    }

private:
    struct Reading {
        VersionRef source;
        std::string text;
    };

    static void add(const Reading& whole, std::size_t max_bytes, std::deque<Reading>& readings) {
        for (std::string_view rest = whole.text; !rest.empty();) {
            const std::string_view text = first_reading(rest, max_bytes);
            if (!is_blank(text)) readings.push_back({whole.source, std::string(text)});
            rest.remove_prefix(text.size());
        }
    }

    /// False if the next reading is as short as one can be.
    bool shorten_readings() {
        const std::size_t bytes = waiting_.front().text.size();
        if (bytes <= least_reading_bytes) return false;
        std::deque<Reading> shorter;
        for (const Reading& each : waiting_) add(each, std::max(bytes * 2 / 3, least_reading_bytes), shorter);
        waiting_ = std::move(shorter);
        return true;
    }

    [[nodiscard]] CompletionRequest request_for(const Reading& reading) {
        const CallContext context =
            giver_.give({.subjects = {reading.source}, .other_cards = OtherCards::titles, .chapters_before = 0});
        const std::string found = session_.read([&](const AgentLog& log) {
            std::vector<std::string_view> titles;
            for (const CardProposal& card : log.state().proposed_cards) {
                if (reading.text.contains(card.title)) titles.push_back(card.title);
            }
            // A rule or an event has no name in the text, and would come back under another title.
            constexpr std::size_t most_recalled = 60;
            for (const std::string& title :
                 log.state().settled_proposals | std::views::reverse | std::views::take(most_recalled))
                titles.push_back(title);
            return comma_list(titles);
        });
        return {.system = std::string(prompt("propose_cards.md")),
                .prompt = as_background(context) + tagged("already_proposed", found) + tagged("text", reading.text),
                .schema = proposed_cards_schema(),
                .observer = observe_calls(session_, model_, task_.message_id)};
    }

    Result<> read_next() {
        if (stop_.stop_requested()) return refuse(ErrorCode::stopped);
        // A book takes many calls, during which its reader may use up their budget or lose their rights.
        if (const auto allowed = session_.authorize(task_.id); !allowed) return propagate(allowed);
        session_.change([&](AgentLog& log) { log.stream(TaskProgress{task_.id, {}, done_, done_ + waiting_.size()}); });

        CompletionRequest request = request_for(waiting_.front());
        std::string so_far;
        request.on_progress = [&](std::string_view text) { so_far = text; };
        const auto reply = model_.driver->complete(request, stop_);
        const bool is_whole = record(reply.value_or(so_far));
        if (!reply) {
            const ErrorCode code = reply.error().code;
            if (code == ErrorCode::context_full && giver_.shrink()) {
                shorten_readings();
                return {};
            }
            if ((code == ErrorCode::context_full || code == ErrorCode::reply_cut_off) && shorten_readings()) return {};
            if (code != ErrorCode::empty_reply) return propagate(reply);
        }
        if (!is_whole) end_.error = Error{ErrorCode::unreadable_reply};
        unusable_in_a_row_ = is_whole ? 0 : unusable_in_a_row_ + 1;
        waiting_.pop_front();
        ++done_;
        return {};
    }

    /// Returns whether all of the reply could be read.
    bool record(std::string_view reply) {
        auto [cards, is_whole] = read_proposed_cards(reply, waiting_.front().text);
        if (cards.empty()) return is_whole;
        for (CardProposal& card : cards) {
            card.source = waiting_.front().source;
            card.model = model_.name;
        }
        has_found_ = true;
        session_.change([&](AgentLog& log) { std::ignore = log.stage(RecordProposals{{}, task_.id, cards}); });
        return is_whole;
    }

    AgentSession& session_;
    const Task& task_;
    const ModelCallContext& model_;
    const std::stop_token& stop_;
    ContextGiver giver_;
    EndTask end_{.task_id = task_.id, .model = model_.name};
    std::deque<Reading> waiting_;
    std::size_t done_ = 0;
    std::size_t unusable_in_a_row_ = 0;
    bool has_found_ = false;
};

}  // namespace

EndTask propose_cards(AgentSession& session, const Task& task, const ModelCallContext& model,
                      const std::stop_token& stop) {
    return CardProposer(session, task, model, stop).run();
}

}  // namespace stemma
