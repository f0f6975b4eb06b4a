#include "features/versions/version_labels.hpp"

#include <algorithm>
#include <chrono>

#include "features/versions/words.hpp"
#include "lineage/defects.hpp"
#include "session/actor.hpp"

namespace stemma::app {
namespace {

std::string change_label(const Version& version) {
    const auto& words = ui::words<VersionWords>();
    const bool by_model = version.transform.type == Author::llm;
    if (version.parents.empty()) return std::string(by_model ? words.written_by_model : words.written_by_hand);
    const auto between = [](Phrase phrase, std::size_t one, std::size_t other) {
        return ui::format(phrase, {one + 1, other + 1});
    };
    if (version.turns_down) return between(words.turned_down, version.parents[0], version.parents[1]);
    if (version.parents.size() > 1) {
        const auto [first, second] = std::minmax(version.parents[0], version.parents[1]);
        if (version.transform.automatic) return between(words.merged_automatically, first, second);
        return between(by_model ? words.merged_by_model : words.merged_by_hand, first, second);
    }
    if (version.transform.name == "changed_on_disk") return std::string(words.changed_on_disk);
    return std::string(by_model ? words.edited_by_model : words.edited_by_hand);
}

}  // namespace

std::string version_number(const VersionGraph& graph, const VersionId& version_id) {
    return std::to_string(graph.index_of(version_id) + 1);
}

std::string version_name(const VersionGraph& graph, const Version& version) {
    return ui::format(ui::words<VersionWords>().version, {version_number(graph, version.id)});
}

std::string describe_version(const Version& version, std::string_view reader) {
    const bool has_author = !version.transform.automatic && !version.author.empty();
    // Nobody chose that name.
    const bool is_own = version.author == relay_owner && reader == relay_owner;
    const std::string author = is_own ? std::string(ui::words<VersionWords>().you) : version.author;
    return change_label(version) + (has_author ? " · " + author : "");
}

std::string time_of(const ui::Ui& ui, const Version& version) {
    const auto& words = ui::words<VersionWords>();
    const auto local = std::chrono::milliseconds(version.at) + std::chrono::minutes(ui.input().minutes_east_of_utc);
    const std::chrono::year_month_day day(std::chrono::sys_days(std::chrono::floor<std::chrono::days>(local)));
    const std::string iso = to_iso(local.count());
    return ui::format(words.date,
                      {static_cast<unsigned>(day.day()), words.months.at(static_cast<unsigned>(day.month()) - 1),
                       static_cast<int>(day.year()), iso.substr(iso.find('T') + 1, 5)});
}

std::string quote_locks(const Locks& locks) {
    std::string quoted;
    for (const TextLock& lock : locks) ui::append_item(quoted, " ", quote_briefly(lock.text));
    return quoted;
}

ui::Icon icon_of(const Version& version) {
    if (version.parents.size() > 1) return ui::Icon{"merge"};
    return version.transform.type == Author::llm ? ui::Icon{"sparkles"} : ui::Icon{"pencil"};
}

}  // namespace stemma::app
