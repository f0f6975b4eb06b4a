// Puts a row of the graph into words.

#include "base/sort.hpp"
#include "features/ideas/words.hpp"
#include "features/lineage/row.hpp"
#include "features/lineage/words.hpp"
#include "sync/store_keys.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

using ui::format;

constexpr std::size_t max_quoted_bytes = 160;

const LineageWords& words() { return ui::words<LineageWords>(); }

std::string number_of(std::size_t index) { return std::to_string(index + 1); }

std::string quote(std::string_view text) {
    return is_blank(text) ? "" : format(words().quote, {excerpt(text, max_quoted_bytes)});
}

/// "A and B", or "A, B and C".
std::string list_of(const auto& things, const auto& spell) {
    std::string all_but_last;
    for (std::size_t i = 0; i + 1 < things.size(); ++i)
        ui::append_item(all_but_last, words().spoken_separator, spell(things[i]));
    return all_but_last.empty() ? spell(things.back()) : format(words().pair, {all_but_last, spell(things.back())});
}

Phrase change_label(const Version& version) {
    const bool by_ai = version.transform.type == Author::llm;
    if (version.transform.automatic) return words().merged;
    if (version.transform.name == "changed_on_disk") return words().changed_on_disk;
    if (version.parents.empty()) return by_ai ? words().written_by_ai : words().written_by_hand;
    return by_ai ? words().edited_by_ai : words().edited_by_hand;
}

/// Empty for a version that simply follows the one before it.
std::string origin_of(const SessionState& state, const Artifact& artifact, std::size_t index) {
    std::vector<std::size_t> parents = artifact.graph.versions()[index].parents;
    sort_by(parents);
    if (parents.size() > 1) return format(words().merges, {list_of(parents, number_of)});
    if (parents.size() == 1) return parents[0] + 1 == index ? "" : format(words().based_on, {number_of(parents[0])});
    if (artifact.sources.empty()) return "";
    const std::string titles = list_of(artifact.sources, [&](const VersionRef& source) {
        return title_of(state.find_artifact(source.artifact_id)->graph.at(source.version_id).title);
    });
    if (artifact.graph.versions().front().transform.name == proposed_card_transform)
        return format(words().found_in, {titles});
    return format(state.find_idea(artifact.id) != nullptr ? words().combines : words().expands, {titles});
}

RowLook describe_collection(const Collection& collection) {
    RowLook look{.mark = RowLook::Mark::collection};
    look.heading =
        collection.size == 1 ? std::string(words().one_idea_collection) : format(words().collection, {collection.size});
    look.aside = collection.author == Author::llm ? words().written_by_ai : words().written_by_hand;
    look.detail = quote(collection.brief);
    look.name = look.heading;
    ui::append_item(look.name, words().spoken_separator, look.aside);
    return look;
}

RowLook describe_run(const Artifact& artifact, const OutlineEntry& run, bool open) {
    RowLook look{.mark = RowLook::Mark::run};
    look.heading = format(words().run, {number_of(run.first), number_of(run.first + run.count - 1)});
    look.detail = format(words().run_edits, {run.count - run.by_ai, run.by_ai});
    look.name = look.heading;
    ui::append_item(look.name, words().spoken_separator, look.detail);
    const std::size_t head = artifact.graph.index_of(artifact.graph.head().id);
    if (!open && head >= run.first && head < run.first + run.count)
        look.tags.push_back({words().holds_head, ui::Tone::accent});
    return look;
}

RowLook describe_version(const SessionState& state, const Artifact& artifact, const OutlineEntry& entry,
                         bool leads_by_title) {
    const Version& version = artifact.graph.versions()[entry.first];
    const Transform& transform = version.transform;
    const std::string origin = origin_of(state, artifact, entry.first);
    RowLook look{.mark = transform.type == Author::llm ? RowLook::Mark::model : RowLook::Mark::person};
    if (transform.automatic) look.mark = RowLook::Mark::automatic;

    look.name = format(words().version, {number_of(entry.first)});
    if (leads_by_title) {
        look.heading = title_of(version.title);
        look.aside = card_name(state, artifact.id);
        look.detail = look.name;
        ui::append_item(look.detail, words().drawn_separator, change_label(version));
    } else {
        look.heading = look.name;
        look.aside = change_label(version);
        if (look.mark == RowLook::Mark::person && version.author != relay_owner)
            ui::append_item(look.aside, words().drawn_separator, version.author);
    }
    ui::append_item(look.detail, words().drawn_separator, origin);
    if (transform.context && !version.parents.empty())
        ui::append_item(look.detail, words().drawn_separator, quote(transform.context->edit_requirements));
    if (look.detail.empty()) look.detail = title_of(version.title);
    ui::append_item(look.name, words().spoken_separator, change_label(version));
    ui::append_item(look.name, words().spoken_separator, origin);

    // An only version is the head as a matter of course.
    look.head = &version == &artifact.graph.head() && artifact.graph.versions().size() > 1;
    if (look.head) look.tags.push_back({words().head, ui::Tone::accent});
    if (version.unresolved) look.tags.push_back({words().unresolved, ui::Tone::warning});
    return look;
}

}  // namespace

std::string card_name(const SessionState& state, const ArtifactId& artifact_id) {
    const Idea* idea = state.find_idea(artifact_id);
    if (idea == nullptr || idea->hidden) return "";
    return format(ui::words<CardWords>().idea, {state.idea_numbers()[idea - state.ideas.data()]});
}

std::string title_of(std::string_view title) {
    return is_blank(title) ? std::string(ui::words<ui::CommonWords>().untitled) : excerpt(title, max_quoted_bytes);
}

RowLook describe_row(const SessionState& state, const LineageOutline& outline, std::size_t item, bool compared) {
    const OutlineEntry& entry = outline.entry(item);
    const bool open = outline.is_open(item).value_or(false);
    RowLook look;
    if (entry.kind == OutlineEntry::Kind::collection) {
        look = describe_collection(*state.find_collection(CollectionId(entry.owner)));
    } else {
        const Artifact& artifact = *state.find_artifact(ArtifactId(entry.owner));
        const bool among_others = outline.scope() != artifact.id;
        look = entry.kind == OutlineEntry::Kind::run
                   ? describe_run(artifact, entry, open)
                   : describe_version(state, artifact, entry, among_others && entry.introduces);
        if (among_others)
            look.name = format(words().titled, {title_of(artifact.graph.versions()[entry.first].title), look.name});
        const Idea* idea = state.find_idea(artifact.id);
        look.dimmed = idea != nullptr && idea->hidden;
        if (look.dimmed && entry.introduces) look.tags.push_back({words().hidden});
    }
    look.open = open;
    if (compared) look.tags.push_back({words().compared});
    for (const RowLook::Tag& tag : look.tags) ui::append_item(look.name, words().spoken_separator, tag.label);
    return look;
}

}  // namespace stemma::app
