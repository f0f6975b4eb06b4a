#include "relay/file_sync.hpp"

#include <algorithm>

#include "system/random.hpp"
#include "text/merge.hpp"
#include "text/plain.hpp"
#include "workspace/git.hpp"

namespace stemma {
namespace {

const Actor outside_editor{ActorKind::person, "file"};

class FileSync {
public:
    FileSync(Ledger& ledger, const Project& project, const Document& document, const Actor& recorder)
        : ledger_(ledger),
          recorder_(recorder),
          files_(project.documents()),
          document_(document),
          file_(document.file),
          branch_(current_branch(project.profile.path)) {}

    Result<> run() {
        const auto text = files_.read(document_.path, ledger_.limits().document_bytes);
        if (!text) return pass_on(text);
        if (auto seen = look_at(*text); !seen) return seen;
        while (file_.pause == FilePause::none && file_.version_id != head()) {
            if (auto written = write_head(); !written) return written;
        }
        if (!file_.problem.empty()) record_change([](FileState& file) { file.problem.clear(); });
        return {};
    }

private:
    [[nodiscard]] Id head() const { return document_.graph.head().id; }
    [[nodiscard]] std::string body_of(const Id& version_id) const {
        return ledger_.content_of(document_, version_id).body;
    }
    [[nodiscard]] bool is_text_of(const Id& version_id, const std::string& text) const {
        return !version_id.empty() && text == body_of(version_id);
    }

    Result<> look_at(const std::optional<std::string>& text) {
        if (!text) {
            // Writing it anew would undo a move, or stand in the way of git on a branch that lacks it.
            if (!file_.version_id.empty()) record_change([](FileState& file) { file.pause = FilePause::missing; });
        } else if (is_text_of(file_.version_id, *text)) {
            record({.version_id = file_.version_id,
                    .branch = branch_,
                    .problem = file_.problem,
                    .replaced = file_.replaced});
        } else if (is_text_of(head(), *text)) {
            // Also when the relay died after the write and before it could log that.
            record({.version_id = head(), .branch = branch_});
        } else if (!is_blank(*text)) {  // A blank file is an editor halfway through saving.
            return take_in_news(*text);
        }
        return {};
    }

    Result<> take_in_news(const std::string& text) {
        const FilePause pause = pause_for(text);
        if (pause == FilePause::none) {
            return take_in(text, file_.version_id, false).transform([&](const Id& edit) {
                record({.version_id = edit, .branch = branch_});
            });
        }
        const auto held = is_text_of(file_.held, text)
                              ? file_.held
                              : take_in(text, file_.held.empty() ? file_.version_id : file_.held, true);
        return held.transform([&](const Id& version_id) {
            record_change([&](FileState& file) {
                file.pause = pause;
                file.held = version_id;
            });
        });
    }

    // Why this text cannot be taken for an edit of what the file last held.
    [[nodiscard]] FilePause pause_for(const std::string& text) const {
        if (file_.version_id.empty()) return FilePause::none;
        if (branch_ != file_.branch) return FilePause::branch_changed;
        // An editor that never reloaded saves a text in which the whole last write is already undone.
        const bool undoes_write = !file_.replaced.empty() && body_of(file_.replaced) != body_of(file_.version_id) &&
                                  merge_text(body_of(file_.version_id), body_of(file_.replaced), text) == text;
        return undoes_write ? FilePause::write_undone : FilePause::none;
    }

    Result<Id> take_in(const std::string& text, const Id& base, bool as_branch) {
        const Command edit{random_uuid(), Edit{.artifact_id = document_.id,
                                               .base = base.empty() ? document_.graph.versions().front().id : base,
                                               .body = text,
                                               .made_on_disk = true,
                                               .as_branch = as_branch}};
        return ledger_.stage(edit, outside_editor).transform([&] { return edit.id; });
    }

    Result<> write_head() {
        const FileState written{.version_id = head(), .branch = branch_, .replaced = file_.version_id};
        const auto displaced = files_.write(document_.path, body_of(written.version_id));
        if (!displaced) return pass_on(displaced);
        const bool was_saved_meanwhile =
            *displaced && !is_blank(**displaced) && !is_text_of(written.replaced, **displaced);
        const Result<Id> taken = was_saved_meanwhile ? take_in(**displaced, written.replaced, false) : Result<Id>();
        record(written);
        return taken.transform([](const Id& /*edit*/) {});
    }

    void record(FileState file) {
        ledger_.stage(RecordFile{{}, document_.id, std::move(file)}, recorder_).value();
        ledger_.commit();
    }

    void record_change(const auto& change) {
        FileState file = file_;
        change(file);
        record(std::move(file));
    }

    Ledger& ledger_;
    const Actor& recorder_;
    DocumentFiles files_;
    const Document& document_;
    const FileState& file_;
    std::string branch_;
};

// In a session that belongs to a feature, that feature's brainstorm is the document's first version.
void adopt_feature_document(Ledger& ledger, const Project& project) {
    const SessionState& state = ledger.state();
    const std::string path = feature_document_path(state.feature_path);
    if (state.feature_path.empty() || state.document_at(path) != nullptr) return;
    const auto text = project.documents().read(path, ledger.limits().document_bytes).value_or(std::nullopt);
    if (text && ledger.stage(OpenDocument{{}, path, *text}, outside_editor)) ledger.commit();
}

}  // namespace

void sync_files(Ledger& ledger, const Project& project, const Actor& recorder) {
    adopt_feature_document(ledger, project);
    for (const Document& document : ledger.state().documents) {
        const auto synced = FileSync(ledger, project, document, recorder).run();
        if (synced) continue;
        FileState file = document.file;
        file.problem = synced.error().message;
        ledger.stage(RecordFile{{}, document.id, std::move(file)}, recorder).value();
        ledger.commit();
    }
}

bool FileWatch::has_settled_change(const SessionState& state, const Project& project, const std::string& branch) {
    if (state.documents.empty()) return false;
    Stamps stamps{.branch = branch};
    for (const Document& document : state.documents) {
        const std::filesystem::path file = project.profile.path / document.path;
        std::error_code missing;  // The values that stand for an error make a stamp too.
        stamps.files.emplace_back(last_write_time(file, missing), file_size(file, missing));
    }
    return std::exchange(last_, stamps) == stamps && std::exchange(reported_, stamps) != stamps;
}

bool has_writes_due(const SessionState& state) {
    return std::ranges::any_of(state.documents, [](const Document& document) {
        const FileState& file = document.file;
        const Id& head = document.graph.head().id;
        // Making the held text the head is how a person chooses the file's side, which ends the pause.
        return file.problem.empty() && (file.pause == FilePause::none ? file.version_id != head : file.held == head);
    });
}

}  // namespace stemma
