#include "references/finder.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/fields.hpp"
#include "references/signature.hpp"
#include "references/status.hpp"
#include "references/words.hpp"
#include "support/dice.hpp"

namespace stemma {
namespace {

/// Each as `owner.name@path:first-last`, with `?` after a tentative one.
std::string claims_in(std::string_view markdown) {
    std::string all;
    for (const Reference& each : find_references(markdown).references) {
        all += all.empty() ? "" : " ";
        all += (each.owner.empty() ? "" : each.owner + '.') + each.name + (each.path.empty() ? "" : '@' + each.path);
        if (each.kind == ReferenceKind::lines) all += fmt::format(":{}-{}", each.first_line, each.last_line);
        if (each.is_tentative) all += '?';
    }
    return all;
}

const std::vector<std::pair<std::string, std::string>> written_forms{
    {"`src/a.py`, src/b.py. And pkg/__init__.py", "@src/a.py @src/b.py @pkg/__init__.py"},
    {"修改src/a.py里的`book()`。", "@src/a.py book@src/a.py"},
    {"`a.py:3-9` `a.py#L4` `b.py` (lines 5 to 6)", "@a.py:3-9 @a.py:4-4 @b.py:5-6"},
    {"`a.py` 第 3-5 行，`b.py` 第 2 章", "@a.py:3-5 @b.py"},
    {"See lines 2-4 of `a.py`", "@a.py:2-4"},
    {"[it](../my%20a.py#L2) [top](#top) [`Far`](https://x.org/a.py)", "@../my a.py:2-2"},
    {"`a.b.Client.send(text)` `Vec<T>::push` `self.berth_count`", "Client.send Vec.push berth_count"},
    {"`book()` is defined in `a.py`; `b.py::hold`", "book@a.py @a.py hold@b.py"},
    {"[`book`](a.py#L2)", "book@a.py? @a.py:2-2"},
    {"`book()` and `a.py`", "book @a.py"},
    {"`pub/sub` `draft` Node.js `path/to/a.py`", "@pub/sub? draft? @Node.js? @path/to/a.py?"},
    {"`npm test` `src/**/*.py` `true` and/or https://x.org/a/b.py `<name>/a.py`", ""},
    {"```\nsrc/a.py `book()`\n```", ""},
};

TEST(References, AreFoundAsPeopleWriteThem) {
    for (const auto& [markdown, claims] : written_forms) EXPECT_EQ(claims_in(markdown), claims) << markdown;
}

TEST(References, KeepTheirPlacesInAnyDocumentHoweverItIsSaved) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Dice dice(seed);
        std::string clean = dice.word({"", "---\ntitle: `a.py`\n---\n"});
        for (int part = 0; part < 8; ++part)
            clean += dice.one_of(written_forms).first +
                     dice.word({"\n", "\n\n", "\n- ", "\n> ", "\n# ", " `", " **", " | "});
        std::string windows = "\xEF\xBB\xBF";
        for (const char byte : clean) windows += byte == '\n' ? "\r\n" : std::string(1, byte);
        ASSERT_EQ(claims_in(windows), claims_in(clean)) << clean;
        std::size_t end = 0;
        for (const Reference& each : find_references(windows).references) {
            ASSERT_EQ(each.place.of(windows), each.text);
            ASSERT_LE(std::exchange(end, each.place.end), each.place.begin);
            ASSERT_EQ(each.line, std::ranges::count(windows.substr(0, each.place.begin), '\n') + 1);
        }
    }
}

TEST(References, OnlyAWrongNumberOrderOrNameCountsAgainstASignature) {
    const auto fits = [](std::string_view written, std::string_view real) {
        return fits_parameters(split_arguments(written), split_arguments(real));
    };
    const std::string_view real = "self, song_id: Map<int, str>, config: Config, strict=False";
    for (const char* written : {"", "id, cfg", "song_id, ...", "3, \"a, b\"", "strict=True"})
        EXPECT_TRUE(fits(written, real)) << written;
    for (const char* written : {"id", "config, song_id", "id, harbour", "a, b, c, d"})
        EXPECT_FALSE(fits(written, real)) << written;
}

TEST(References, ANearNameIsATypoOrOnePartAway) {
    const auto nearest = [](std::string_view wanted) {
        NearestName near(wanted);
        for (const char* name : {"hold_night", "session", "ExecutionMode", "refund"}) near.consider(name);
        return near.best();
    };
    EXPECT_EQ(nearest("lock_night"), "hold_night");
    EXPECT_EQ(nearest("holdNight"), "hold_night");
    EXPECT_EQ(nearest("refunds"), "refund");
    EXPECT_EQ(nearest("GetSession"), "");
    EXPECT_EQ(nearest("ExecutionBridge"), "");
}

TEST(References, AStoredOneKeepsItsClaimAndCanBeMended) {
    ResolvedReference wrong{find_references("`Client.sned(text)` in `a.py`").references.at(0)};
    wrong.suggestion = "send";
    const auto stored = read_fields<ResolvedReference>(write_fields(wrong));
    ASSERT_TRUE(stored);
    EXPECT_EQ(claim_key(*stored), claim_key(wrong));
    EXPECT_EQ(mended_text(*stored), "Client.send(text)");
}

}  // namespace
}  // namespace stemma
