#include "api/chapters_json.hpp"

#include "chapters/plan.hpp"
#include "chapters/word_count.hpp"

namespace stemma {

Json chapters_to_json(const SessionState& state, const EventReader& log) {
    Json chapters = Json::array();
    std::size_t total = 0;
    for (const Document* chapter : chapters_of(state)) {
        const std::size_t words = count_words(read_content(*chapter, chapter->graph.head(), log).body);
        total += words;
        chapters.push_back(
            {{"id", chapter->id}, {"title", chapter->title()}, {"path", chapter->path}, {"words", words}});
    }
    const ChapterPlan plan = chapter_plan(state, log);
    Json planned = Json::array();
    for (std::size_t index = 0; index < plan.planned.size(); ++index)
        planned.push_back({{"title", plan.planned[index].title}, {"artifact_id", plan.written[index]}});
    return {{"chapters", std::move(chapters)},
            {"words", total},
            {"outline_id", plan.outline.artifact_id},
            {"planned", std::move(planned)}};
}

}  // namespace stemma
