#include "agent/pictures.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "agent/playbook.hpp"
#include "drivers/provider_errors.hpp"
#include "drivers/wrapping_driver.hpp"
#include "pictures/base64.hpp"

namespace stemma {
namespace {

// Anthropic takes 32 MB in a request, and only small pictures once there are more than twenty.
constexpr std::size_t max_shown_pictures = 20;
constexpr std::size_t max_shown_bytes = 18'000'000;

/// The files that go with each message. A document is quoted again after each change, and brings only its new pictures.
std::vector<std::vector<std::string>> files_by_message(std::span<const ChatMessage> history) {
    std::vector<std::vector<std::string>> all;
    std::set<std::string> seen;
    for (const ChatMessage& message : history) {
        std::vector<std::string>& files = all.emplace_back();
        for (const Part& part : message.parts) {
            const auto* text = std::get_if<TextPart>(&part);
            if (message.role != Role::user || text == nullptr) continue;
            const bool is_briefing = &part == message.parts.data();
            for (std::string& file : pasted_files_in(text->text)) {
                if ((seen.insert(file).second || !is_briefing) && !std::ranges::contains(files, file))
                    files.push_back(std::move(file));
            }
        }
    }
    return all;
}

void tell_of_unseen(ChatMessage& message) { message.parts.emplace_back(TextPart{std::string(prompt("unseen.md"))}); }

/// The newest come first, where not all of them fit.
void add_pictures(std::span<ChatMessage> history, const AgentLog& log) {
    const auto wanted = files_by_message(history);
    std::size_t count = 0;
    std::size_t bytes = 0;
    for (std::size_t index = history.size(); index-- > 0;) {
        ChatMessage& message = history[index];
        for (const std::string& file : wanted[index]) {
            const auto picture =
                count < max_shown_pictures && bytes < max_shown_bytes ? log.picture(file) : std::nullopt;
            if (!picture) continue;
            bytes += picture->size();
            if (bytes > max_shown_bytes) continue;
            message.pictures.push_back({file, to_base64(*picture)});
            ++count;
        }
        if (message.pictures.size() < wanted[index].size()) tell_of_unseen(message);
    }
}

class SeeingDriver final : public WrappingDriver {
public:
    SeeingDriver(std::shared_ptr<Driver> driver, AgentSession& session)
        : WrappingDriver(std::move(driver)), session_(session) {}

    Result<TurnEnd> run_turn(const TurnRequest& request, TurnListener& listener, std::stop_token stop) override {
        if (!names_pictures(request.history)) return inner().run_turn(request, listener, stop);
        TurnRequest shown = request;
        if (request.has_room_for_pictures) {
            session_.read([&](const AgentLog& log) { add_pictures(shown.history, log); });
            Result<TurnEnd> end = inner().run_turn(shown, listener, stop);
            if (end || end.error().code != ErrorCode::pictures_refused) return end;
            listener.discard_text();
            shown = request;
            shown.resume_id.clear();  // That session has the pictures now.
        }
        bool has_new = false;
        for (const auto& [message, files] : std::views::zip(shown.history, files_by_message(request.history))) {
            if (message.role == Role::user) has_new = !files.empty();
            if (!files.empty()) tell_of_unseen(message);
        }
        Result<TurnEnd> end = inner().run_turn(shown, listener, stop);
        if (end && has_new) listener.note_unseen_pictures();
        return end;
    }

    // Such a call is about a text, so its pictures go first if there is too little room.
    Result<std::string> complete(const CompletionRequest& request, std::stop_token stop) override {
        if (pasted_files_in(request.prompt).empty()) return inner().complete(request, stop);
        ChatMessage message{Role::user, {TextPart{request.prompt}}};
        session_.read([&](const AgentLog& log) { add_pictures({&message, 1}, log); });
        CompletionRequest shown = request;
        shown.pictures = std::move(message.pictures);
        if (!shown.pictures.empty()) {
            Result<std::string> reply = inner().complete(shown, stop);
            if (reply || (reply.error().code != ErrorCode::pictures_refused && !failure::asks_for_less(reply.error())))
                return reply;
        }
        shown.pictures.clear();
        shown.system.append("\n\n").append(prompt("unseen.md"));
        return inner().complete(shown, stop);
    }

private:
    AgentSession& session_;
};

}  // namespace

std::shared_ptr<Driver> with_pictures(std::shared_ptr<Driver> driver, AgentSession& session) {
    return std::make_shared<SeeingDriver>(std::move(driver), session);
}

bool names_pictures(std::span<const ChatMessage> history) {
    return !std::ranges::all_of(files_by_message(history), std::ranges::empty);
}

}  // namespace stemma
