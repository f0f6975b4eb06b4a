#include "sessions/file_sync.hpp"

#include <algorithm>
#include <chrono>
#include <ranges>

#include "compare/merge.hpp"
#include "disk/paths.hpp"
#include "export/session_file.hpp"
#include "git/repository.hpp"
#include "rules/document_file.hpp"
#include "sessions/file_ownership.hpp"
#include "sessions/pasted_pictures.hpp"
#include "system/random.hpp"
#include "text/plain.hpp"
#include "workspace/features.hpp"

namespace stemma {
namespace {

const Actor outside_editor{ActorKind::person, "file"};

class FileSync {
public:
    FileSync(SessionLog& log, const Project& project, const Document& document, const Actor& recorder)
        : log_(log),
          project_(project),
          recorder_(recorder),
          files_(project.documents()),
          document_(document),
          file_(document.file),
          branch_(current_branch(project.root)) {}

    Result<> run() {
        if (file_.deferred && due().empty()) return {};
        if (auto there = require_project_folder(project_.root); !there) return there;
        if (file_.deferred) claim_path(log_, project_, document_, recorder_);
        has_record_ = has_handoff_record(project_.root, document_.path);
        record(file_);

        const auto text = files_.read(document_.path, log_.limits().document_bytes);
        if (!text) return propagate(text);
        if (auto seen = look_at(*text); !seen) return seen;
        if (may_have_file_to_remove(log_.state(), document_) && !file_must_stay(log_, project_, document_))
            return remove_file();
        // A picture may arrive after its link, and a document may have moved.
        if (*text && file_.pause == FilePause::none && due().empty() &&
            why_withheld(log_.state(), document_) == Withheld::no)
            write_pictures_of(**text, document_.path, log_, project_);
        while (file_.pause == FilePause::none && !due().empty()) {
            if (auto written = write(due()); !written) return written;
        }
        if (!file_.problem.empty()) record_change([](FileState& file) { file.problem.clear(); });
        return {};
    }

private:
    [[nodiscard]] VersionId head() const { return document_.graph.head().id; }
    [[nodiscard]] VersionId due() const { return version_to_write(log_.state(), document_); }
    [[nodiscard]] std::string body_of(const VersionId& version_id) const {
        return log_.content_of(document_, version_id).body;
    }
    [[nodiscard]] bool is_text_of(const VersionId& version_id, const std::string& text) const {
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
        } else if (has_taken_held_text(document_) && is_text_of(file_.held, *text)) {
            record({.version_id = file_.held, .branch = branch_});
        } else if (!is_blank(*text)) {  // A blank file is an editor halfway through saving.
            return take_in_news(*text);
        }
        return {};
    }

    Result<> take_in_news(const std::string& text) {
        const auto [pause, base] = origin_of(text);
        if (pause == FilePause::none) {
            return take_in(text, base, false).transform([&](const VersionId& edit) {
                record({.version_id = edit, .branch = branch_});
            });
        }
        const auto held =
            is_text_of(file_.held, text) ? file_.held : take_in(text, file_.held.empty() ? base : file_.held, true);
        return held.transform([&](const VersionId& version_id) {
            record_change([&](FileState& file) {
                file.pause = pause;
                file.held = version_id;
            });
        });
    }

    struct Origin {
        FilePause pause;  ///< Why the text cannot be taken for an edit of what the file last held.
        VersionId base;
    };

    [[nodiscard]] Origin origin_of(const std::string& text) const {
        if (file_.version_id.empty() || is_newer_than_backup()) return {FilePause::none, file_.version_id};
        if (branch_ != file_.branch) return {FilePause::branch_changed, file_.version_id};
        if (file_.pause == FilePause::write_undone && is_text_of(file_.held, text)) return {file_.pause, file_.held};
        const VersionId stale = stale_base_of(text);
        return stale.empty() ? Origin{FilePause::none, file_.version_id} : Origin{FilePause::write_undone, stale};
    }

    // A restored log has missed whatever led to such a file, be it a new branch or an undo, so the file is right.
    [[nodiscard]] bool is_newer_than_backup() const {
        const Timestamp restored_at = project_.restored_at();
        if (restored_at <= document_.synced_at) return false;
        std::error_code missing;
        const auto saved = last_write_time(project_.root / document_.path, missing);
        const auto since_1970 = std::chrono::file_clock::to_sys(saved).time_since_epoch();
        const Timestamp saved_at = std::chrono::duration_cast<std::chrono::milliseconds>(since_1970).count();
        return !missing && saved_at <= restored_at && (file_.held.empty() || saved_at > document_.synced_at);
    }

    // An editor that never reloaded saves a text in which every write since it read the file is already undone.
    // Gives the version that it read, or nothing.
    [[nodiscard]] VersionId stale_base_of(const std::string& text) const {
        constexpr int most_writes_missed = 16;
        const std::string written = body_of(file_.version_id);
        const Version* earlier = document_.graph.find(file_.replaced);
        VersionId base;
        for (int missed = 0; earlier != nullptr && missed < most_writes_missed; ++missed) {
            const std::string body = body_of(earlier->id);
            if (body != written && merge_text(written, body, text) == text) base = earlier->id;
            if (earlier->parents.empty() || earlier->transform.name == "changed_on_disk") break;
            earlier = &document_.graph.versions()[earlier->parents.front()];
        }
        return base;
    }

