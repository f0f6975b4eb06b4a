#pragma once

#include <functional>
#include <memory>
#include <string>

#include "export/exported_file.hpp"
#include "sync/action.hpp"
#include "sync/open_session.hpp"
#include "ui/ui.hpp"

namespace stemma::app {

/// A file or a printout that is being made. It has its own copy of the session, which may change or be left meanwhile.
class ExportJob {
public:
    using Writer = std::function<Steps(const ExportSource&, std::string& out)>;

    /// `file` has no bytes yet. Its pictures are files if `is_word`, and otherwise addresses.
    ExportJob(const OpenSession& open, ui::Download file, Writer write, bool is_word = false);
    ExportJob(const ExportJob&) = delete;
    ExportJob& operator=(const ExportJob&) = delete;

    /// Works for a slice, and hands the browser what that has made. Returns whether there is more to do.
    bool go_on(ui::Ui& ui, Actions& actions);
    [[nodiscard]] float share_done() const { return steps_.share_done(); }

private:
    bool fetch_picture(PictureKind kind, const std::string& key, Pictures& pictures);

    OpenSession session_;
    ExportSource source_;
    ui::Download file_;
    Writer write_;
    bool is_word_;
    ui::Ui* ui_ = nullptr;  ///< These two during a slice.
    Actions* actions_ = nullptr;
    Steps steps_;
};

/// Null if the session lacks that part.
[[nodiscard]] std::shared_ptr<ExportJob> file_job(const OpenSession& open, const ExportChoice& choice);
[[nodiscard]] std::shared_ptr<ExportJob> print_job(const OpenSession& open, const ExportChoice& choice);
/// Of one idea or document or, without an id, of them all.
[[nodiscard]] std::shared_ptr<ExportJob> lineage_job(const OpenSession& open, const ArtifactId& artifact_id);

}  // namespace stemma::app
