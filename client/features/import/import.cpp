#include "features/import/import.hpp"

#include <fmt/format.h>

#include "base/sort.hpp"
#include "export/escape.hpp"
#include "i18n/error_text.hpp"
#include "sync/feed.hpp"

namespace stemma::app {
namespace {

int rank_of(const ImportEntry& entry) {
    if (entry.failed()) return entry.outcome == Arrival::unreadable ? 0 : 1;
    if (entry.outcome == Arrival::copied) return 2;
    if (entry.outcome == Arrival::unchanged) return 5;
    return entry.warnings.empty() ? 4 : 3;
}

void upload_next(ImportState& state, UpdateContext& ctx) {
    state.sent_bytes = 0;
    state.answer = {};
    for (; state.running(); ++state.current) {
        const PickedFile& file = state.files[state.current];
        const auto fits = is_zip_name(file.name) ? Result<>() : ctx.sync.relay.limits.check_import(file.bytes);
        if (fits) {
            const std::string path = fmt::format("{}?progress=1&profile_id={}&name={}", import_route,
                                                 ctx.sync.project.id, percent_encode(file.name, "")) +
                                     (state.into.empty() ? "" : "&session_id=" + state.into);
            ctx.effects.push_back(UploadEffect{UploadEffect::Kind::upload, state.current, path});
            return;
        }
        state.report.entries.push_back(unreadable_file(file.name, explain(fits.error())));
    }
    sort_by(state.report.entries, rank_of);
}

}  // namespace

void update(ImportState& state, UpdateContext& ctx, const Action& action) {
    action.on([&](const ShowImport& show) {
        if (!show.open && !state.running()) state = {};
        state.open = show.open;
    });
    action.on([&](const ChooseImportFiles& choose) {
        if (state.running()) {
            state.open = true;
            return;
        }
        state.into = choose.into;
        ctx.effects.push_back(UploadEffect{UploadEffect::Kind::pick});
    });
    action.on([&](const StopImport&) {
        if (!state.running()) return;
        state.files.resize(state.current + 1);
        ctx.effects.push_back(UploadEffect{UploadEffect::Kind::abort});
    });
    action.on([&](const FilesPicked& picked) {
        if (state.running()) return;
        state = {.open = true, .files = picked.files, .into = state.into};
        upload_next(state, ctx);
    });
    action.on([&](const UploadSent& sent) { state.sent_bytes = sent.bytes; });
    action.on([&](const UploadReceived& received) { state.answer.feed(received.text); });
    action.on([&](const UploadEnded&) {
        read_changes(ctx);  // No event tells of a session that the import took from the trash.
        if (!state.running()) return;
        state.report.append(state.answer.finish(state.files[state.current++].name));
        upload_next(state, ctx);
    });
}

}  // namespace stemma::app
