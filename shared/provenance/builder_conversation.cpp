// Messages, questions and decisions.

#include <algorithm>
#include <utility>

#include "provenance/builder.hpp"
#include "session/question.hpp"
#include "text/plain.hpp"
#include "tools/tools.hpp"

namespace stemma {
namespace {

std::string answer_fingerprint(std::string_view text) { return derive_id(trim(text), "answer"); }

std::optional<FileRead> file_read_by(const ToolCall& call, Seq seq, const MessageId& reply_id) {
    if (call.name != ReadFileTool::info.name) return std::nullopt;
    return FileRead{text_member(call.input, "path"), static_cast<std::size_t>(count_member(call.input, "first_line")),
                    seq, reply_id};
}

bool writes_document(const ToolCall& call) {
    return call.name == WriteFileTool::info.name || call.name == EditSectionTool::info.name ||
           call.name == EditFileTool::info.name;
}

ProvenanceNode request_for(const TurnStarted& started) {
    return {.kind = NodeKind::request,
            .label = started.chapter ? node_label(started.chapter->instructions) : "",
            .opens = {.message_id = started.message_id}};
}

}  // namespace

void ProvenanceBuilder::on(const MessageSent& sent) {
    ProvenanceNode node = stamp_;
    node.label = node_label(sent.content);
    if (node.label.empty() && !sent.attachments.empty()) node.label = node_label(sent.attachments.front().name);
    node.opens.message_id = sent.message_id;
    waiting_[sent.message_id] = {std::move(node), answer_fingerprint(sent.content)};
}

void ProvenanceBuilder::on(const MessageWithdrawn& withdrawn) { waiting_.erase(withdrawn.message_id); }

/// A pressed option is sent as its label. An answer in the person's own words takes none and rejects none.
/// Once one is taken, the options stand for the person's choice, and no longer for the model's offer.
void ProvenanceBuilder::link_answer(NodeIndex message, const std::string& fingerprint) {
    if (!question_ || at(message).seq < at(*question_).seq) return;
    const auto taken = std::ranges::find(options_, fingerprint, &decltype(options_)::value_type::first);
    link(taken == options_.end() ? *question_ : taken->second, message, LinkKind::answered);
    question_.reset();
    if (taken == options_.end()) return;
    for (const auto& option : options_) {
        at(option.second).status = NodeStatus::rejected;
        at(option.second).by = at(message).by;
        at(option.second).at = at(message).at;
    }
    at(taken->second).status = NodeStatus::chosen;
}

void ProvenanceBuilder::on(const TurnStarted& started) {
    const MaybeNode before = replies_.empty() ? std::nullopt : MaybeNode(replies_.back());
    std::vector<NodeIndex> asking;
    for (const MessageId& id : started.taken) {
        auto waiting = waiting_.extract(id);
        if (waiting.empty()) continue;
        if (!asking.empty()) waiting.mapped().node.group = asking.front();
        const Actor sender = waiting.mapped().node.by;
        asking.push_back(add_node(id, std::move(waiting.mapped().node)));
        at(asking.back()).by = sender;  // In an imported chat the person has no name, and the model starts the turn.
        link_answer(asking.back(), waiting.mapped().fingerprint);
    }
    question_.reset();
    if (started.replaces) {
        for (const NodeIndex reply : std::exchange(replies_, {})) set_fate(reply, NodeFate::replaced);
    }
    if (!asking.empty()) {
        link(before, asking.front(), LinkKind::followed);
        last_message_ = asking.back();
        replies_.clear();
    } else if (started.kind == TurnKind::chat && last_message_) {
        asking = {*last_message_};  // It is answered again.
    }

    if (started.kind == TurnKind::document) {
        // The relay starts a chapter itself when the reply to a message has asked for one.
        const bool was_said = started.doc_type == DocType::chapter && stamp_.by.kind == ActorKind::relay;
        asking = {was_said && last_message_ ? *last_message_ : add_node(started.message_id, request_for(started))};
        link(before, asking.front(), LinkKind::followed);
    }

    ProvenanceNode node{.by = {ActorKind::model, ""}, .opens = {.message_id = started.message_id}};
    if (!asking.empty()) node.group = at(asking.front()).group.value_or(asking.front());
    const NodeIndex reply = add_node(started.message_id, std::move(node));
    for (const NodeIndex message : asking) link(message, reply, LinkKind::asked);
    replies_.push_back(reply);
    is_chat_ = started.kind == TurnKind::chat;
    has_logged_calls_ = false;
    reading_.clear();
}

void ProvenanceBuilder::on(const ToolCalled& called) {
    has_logged_calls_ = true;
    if (auto read = file_read_by(called.call, stamp_.seq, called.message_id))
        reading_.emplace_back(called.call.id, std::move(*read));
}

void ProvenanceBuilder::on(const ToolReturned& returned) {
    std::erase_if(reading_, [&](const auto& call) {
        if (call.first != returned.tool_call_id) return false;
        if (!returned.output.is_error)
            files_read_.push_back({call.second.path, call.second.line, stamp_.seq, call.second.reply_id});
        return true;
    });
}

/// For a log that has the calls only in the finished reply, as an exported page does.
void ProvenanceBuilder::note_reads(const ReplyEnded& reply, Seq started) {
    Seq seq = started;
    for (const Part& part : reply.parts) {
        const auto* tool = std::get_if<ToolPart>(&part);
        if (tool == nullptr || !tool->output || tool->output->is_error) continue;
        if (writes_document(tool->call)) seq = stamp_.seq;
        if (auto read = file_read_by(tool->call, seq, reply.message_id)) files_read_.push_back(std::move(*read));
    }
}

void ProvenanceBuilder::add_question(NodeIndex reply, const ToolPart& part) {
    const auto asked = question_in(part);
    if (!asked) return;
    ProvenanceNode node{.kind = NodeKind::question,
                        .label = node_label(asked->question),
                        .by = at(reply).by,
                        .opens = at(reply).opens,
                        .group = at(reply).group.value_or(reply)};
    const std::string key = node.opens.message_id;
    question_ = add_node(key, node);
    link(reply, question_, LinkKind::asked);
    options_.clear();
    node.kind = NodeKind::option;
    for (const Question::Option& option : asked->options) {
        node.label = node_label(option.label);
        const NodeIndex added = add_node(key + ":" + std::to_string(options_.size() + 1), node);
        options_.emplace_back(answer_fingerprint(option.label), added);
        link(question_, added, LinkKind::offered);
    }
}

void ProvenanceBuilder::on(const ReplyEnded& reply) {
    const MaybeNode node = find(NodeKind::message, reply.message_id);
    if (!node) return;
    jobs_.erase(reply.message_id);
    if (!has_logged_calls_) note_reads(reply, at(*node).seq);
    if (!reply.model.empty()) at(*node).by.name = reply.model;
    if (is_cut_short(reply.ending)) at(*node).status = NodeStatus::failed;
    for (const Part& part : reply.parts) {
        const auto* text = std::get_if<TextPart>(&part);
        if (text != nullptr && at(*node).label.empty()) at(*node).label = node_label(text->text);
        if (const auto* tool = std::get_if<ToolPart>(&part)) add_question(*node, *tool);
    }
}

void ProvenanceBuilder::add_decision(const Decision& decision) {
    const MaybeNode message = find(NodeKind::message, decision.message_id);
    const MaybeNode card = find(NodeKind::idea, decision.card_id.value_or(""));
    ProvenanceNode node{.kind = NodeKind::decision, .opens = {.item_id = decision.id}};
    // A choice between cards is made on the board, whichever message came last.
    if (card) {
        node.opens.artifact_id = at(*card).opens.artifact_id;
    } else if (message) {
        node.opens.message_id = decision.message_id;
        node.group = at(*message).group.value_or(*message);
    }
    const NodeIndex added = add_node(decision.id, std::move(node));
    link(card ? card : message, added, LinkKind::settled);
    if (card) cards_[added] = *card;
}

void ProvenanceBuilder::mark_card(NodeIndex decision, NodeStatus status) {
    if (const auto card = cards_.find(decision); card != cards_.end()) at(card->second).status = status;
}

void ProvenanceBuilder::on(const DecisionsChanged& changed) {
    for (const NodeIndex earlier : decisions_) mark_card(earlier, NodeStatus::none);
    std::vector<NodeIndex> listed;
    listed.reserve(changed.decisions.size());
    for (const Decision& decision : changed.decisions) {
        if (!find(NodeKind::decision, decision.id)) add_decision(decision);
        const MaybeNode node = find(NodeKind::decision, decision.id);
        if (!node) continue;
        ProvenanceNode& known = at(*node);
        known.label = node_label(decision.text);
        known.status = status_of(decision.kind);
        if (known.fate == NodeFate::removed) known.fate = NodeFate::stands;
        mark_card(*node, known.status);
        listed.push_back(*node);
    }
    for (const NodeIndex earlier : decisions_) {
        if (!std::ranges::contains(listed, earlier)) set_fate(earlier, NodeFate::removed);
    }
    decisions_ = std::move(listed);
}

}  // namespace stemma
