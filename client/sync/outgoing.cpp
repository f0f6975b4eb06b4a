#include "sync/outgoing.hpp"

#include <utility>

#include "base/is_any_of.hpp"

namespace stemma::app {
namespace {

void gather_text(const Json& object, std::string& text) {
    for (const char* key :
         {"topic", "title", "body", "content", "brief", "requirements", "text", "replacement", "reason"}) {
        const std::string found = text_member(object, key);
        if (!found.empty()) text += (text.empty() ? "" : "\n\n") + found;
    }
    for (const char* key : {"ideas", "attachments"}) {
        for (const Json& each : member(object, key)) gather_text(each, text);
    }
}

struct StoredOutgoing {
    SessionId session_id;
    Timestamp at = 0;
    Outgoing::Status status = Outgoing::Status::waiting;
    Seq seq = 0;
    std::string refusal;
    ArtifactId gate_document;
    std::vector<std::string> audience;
    ErrorCode refusal_code = ErrorCode::unknown;

    void fields(this auto& self, auto& field) {
        field("session_id", self.session_id, required);
        field("at", self.at);
        field("status", self.status);
        field("seq", self.seq);
        field("refusal", self.refusal);
        field("judged_document", self.gate_document);
        field("audience", self.audience);
        field("refusal_code", self.refusal_code);
    }
};

}  // namespace

bool is_shown_in_place(const CommandPayload& request) {
    if (const auto* merge = std::get_if<Merge>(&request)) return merge->body.has_value();
    return is_any_of<SendMessage, Edit, AddIdeas>(request);
}

std::string typed_text(const CommandPayload& request) {
    std::string text;
    gather_text(command_to_json({"", request}), text);
    return text;
}

std::string outgoing_to_text(const Outgoing& outgoing) {
    Json json = write_fields(StoredOutgoing{outgoing.session_id, outgoing.at, outgoing.stored_status(), outgoing.seq,
                                            outgoing.refusal, outgoing.gate_document, outgoing.audience,
                                            outgoing.refusal_code});
    json["command"] = command_to_json(outgoing.command);
    return dump_json(json);
}

Result<Outgoing> outgoing_from_text(std::string_view text) {
    const Json json = parse_json(text).value_or(Json());
    auto stored = read_fields<StoredOutgoing>(json);
    if (!stored) return propagate(stored);
    auto command = command_from_json(member(json, "command"));
    if (!command) return propagate(command);
    return Outgoing{.session_id = stored->session_id,
                    .command = std::move(*command),
                    .at = stored->at,
                    .status = stored->status,
                    .seq = stored->seq,
                    .refusal = stored->refusal,
                    .delayed = true,
                    .gate_document = stored->gate_document,
                    .audience = stored->audience,
                    .refusal_code = stored->refusal_code};
}

}  // namespace stemma::app
