#include <fmt/format.h>

#include "lineage/authorship.hpp"
#include "lineage/intent.hpp"
#include "rules/briefing.hpp"
#include "rules/document_file.hpp"
#include "rules/rules.hpp"
#include "session/question.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma::rules {
namespace {

// What the person last asked for, and the places that the review has found fault with.
std::string request_of(const DecideContext& ctx, const Document& document) {
    std::string request;
    if (const MessageRef* asked = ctx.state.last_question()) {
        request = std::get<MessageSent>(ctx.context.log(asked->seq).payload).content;
        // "Yes, go ahead" asks for what the reply before it proposed.
        const MessageRef* proposal = asked == ctx.state.messages.data() ? nullptr : std::prev(asked);
        if (proposal != nullptr && proposal->role == Role::assistant && is_assent(request))
            request += '\n' + readable_text(std::get<ReplyEnded>(ctx.context.log(proposal->seq).payload).parts);
    }
    for (const Issue& issue : document.last_verdict.issues) request.append("\n").append(issue.location);
    return request;
}

EditScope scope_of(const DecideContext& ctx, const Document& document, const Version& base, const WriteFile& write) {
    EditScope scope{.request = request_of(ctx, document),
                    .asks_for_nothing = ctx.state.running_turn()->kind == TurnKind::document};
    if (!write.replacements.empty() || !write.heading.empty()) return scope;
    std::size_t offset = 0;
    for (const Credit& credit : trace_authorship(document.graph, base, version_reader(ctx.context.log)).body) {
        const Version& writer = document.graph.versions()[credit.version];
        if (writer.transform.type == Author::human && writer.is_edit())
            scope.by_hand.push_back({offset, offset + credit.text.size()});
        offset += credit.text.size();
    }
    return scope;
}

Result<EventPayloads> rewrite(const DecideContext& ctx, const Document& document, const WriteFile& write,
                              NewVersion draft) {
    const Version& base = base_of_model_write(ctx.state, document);
    auto revision = revise_by_model(ctx, document, base,
                                    {.answer = {"", write.content},
                                     .replacements = write.replacements,
                                     .heading = write.heading,
                                     .scope = scope_of(ctx, document, base, write)},
                                    std::move(draft));
    if (!revision) return revision.error().code == ErrorCode::unchanged ? Result<EventPayloads>() : propagate(revision);
    if (revision->defect && !write.last_try) return std::unexpected(*revision->defect);
    return payloads_of(document, std::move(revision->change));
}

EventPayloads set_file(const Document& document, FileState file) {
    if (document.file == file) return {};
    EventPayloads payloads;
    // Once the pause is over, the text that the file held is history, and no longer a conflict to resolve.
    if (!document.file.held.empty() && file.held.empty()) {
        payloads = payloads_of(document,
                               {.resolved = move_head(document.graph, document.graph.at(document.file.held)).resolved});
    }
    payloads.emplace_back(FileSynced{document.id, std::move(file)});
    return payloads;
}

Result<EventPayloads> create_chapter(const DecideContext& ctx, const ChapterBrief& brief, DocumentCreated created,
                                     NewVersion draft) {
    created.doc_type = DocType::chapter;
    if (brief.planned > 0) created.sources = {brief.outline};
    auto payloads = create_document(ctx, std::move(created), std::move(draft));
    const std::size_t before = chapters_before(ctx.state, brief.before);
    if (payloads && before < ctx.state.chapter_order.size())
        payloads->emplace_back(ChapterPlaced{std::get<DocumentCreated>(payloads->front()).id, before + 1});
    return payloads;
}

}  // namespace

Result<EventPayloads> create_document(const DecideContext& ctx, DocumentCreated created, NewVersion draft) {
    if (const auto fits = ctx.context.limits.check_document(draft.content); !fits) return propagate(fits);
    if (ctx.state.document_at(created.path) != nullptr) {
        return refuse(ErrorCode::path_taken, fmt::format("{} is already a document. Edit it.", created.path));
    }
    created.id = derive_id(draft.id, "artifact");
    created.version = first_version(std::move(draft));
    return EventPayloads{std::move(created)};
}

