#include "features/export/export_job.hpp"

#include <utility>

#include "export/escape.hpp"
#include "export/html.hpp"
#include "export/lineage_json.hpp"
#include "features/export/words.hpp"
#include "features/pictures/pictures.hpp"
#include "session/erasure.hpp"
#include "ui/markdown/diagrams.hpp"
#include "ui/slice.hpp"

namespace stemma::app {
namespace {

using DownloadKind = ui::Download::Kind;

Steps write_printout(ExportChoice choice, const ExportSource& source, std::string& out) {
    co_yield {0, 1, write_html(manuscript_of(choice, source.state, source.log), source.pictures, out)};
}

std::shared_ptr<ExportJob> make_job(const OpenSession& open, ui::Download file, ExportJob::Writer write,
                                    bool is_word = false) {
    return std::make_shared<ExportJob>(open, std::move(file), std::move(write), is_word);
}

}  // namespace

// A snapshot passes over no message that was taken back, so `log` has them all.
ExportJob::ExportJob(const OpenSession& open, ui::Download file, Writer write, bool is_word)
    : session_{.id = open.id, .state = open.state, .log = open.log, .earlier = open.earlier},
      source_{session_.state, session_.reader(), withdrawn_in(open.log),
              std::bind_front(&ExportJob::fetch_picture, this)},
      file_(std::move(file)),
      write_(std::move(write)),
      is_word_(is_word),
      steps_(write_(source_, file_.bytes)) {}

bool ExportJob::go_on(ui::Ui& ui, Actions& actions) {
    constexpr double picture_poll_ms = 100;
    ui_ = &ui;
    actions_ = &actions;
    bool has_more = true;
    for (const ui::Slice slice; (has_more = steps_.next()) && !steps_.waits() && !slice.is_over();) {
    }
    if (!has_more) {
        ui.download(std::move(file_));
        return false;
    }
    // Even an empty piece tells the browser to keep the frames coming in a hidden tab.
    ui.download({.bytes = std::exchange(file_.bytes, {}),
                 .kind = DownloadKind::unfinished,
                 .continues = std::exchange(file_.continues, true)});
    ui.request_frame(steps_.waits() ? picture_poll_ms : 0);
    return true;
}

/// One that cannot be drawn is missing, and stays as it was written.
bool ExportJob::fetch_picture(PictureKind kind, const std::string& key, Pictures& pictures) {
    if (kind == PictureKind::pasted) {
        auto pasted = gather_for_download(*ui_, session_.id, {&key, 1}, *actions_);
        if (pasted && !pasted->empty()) pictures[key].data = std::move(pasted->begin()->second);
        return pasted.has_value();
    }
    markdown::Diagrams* diagrams = ui_->input().diagrams;
    if (diagrams == nullptr) return true;
    const auto drawn = kind == PictureKind::inset ? diagrams->draw_inset(key, session_.id)
                                                  : diagrams->draw(key, kind == PictureKind::dark_diagram, false);
    if (!drawn || drawn->outcome != markdown::Diagram::Outcome::drawn) return drawn.has_value();
    std::string data = is_word_ ? diagrams->png(drawn->picture) : diagrams->address(drawn->picture);
    if (!data.empty())
        pictures[key] = {std::move(data), drawn->text, drawn->size.width, drawn->size.height, drawn->depth};
    return true;
}

std::shared_ptr<ExportJob> file_job(const OpenSession& open, const ExportChoice& choice) {
    if (!check_part(choice, open.state)) return nullptr;
    return make_job(open,
                    {.name = export_file_name(choice, open.state),
                     .kind = choice.format == ExportFormat::html ? DownloadKind::page : DownloadKind::file,
                     .failure = std::string(ui::words<ExportWords>().needs_relay)},
                    std::bind_front(&write_export, choice), choice.format == ExportFormat::docx);
}

std::shared_ptr<ExportJob> print_job(const OpenSession& open, const ExportChoice& choice) {
    if (!check_part(choice, open.state)) return nullptr;
    return make_job(open,
                    {.name = manuscript_of(choice, open.state, open.reader()).title, .kind = DownloadKind::printout},
                    std::bind_front(&write_printout, choice));
}

std::shared_ptr<ExportJob> lineage_job(const OpenSession& open, const ArtifactId& artifact_id) {
    const Artifact* shown = open.state.find_artifact(artifact_id);
    return make_job(open, {file_name(shown != nullptr ? shown->title() : open.state.topic, "-lineage.json")},
                    [artifact_id](const ExportSource& source, std::string& out) {
                        const Artifact* artifact = source.state.find_artifact(artifact_id);
                        return artifact != nullptr ? write_lineage_json(*artifact, source.log, out)
                                                   : write_lineage_json(source.state, source.log, out);
                    });
}

}  // namespace stemma::app