    Result<VersionId> take_in(const std::string& text, const VersionId& base, bool as_branch) {
        const Command edit{random_uuid(), Edit{.artifact_id = document_.id,
                                               .base = base.empty() ? document_.graph.versions().front().id : base,
                                               .body = text,
                                               .made_on_disk = true,
                                               .as_branch = as_branch}};
        return log_.stage(edit, outside_editor).transform([&] { return VersionId(edit.id); });
    }

    Result<> write(const VersionId& version_id) {
        const std::string body = body_of(version_id);
        write_pictures_of(body, document_.path, log_, project_);
        return files_.write(document_.path, body).and_then([&](const auto& displaced) {
            std::vector<std::string> dropped = pasted_files_in(displaced.value_or(""));
            std::erase_if(dropped, [&](const std::string& file) { return body.contains(file); });
            remove_pictures(dropped, document_.path, log_, project_);
            return record_swap(displaced, {.version_id = version_id, .branch = branch_, .replaced = file_.version_id});
        });
    }

    Result<> remove_file() {
        return files_.remove(document_.path).and_then([&](const auto& displaced) {
            const auto sizes = log_.picture_sizes();
            remove_pictures(sizes | std::views::keys | std::ranges::to<std::vector>(), document_.path, log_, project_);
            return record_swap(displaced, {.deferred = true});
        });
    }

    // What the swap displaced may have been saved a moment before it.
    Result<> record_swap(const std::optional<std::string>& displaced, FileState file) {
        const bool is_news = displaced && !is_blank(*displaced) && !is_text_of(file_.version_id, *displaced) &&
                             !is_text_of(file_.held, *displaced);
        const Result<VersionId> taken = is_news ? take_in(*displaced, file_.version_id, false) : Result<VersionId>();
        record(std::move(file));
        return taken.transform([](const VersionId& /*edit*/) {});
    }

    void record(FileState file) {
        file.has_handoff_record = has_record_;
        log_.stage(RecordFile{{}, document_.id, std::move(file)}, recorder_).value();
        log_.commit();
    }

    void record_change(const auto& change) {
        FileState file = file_;
        change(file);
        record(std::move(file));
    }

    SessionLog& log_;
    const Project& project_;
    const Actor& recorder_;
    DocumentFiles files_;
    const Document& document_;
    const FileState& file_;
    std::string branch_;
    bool has_record_ = file_.has_handoff_record;
};

// In a session that belongs to a feature, that feature's brainstorm is the document's first version.
void adopt_feature_document(SessionLog& log, const Project& project) {
    const SessionState& state = log.state();
    const std::string path = feature_document_path(state.feature_path);
    if (state.feature_path.empty() || state.document_at(path) != nullptr) return;
    const auto text = project.documents().read(path, log.limits().document_bytes).value_or(std::nullopt);
    if (text && log.stage(OpenDocument{{}, path, *text}, outside_editor)) log.commit();
}

bool follows_broken_import(const SessionLog& log) {
    return has_writes_due(log.state()) && is_local(log.reader()(log.state().seq));
}

}  // namespace

void sync_documents(SessionLog& log, const Project& project, const Actor& recorder) {
    // What an import left unwritten is still its work, or importing the file again would find another history.
    const Actor& actor = follows_broken_import(log) ? the_importer : recorder;
    adopt_feature_document(log, project);
    for (const Document& document : log.state().documents) {
        const auto synced = FileSync(log, project, document, actor).run();
        if (synced) continue;
        FileState file = document.file;
        file.problem = synced.error().message;
        log.stage(RecordFile{{}, document.id, std::move(file)}, actor).value();
        log.commit();
    }
}

bool FileWatch::has_settled_change(const SessionState& state, const Project& project, const std::string& branch) {
    if (state.documents.empty()) return false;
    Stamps stamps{.branch = branch, .has_folder = require_project_folder(project.root).has_value()};
    for (const Document& document : state.documents) {
        if (document.file.deferred) continue;
        const std::filesystem::path file = project.root / document.path;
        std::error_code missing;  // The values that stand for an error make a stamp too.
        stamps.files.emplace_back(last_write_time(file, missing), file_size(file, missing));
    }
    return std::exchange(last_, stamps) == stamps && std::exchange(reported_, stamps) != stamps;
}

bool has_writes_due(const SessionState& state) {
    return std::ranges::any_of(state.documents, [&](const Document& document) {
        // Making the held text the head, or merging it in, is how a person ends a pause.
        return document.file.problem.empty() &&
               (document.file.pause == FilePause::none ? !version_to_write(state, document).empty()
                                                       : has_taken_held_text(document));
    });
}

void remove_private_files(SessionLog& log, const Project& project) {
    for (const Document& document : log.state().documents) {
        if (may_have_file_to_remove(log.state(), document))
            std::ignore = FileSync(log, project, document, the_relay).run();
    }
}

}  // namespace stemma