Result<EventPayloads> decide(const DecideContext& ctx, const AddDocument& add) {
    if (const auto open = require_active_session(ctx.state); !open) return propagate(open);
    const Content content{std::string(trim(add.title)), normalize_text(add.body)};
    return create_document(ctx, {.doc_type = add.doc_type.value_or(DocType::design), .path = add.path},
                           {VersionId(ctx.command_id), content, {.name = "add_document"}});
}

// The relay has judged its bytes. A finished session's document can still be edited by hand.
Result<EventPayloads> decide(const DecideContext& /*ctx*/, const AddPicture& add) {
    return EventPayloads{PictureAdded{add.picture.file}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const OpenDocument& open) {
    if (const auto allowed = require_active_session(ctx.state); !allowed) return propagate(allowed);
    const Content content{document_title(open.body, last_part(open.path)), open.body};
    auto payloads = create_document(ctx, {.doc_type = type_of_file(ctx.state, open.path), .path = open.path},
                                    {VersionId(ctx.command_id), content, {.name = "open_document"}});
    if (payloads && ctx.state.topic.empty()) payloads->emplace_back(topic_from(content.title));
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const RestoreFile& restore) {
    const Document* document = ctx.state.find_document(restore.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    const FileState& file = document->file;
    if (file.pause == FilePause::none) return EventPayloads{};
    // With the file known to hold nothing, or the held text, the head is simply a write that is due.
    return set_file(*document, {.version_id = file.pause == FilePause::missing ? VersionId() : file.held,
                                .branch = restore.branch,
                                .has_handoff_record = file.has_handoff_record});
}

Result<EventPayloads> decide(const DecideContext& ctx, const WriteFile& write) {
    const Transform transform{.type = Author::llm,
                              .name = write.transform_name,
                              .message_id = ctx.state.running_turn()->message_id,
                              .model = ctx.context.actor.name};
    NewVersion draft{VersionId(ctx.command_id), {}, transform};
    if (const Document* document = ctx.state.document_at(write.path))
        return rewrite(ctx, *document, write, std::move(draft));
    if (!write.heading.empty() || !write.replacements.empty())
        return refuse(ErrorCode::artifact_not_found, "This session has no document at that path.");

    draft.content.body = check_new_document(write.content);
    draft.transform.defect = defect_in_new(ctx, ctx.state.running_turn()->ideas, draft.content);
    if (draft.transform.defect && !write.last_try) return std::unexpected(*draft.transform.defect);
    draft.content.title =
        document_title(draft.content.body, ctx.state.topic.empty() ? last_part(write.path) : ctx.state.topic);
    DocumentCreated created{.doc_type = type_of_file(ctx.state, write.path),
                            .path = write.path,
                            .asked_path = write.asked_path,
                            .sources = ctx.state.running_turn()->ideas};
    const Turn& turn = *ctx.state.running_turn();
    auto payloads = turn.kind == TurnKind::document && turn.chapter
                        ? create_chapter(ctx, *turn.chapter, std::move(created), std::move(draft))
                        : create_document(ctx, std::move(created), std::move(draft));
    if (payloads && ctx.state.phase != Phase::write) payloads->emplace_back(PhaseSet{Phase::write});
    return payloads;
}

Result<EventPayloads> decide(const DecideContext& ctx, const ReadFile& read) {
    const Document* document = ctx.state.document_at(read.path);
    if (document == nullptr) return EventPayloads{};
    const bool is_withheld = why_withheld(ctx.state, *document) != Withheld::no;
    if (!is_withheld && document->file.pause != FilePause::none) return EventPayloads{};
    const VersionId& seen = is_withheld ? document->graph.head().id : document->file.version_id;
    return seen.empty() || seen == document->shown ? EventPayloads{}
                                                   : EventPayloads{DocumentRead{{document->id, seen}}};
}

Result<EventPayloads> decide(const DecideContext& ctx, const RecordFile& record) {
    const Document* document = ctx.state.find_document(record.artifact_id);
    if (document == nullptr) return refuse(ErrorCode::artifact_not_found);
    EventPayloads payloads = set_file(*document, record.file);
    if (!record.path.empty() && record.path != document->path)
        payloads.emplace_back(DocumentMoved{document->id, record.path});
    return payloads;
}

}  // namespace stemma::rules
