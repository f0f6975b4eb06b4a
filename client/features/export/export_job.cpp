#include <optional>
#include <utility>

#include "export/exported_file.hpp"
#include "export/html.hpp"
#include "features/export/export.hpp"
#include "features/export/words.hpp"
#include "features/pictures/pictures.hpp"
#include "session/named_pictures.hpp"
#include "ui/markdown/diagrams.hpp"
#include "ui/widgets.hpp"

namespace stemma::app {
namespace {

using markdown::Diagram;
using markdown::Diagrams;

void begin_job(ExportJob& job, const OpenSession& open) {
    job.session_id = open.id;
    if (!job.prints && job.choice.format == ExportFormat::json) job.pasted = pictures_named_in(open.whole_log());
    if (!job.prints && !job.is_page() && !job.is_word()) return;
    const auto text = manuscript_of(job.choice, open.state, open.reader());
    if (!text) return;
    job.sources = diagrams_in(*text);
    job.insets = insets_in(*text);
}

/// A page can be read in either theme. Paper is white.
bool are_drawn(const ExportJob& job, Diagrams& diagrams) {
    bool drawn = true;
    for (const std::string& source : job.sources) {
        drawn &= diagrams.draw(source, false, false).has_value();
        if (job.is_page()) drawn &= diagrams.draw(source, true, false).has_value();
    }
    for (const std::string& key : job.insets) drawn &= diagrams.draw_inset(key, job.session_id).has_value();
    return drawn;
}

/// One that cannot be drawn is missing, and stays as it was written. Only diagrams differ in the dark.
Pictures pictures_of(const ExportJob& job, Diagrams* diagrams, bool dark = false) {
    Pictures pictures;
    if (diagrams == nullptr) return pictures;
    const auto add = [&](const std::string& key, const std::optional<Diagram>& drawn) {
        if (!drawn || drawn->outcome != Diagram::Outcome::drawn) return;
        std::string data = job.is_word() ? diagrams->png(drawn->picture) : diagrams->address(drawn->picture);
        if (!data.empty())
            pictures[key] = {std::move(data), drawn->text, drawn->size.width, drawn->size.height, drawn->depth};
    };
    for (const std::string& source : job.sources) add(source, diagrams->draw(source, dark, false));
    if (dark) return pictures;
    for (const std::string& key : job.insets) add(key, diagrams->draw_inset(key, job.session_id));
    return pictures;
}

void deliver(ui::Ui& ui, const ExportJob& job, const OpenSession& open, const PictureBytes& pasted) {
    using Kind = ui::Download::Kind;
    Diagrams* diagrams = ui.input().diagrams;
    if (job.prints) {
        if (const auto text = manuscript_of(job.choice, open.state, open.reader()))
            ui.print({text->title, to_html(*text, pictures_of(job, diagrams))});
        return;
    }
    auto file = export_file(job.choice, open.state, open.whole_log(),
                            job.is_word() ? pictures_of(job, diagrams) : Pictures{}, pasted);
    if (!file) return;
    if (job.is_page()) file->bytes += diagrams_element(pictures_of(job, diagrams), pictures_of(job, diagrams, true));
    const Kind other = job.is_word() ? Kind::bytes : Kind::text;
    ui.download({std::move(file->name), std::move(file->bytes), job.is_page() ? Kind::page : other,
                 std::string(ui::words<ExportWords>().needs_relay)});
}

/// Returns whether the person goes on waiting.
bool await_diagrams(ui::Ui& ui) {
    const auto& words = ui::words<ExportWords>();
    return !ui::dialog(ui, words.title, {}, [&] { ui::spinner(ui, words.drawing); });
}

}  // namespace

void run_export_job(ui::Ui& ui, const SyncState& sync, std::optional<ExportJob>& job, Actions& actions) {
    if (!job) return;
    if (!sync.has_ready_session() || !sync.open->has_whole_log()) return job.reset();
    if (job->session_id.empty()) begin_job(*job, *sync.open);
    if (job->session_id != sync.open->id) return job.reset();

    const auto pasted = gather_for_download(ui, job->session_id, job->pasted, actions);
    if (pasted && (ui.input().diagrams == nullptr || are_drawn(*job, *ui.input().diagrams))) {
        deliver(ui, *job, *sync.open, *pasted);
    } else if (await_diagrams(ui)) {
        return;
    }
    job.reset();
}

}  // namespace stemma::app
