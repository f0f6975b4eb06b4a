#include "protocol/progress.hpp"

#include "base/fields.hpp"

namespace stemma {
namespace {

template <typename News>
Json to_payload(const SessionId& session_id, const News& news) {
    return {{"event_type", News::type}, {"session_id", session_id}, {"data", write_fields(news)}};
}

template <typename News>
std::optional<News> from_payload(const Json& json) {
    if (text_member(json, "event_type") != News::type) return std::nullopt;
    auto news = read_fields<News>(member(json, "data"));
    return news ? std::optional(std::move(*news)) : std::nullopt;
}

}  // namespace

Json wait_to_json(const SessionId& session_id, const ModelWait& wait) { return to_payload(session_id, wait); }
std::optional<ModelWait> wait_from_json(const Json& json) { return from_payload<ModelWait>(json); }

Json progress_to_json(const SessionId& session_id, const ReviewProgress& progress) {
    return to_payload(session_id, progress);
}
std::optional<ReviewProgress> review_progress_from_json(const Json& json) { return from_payload<ReviewProgress>(json); }

Json progress_to_json(const SessionId& session_id, const TaskProgress& progress) {
    return to_payload(session_id, progress);
}
std::optional<TaskProgress> progress_from_json(const Json& json) { return from_payload<TaskProgress>(json); }

}  // namespace stemma
