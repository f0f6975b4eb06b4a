// The pictures in the message box are kept in the browser's store, since they are too large for where its text is.

#include <algorithm>
#include <ranges>

#include "features/composer/composer.hpp"

namespace stemma::app {
namespace {

/// Before a session's id, which may be empty.
constexpr std::string_view draft_pictures_key = "index/pictures/of-";

std::vector<std::string> files_of(const PendingAttachments& pending) {
    return pending.pictures | std::views::transform(&PastedPicture::file) | std::ranges::to<std::vector>();
}

void read_draft_pictures(ComposerState& state, const StoreEntries& entries) {
    for (const auto& [key, value] : entries) {
        if (!key.starts_with(draft_pictures_key)) continue;
        const SessionId id = key.substr(draft_pictures_key.size());
        PendingAttachments& pending = state.attachments[id];
        pending.pictures =
            parse_json(value).and_then(read_fields<std::vector<PastedPicture>>).value_or(pending.pictures);
        state.stored_pictures[id] = files_of(pending);
    }
}

void store_draft_pictures(ComposerState& state, UpdateContext& ctx) {
    const std::string folder = store_key::pasted(draft_session);
    for (const auto& [id, pending] : state.attachments) {
        if (!has_pictures_to_store(state, id)) continue;
        const std::vector<std::string> before = std::exchange(state.stored_pictures[id], files_of(pending));
        ctx.write(store_key::in(draft_pictures_key, id),
                  pending.pictures.empty() ? "" : dump_json(write_fields(pending.pictures)));
        for (const PastedPicture& picture : pending.pictures) {
            if (!std::ranges::contains(before, picture.file))
                ctx.write(folder + picture.file, data_address(picture.file, picture.data));
        }
        for (const std::string& file : before) {
            if (!std::ranges::contains(state.stored_pictures | std::views::values | std::views::join, file))
                ctx.write(folder + file, "");
        }
    }
}

}  // namespace

bool has_pictures_to_store(ComposerState& state, const SessionId& session_id) {
    return !std::ranges::equal(state.attachments[session_id].pictures, state.stored_pictures[session_id], {},
                               &PastedPicture::file);
}

void update_draft_pictures(ComposerState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const StoreOpened& opened) {
        if (opened.entries) read_draft_pictures(state, *opened.entries);
    });
    action.on([&](const StoreDraftPictures&) { store_draft_pictures(state, ctx); });
    action.on([&](const UpdateFinished&) { store_draft_pictures(state, ctx); });
}

}  // namespace stemma::app
