#include "import/example.hpp"

#include <sstream>

#include <fmt/format.h>

#include "encoding/toml.hpp"
#include "export/session_file.hpp"
#include "import/example_player.hpp"
#include "system/embedded.hpp"
#include "system/or_throw.hpp"
#include "system/random.hpp"

namespace stemma {
namespace {

Json example_script(std::string_view name) {
    std::ostringstream json;
    json << toml::json_formatter(toml::parse(embedded_examples().at(fmt::format("{}.toml", name))));
    return or_throw(parse_json(json.str()));
}

SessionId example_id(const ImportTarget& target, std::string_view name) {
    return derive_id(target.project.id, fmt::format("example {} of {}", name, target.author));
}

ExamplePlayer play_example(const ImportTarget& target, std::string_view name, Timestamp at) {
    const Json script = example_script(name);
    ExamplePlayer player(example_id(target, name), text_member(script, "topic"),
                         or_throw(find_playbook(target.project, text_member(script, "playbook"))), at);
    player.play(script.at("steps"));
    return player;
}

/// An import trusts no verdict. A blocker's quotes were verified a moment ago, so it is put back. No gate is opened.
void restore_blockers(SessionLog& log, const SessionState& played) {
    for (const Document& document : played.documents) {
        if (document.gate().state != GateState::blocked) continue;
        log.stage_imported({.id = random_uuid(),
                            .at = played.updated_at,
                            .actor = the_importer,
                            .payload = GateChanged{document.id, document.gate()}});
    }
    log.commit();
}

ImportEntry store_example(const ImportTarget& target, const ExamplePlayer& player) {
    ImportEntry entry = import_session({.log = FoundLog::of(player.log())}, target);
    if (entry.outcome == Arrival::imported)
        target.change(entry.session_id, [&](SessionLog& log) { restore_blockers(log, player.state()); });
    return entry;
}

}  // namespace

ImportEntry add_examples(const ImportTarget& target, Timestamp now) {
    constexpr Timestamp hour = 3'600'000;  // Longer than any script takes.
    ImportEntry story = store_example(target, play_example(target, "story", now - 3 * hour));
    if (story.failed()) return story;
    ExamplePlayer player = play_example(target, "design", now - 2 * hour);
    ImportEntry design = store_example(target, player);
    if (design.failed()) return design;

    const Json script = example_script("fork");
    player.fork(example_id(target, "fork"), text_member(script, "topic"), text_member(script, "fork_at"));
    player.play(script.at("steps"));
    ImportEntry fork = store_example(target, player);
    return fork.failed() ? fork : design;
}

}  // namespace stemma
