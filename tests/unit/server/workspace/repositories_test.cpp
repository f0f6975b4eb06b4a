#include <fmt/format.h>
#include <gmock/gmock.h>

#include "git/program.hpp"
#include "git/repository.hpp"
#include "server/workspace/project.hpp"
#include "text/plain.hpp"
#include "workspace/features.hpp"
#include "workspace/project_check.hpp"
#include "workspace/project_files.hpp"

namespace stemma {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class RepositoryTest : public ProjectTest {
protected:
    void commit(const std::string& message, const std::string& where = ".") const {
        git("-C " + where + " add -A");
        git("-C " + where + " commit -q -m " + message);
    }

    /// Two commits on main, and a feature on another branch only.
    void fill() const {
        put(".gitignore", "*.log\n");
        put("app/main.py", "one\n");
        put("other/far.py");
        commit("first");
        git("checkout -q -b side");
        put("app/docs/features/007-boats/brainstorm.md");
        commit("boats");
        git("checkout -q main");
        put("app/main.py", "one\ntwo\n");
        commit("second");
    }

    /// Of a checkout of `fill`, whose subfolder is served.
    void expect_read_like_any(const std::string& top, const std::string& branch = "main") const {
        put(top + "/app/debug.log");
        put(top + "/app/new.py");
        const auto folder = std::filesystem::canonical(root / top / "app");
        const ProjectFiles project(folder);
        EXPECT_EQ(project.list(""), "main.py\nnew.py\n");
        EXPECT_EQ(project.search("two"), "main.py:2: two\n");
        EXPECT_EQ(error_code_of(project.read("debug.log")), "file_hidden");
        EXPECT_EQ(current_branch(folder), branch);
        EXPECT_EQ(plan_feature(folder, "Tides", {}).id, "008");
        EXPECT_TRUE(is_tracked(folder, "main.py") && is_tracked(folder, "docs/features/007-boats/brainstorm.md"));
        EXPECT_FALSE(is_tracked(folder, "new.py"));
        EXPECT_THAT(said(project.history({.path = "main.py"})), HasSubstr("test: second"));
        EXPECT_THAT(said(project.history({HistoryView::commit})),
                    AllOf(HasSubstr(" main.py\n"), Not(HasSubstr("far"))));
        EXPECT_THAT(said(check_project(folder, {"docs"})), HasSubstr("lists 2 files"));
        git("-C " + top + " checkout -q -b next");
        EXPECT_EQ(current_branch(folder), "next");
        const std::string before = current_checkout(folder).commit;
        commit("third", top);
        EXPECT_NE(current_checkout(folder).commit, before);
    }

    void clone(const std::string& flags) const {
        git("init -q -b main");
        git("config uploadpack.allowFilter true");
        fill();
        git("clone -q " + flags + " file://" + root.string() + " ../copy");
    }

    /// Every way of reading, with all that it said.
    static std::string read_everything(const std::filesystem::path& folder, const std::string& file) {
        const ProjectFiles project(folder);
        std::string all = said(project.list("")) + said(project.read(file)) + said(project.search(".")) +
                          project.map("", "one") + said(check_project(folder, {"docs"})) + current_branch(folder);
        all += is_tracked(folder, file + "x") ? "" : plan_feature(folder, "a", {}).path;
        for (const HistoryView view : {HistoryView::log, HistoryView::commit, HistoryView::blame}) {
            for (const char* at : {"HEAD", "HEAD~1"}) all += said(project.history({view, file, at}));
        }
        return all + said(project.history({HistoryView::commit}));
    }

    static std::string said(const Result<std::string>& result) { return result ? *result : result.error().message; }

    /// A program that leaves the file `ran` beside the project.
    [[nodiscard]] std::string telltale() const {
        put("../telltale", "#!/bin/sh\necho \"$@\" >> '" + (root.parent_path() / "ran").string() + "'\nexit 1\n");
        std::filesystem::permissions(root / "../telltale", std::filesystem::perms::owner_all);
        return root.parent_path() / "telltale";
    }

    const ProjectFiles files{root};
};

TEST_F(RepositoryTest, SeesWhatGitLists) {
    git("init -q");
    put(".gitignore", "lib/\n*.gen\n");
    put("web/.gitignore", "!keep.gen\n");
    put(".git/info/exclude", "mine.txt\n");
    for (const char* path : {"web/src/lib/api.ts", "web/src/lib/scratch.ts", "lib/out.js", "web/keep.gen", "web/a.gen",
                             "mine.txt", "gone.txt", ".env", "pages/[i].gen", "pages/i.gen", ":odd", "-f"})
        put(path);
    git("add -f web/src/lib/api.ts gone.txt .env pages/i.gen");
    std::filesystem::remove(root / "gone.txt");
    link("alias", "lib/out.js");
    EXPECT_EQ(files.list(""), "-f\n.gitignore\n:odd\npages/i.gen\nweb/.gitignore\nweb/keep.gen\nweb/src/lib/api.ts\n");
    EXPECT_EQ(files.search("text", "web/src/lib"), "web/src/lib/api.ts:1: text\n");
    EXPECT_EQ(files.search("text", "", "*.gen"), "pages/i.gen:1: text\nweb/keep.gen:1: text\n");
    EXPECT_EQ(error_code_of(files.search("text", "lib")), "file_hidden");
    EXPECT_THAT(files.suggest_paths("ts", PathKind::file, "", 9), testing::ElementsAre("web/src/lib/api.ts"));
    for (const char* path : {"web/src/lib/api.ts", "web/keep.gen", ":odd", "-f"})
        EXPECT_TRUE(files.attach(path, 99)) << path;
    for (const char* path :
         {"web/src/lib/scratch.ts", "lib", "web/a.gen", "mine.txt", ".env", "pages/[i].gen", "alias"})
        EXPECT_EQ(error_code_of(files.read(path)), "file_hidden") << path;
}

TEST_F(RepositoryTest, ASubmoduleHasItsOwnRules) {
    git("init -q ../part");
    put("../part/lib/core.c");
    put("../part/.gitignore", "*.o\n");
    commit("core", "../part");
    git("init -q");
    put(".gitignore", "lib/\nignored/\n");
    for (const char* name : {"part", "absent"})
        git("-c protocol.file.allow=always submodule add -q ../part deps/" + std::string(name));
    commit("parts");
    git("submodule deinit -q deps/absent");
    for (const char* folder : {"beside", "ignored"}) git("init -q " + std::string(folder));
    for (const char* path : {"deps/part/a.o", "deps/part/new.c", "beside/b.c", "ignored/c.c"}) put(path);

    EXPECT_EQ(files.list("", "*.{c,o}"), "beside/b.c\ndeps/part/new.c\ndeps/part/lib/core.c\n");
    EXPECT_EQ(files.list("deps/part/lib"), "deps/part/lib/core.c\n");
    EXPECT_EQ(error_code_of(files.read("deps/part/a.o")), "file_hidden");
    EXPECT_EQ(error_code_of(files.read("ignored/c.c")), "file_hidden");
    EXPECT_EQ(error_code_of(files.history({.path = "ignored/c.c"})), "file_hidden");
    EXPECT_THAT(said(files.history({HistoryView::blame, "deps/part/lib/core.c"})), HasSubstr("core\n1\ttext"));
}

TEST_F(RepositoryTest, AFileOfABrokenSubmoduleIsNotCalledMissing) {
    git("init -q");
    git("update-index --add --cacheinfo 160000," + std::string(40, '1') + ",part");
    put("part/.git", "gitdir: ../gone\n");
    put("part/a.c");

    const auto attached = files.attach("part/a.c", 100);
    ASSERT_EQ(error_code_of(attached), "no_repository");
    EXPECT_EQ(attached.error().status(), HttpStatus::unavailable);
    EXPECT_THAT(files.gather({"part/a.c"}).value().text, HasSubstr("not a git repository"));
}

TEST_F(RepositoryTest, Sha256) {
    git("init -q -b main --object-format=sha256");
    fill();
    expect_read_like_any(".");
}

TEST_F(RepositoryTest, Reftable) {
    if (!run_git("/", {"init", "-q", "-b", "main", "--ref-format=reftable", root}))
        GTEST_SKIP() << "Reftable needs git 2.45 or later.";
    fill();
    expect_read_like_any(".");
}

TEST_F(RepositoryTest, AWorktree) {
    git("init -q -b main");
    fill();
    git("worktree add -q -b work ../work");
    expect_read_like_any("../work", "work");
}

TEST_F(RepositoryTest, APartialClone) {
    clone("--filter=blob:none");
    expect_read_like_any("../copy");
}

TEST_F(RepositoryTest, AShallowClone) {
    clone("--depth=1 --no-single-branch");
    expect_read_like_any("../copy");
    EXPECT_THAT(said(ProjectFiles(root.parent_path() / "copy").history({})), HasSubstr("shallow clone"));
}

TEST_F(RepositoryTest, ASparseCheckout) {
    clone("--filter=blob:none --sparse");
    git("-C ../copy sparse-checkout set --sparse-index app");
    EXPECT_EQ(ProjectFiles(root.parent_path() / "copy").list(""), ".gitignore\napp/main.py\n");
    expect_read_like_any("../copy");
}

TEST_F(RepositoryTest, AFolderOfRepositoriesIsLeftAsItWas) {
    git("init -q one");
    put("one/.git/info/exclude", "b.c\n");
    for (const char* path : {"notes.md", "one/a.c", "one/b.c"}) put(path);
    EXPECT_EQ(files.list(""), "notes.md\none/a.c\n");
    EXPECT_EQ(error_code_of(files.history({})), "no_repository");
    EXPECT_THAT(names_in(""), testing::ElementsAre("notes.md", "one"));
    git("init -q -b fresh");
    EXPECT_EQ(current_branch(root), "fresh");
}

TEST_F(RepositoryTest, OneThatGitRefusesShowsNothing) {
    git("init -q");
    put("a.c");
    put(".git/config", "[core]\nrepositoryformatversion = 1\n[extensions]\nfromthefuture = yes\n");
    EXPECT_EQ(error_code_of(files.list("")), "git_failed");
    EXPECT_EQ(error_code_of(files.read("a.c")), "git_failed");
    EXPECT_TRUE(is_tracked(root, "a.c"));
    EXPECT_THAT(error_message_of(check_project(root, {"docs"})), HasSubstr("fromthefuture"));
}

TEST_F(RepositoryTest, ItsConfigurationStartsNoProgram) {
    const std::string program = telltale();
    git("init -q -b main");
    git("init -q part");
    put("part/a.c");
    commit("part", "part");
    put(".gitattributes", "* diff=own filter=own\n");
    put("part/.gitattributes", "* diff=own filter=own\n");
    git("config advice.addEmbeddedRepo false");
    fill();
    // A signature, for git to want checked.
    const std::string head = run_git(root, {"cat-file", "commit", "HEAD"}).value();
    put("../signed", head.substr(0, head.find("\n\n")) +
                         "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\nsecond\n");
    git("update-ref HEAD " + run_git(root, {"hash-object", "-w", "-t", "commit", "../signed"}).value());
    for (const std::string where : {".", "part"}) {
        for (const char* key : {"core.fsmonitor", "core.pager", "pager.log", "pager.blame", "diff.external",
                                "diff.own.command", "diff.own.textconv", "filter.own.clean", "filter.own.smudge",
                                "filter.own.process", "gpg.program", "core.alternateRefsCommand"})
            git(fmt::format("-C {} config {} {}", where, key, program));
        for (const char* setting : {"log.showSignature true", "format.pretty %G?", "diff.submodule diff",
                                    "submodule.recurse true", "blame.ignoreRevsFile missing", "color.ui always"})
            git(fmt::format("-C {} config {}", where, setting));
        for (const char* hook : {"post-index-change", "reference-transaction", "pre-auto-gc"})
            link(fmt::format("{}/.git/hooks/{}", where, hook), program);
    }
    put("app/main.py", "changed\n");
    EXPECT_THAT(read_everything(root, "app/main.py"), AllOf(HasSubstr("+two"), HasSubstr("second\n2\ttwo")));
    EXPECT_THAT(read_everything(root, "part/a.c"), HasSubstr("part\n1\ttext"));
    EXPECT_EQ(bytes_of("../ran"), "");
    git("ls-files nothing");
    EXPECT_NE(bytes_of("../ran"), "") << "Plain git does start it.";
}

TEST_F(RepositoryTest, APartialCloneFetchesNothing) {
    clone("--filter=blob:none");
    git("-C ../copy config remote.origin.uploadpack " + telltale());
    git("-C ../copy config protocol.file.allow always");
    EXPECT_THAT(read_everything(root.parent_path() / "copy", "app/main.py"),
                AllOf(HasSubstr("never fetches"), HasSubstr("test: first")));
    EXPECT_EQ(bytes_of("../ran"), "");
}

TEST_F(RepositoryTest, Utf16IsReadEverywhere) {
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char16_t unit : std::u16string(40'000, u'-') + u"\r\nCREATE TABLE 潮汐🌊;\r\n") {
        little += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
        big += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
    }
    for (const std::string& bytes : {little, big}) {
        put("schema.sql", bytes);
        EXPECT_EQ(files.read("schema.sql", 2), "2\tCREATE TABLE 潮汐🌊;\n");
        EXPECT_EQ(files.search("TABLE 潮"), "schema.sql:2: CREATE TABLE 潮汐🌊;\n");
        EXPECT_THAT(files.gather({"*.sql"})->text, HasSubstr("潮汐🌊;\n"));
        EXPECT_THAT(files.attach("schema.sql", 99'000)->text, HasSubstr("潮汐🌊"));
        EXPECT_THAT(files.map("", "潮汐"), HasSubstr("TABLE 潮汐"));
    }
}

TEST_F(RepositoryTest, ADocumentFolderMustLieInside) {
    put("../elsewhere/a.md");
    link("docs", "../elsewhere");
    EXPECT_THAT(error_message_of(check_project(root, {"docs"})), HasSubstr("docs is a link to outside"));
    EXPECT_THAT(said(check_project(root, {"notes"})), HasSubstr("in no repository"));
    link("notes/plans", "../../elsewhere");
    EXPECT_THAT(error_message_of(check_project(root, {"notes"})), HasSubstr("notes/plans is a link"));
}

TEST_F(RepositoryTest, ACommittedSecretStaysHidden) {
    git("init -q -b main");
    const std::string filler = "first line\nsecond line\nthird line\nfourth line\n";
    put(".env", "KEY=hush-one\n");
    put("early.txt", "a\nb\nc\nd\ne\nhush2\n");
    put("tls/a.key", filler + "hush3\n");
    put("local.ini", "hush4\n");
    put("swap", "a file\n");
    put("main.c", "int a;\n");
    git("add .");
    commit("start");
    git("mv early.txt middle.txt");
    git("mv tls/a.key plain.txt");
    put("copy.txt", "Quite another file, but for\nKEY=hush-one\nwhich was pasted in.\n");
    commit("move");
    git("mv middle.txt prod.env");
    git("rm -q local.ini .env swap copy.txt");
    put("swap/.env", "hush5\n");
    put("plain.txt", filler);
    put(".gitignore", "local.ini\n");
    put("main.c", "int b;\n");
    commit("clean");
    put("main.c", "hush6\n");
    git("stash -q");

    std::string all;
    for (const char* path : {"", ".env", "early.txt", "middle.txt", "prod.env", "tls", "plain.txt", "local.ini", "swap",
                             "copy.txt", "main.c", "*", ":(top).env"}) {
        for (const char* at : {"HEAD", "HEAD~1", "HEAD~2", "stash", "HEAD~2:.env"}) {
            for (const HistoryView view : {HistoryView::commit, HistoryView::blame})
                all += said(files.history({view, path, at}));
        }
    }
    EXPECT_THAT(all, AllOf(Not(HasSubstr("hush")), HasSubstr("-int a;\n+int b;"), HasSubstr("+which was pasted in.")));
    EXPECT_THAT(said(files.history({HistoryView::commit})), AllOf(Not(HasSubstr(".env")), HasSubstr("left out: 4")));
    for (const char* path : {".env", "local.ini"})
        EXPECT_EQ(error_code_of(files.history({.path = path})), "file_hidden");
    EXPECT_EQ(error_code_of(files.history({.commit = "--output=x"})), "commit_not_found");
}

TEST_F(RepositoryTest, AKeyThatMovedToAnIgnoredFileStaysHidden) {
    git("init -q");
    put("run.sh", "export KEY=hush-one\ncurl -u hush-number-two\ncurl -u hush-three\nbuild production\n");
    commit("Use-hush-one");
    put("run.sh", "start\n");
    put(".gitignore", ".env\nprivate/\n");
    put(".env", "export KEY=hush-one\nMODE=production\n");
    commit("move");
    EXPECT_THAT(said(files.history({HistoryView::commit})), AllOf(Not(HasSubstr("hush-one")), HasSubstr("hush-three")));

    put("deep/er/.env", "OTHER=\"hush-number-two\" # Mine.\n");
    put("private/secrets.json", R"({"a": "b", "c": "hush-three"})");
    EXPECT_THAT(said(files.history({HistoryView::commit})),
                AllOf(Not(HasSubstr("hush")), HasSubstr("-build production")));
    for (const HistoryView view : {HistoryView::log, HistoryView::commit, HistoryView::blame}) {
        EXPECT_THAT(said(files.history({view, "run.sh", "HEAD~1"})),
                    AllOf(Not(HasSubstr("hush")), HasSubstr("[a line of a secret file]")));
    }
}

TEST_F(RepositoryTest, ASecretValueIsHiddenInsideALineAndAManifestsShapeIsNot) {
    git("init -q");
    const std::string shape = "apiVersion: v1\nmetadata:\n  name: web-front\n";
    put(".env", "DB_PASSWORD=hushhush\n");
    put("secret.yaml", shape + "stringData:\n  word: hush-two\n");
    put("compose.yml", shape + "  - DB_PASSWORD=hushhush\n  - WORD=hush-two\n");
    commit("start");
    git("rm -q .env secret.yaml");
    put("compose.yml", shape);
    commit("clean");
    EXPECT_THAT(said(files.history({HistoryView::commit})), AllOf(Not(HasSubstr("hush")), HasSubstr("-[a line of")));
    EXPECT_THAT(said(files.history({HistoryView::blame, "compose.yml"})),
                HasSubstr("1\tapiVersion: v1\n2\tmetadata:\n3\t  name: web-front\n"));
}

TEST_F(RepositoryTest, AnIgnoredFileStaysHiddenWhenItsFolderIsRenamed) {
    git("init -q");
    put("app/local.py", "hush\n");
    put("app/main.py", "print(1)\n");
    commit("start");
    git("rm -q --cached app/local.py");
    put("app/.gitignore", "local.py\n");
    commit("untrack");
    git("mv app server");
    commit("rename");
    git("mv server back");
    commit("again");
    EXPECT_THAT(said(files.history({HistoryView::commit, "", "HEAD~2"})),
                AllOf(Not(HasSubstr("hush")), HasSubstr("+local.py")));
    EXPECT_THAT(said(files.history({HistoryView::commit, "", "HEAD~3"})),
                AllOf(Not(HasSubstr("hush")), HasSubstr("+print(1)")));
}

TEST_F(RepositoryTest, AnIgnoredFormerNameHidesChangesButAnEmptySecretFileDoesNot) {
    git("init -q");
    put("lib/index.js", "let a;\n");
    put(".env", "");
    commit("start");
    git("mv lib src");
    git("mv .env __init__.py");
    put(".gitignore", "lib/\n");
    commit("move");
    put("src/index.js", "let b;\n");
    put("__init__.py", "VERSION = 1\n");
    commit("change");
    EXPECT_THAT(said(files.history({HistoryView::commit})),
                AllOf(Not(HasSubstr("+let b;")), HasSubstr("+VERSION = 1")));
    EXPECT_EQ(said(files.history({HistoryView::blame, "__init__.py", "HEAD~1"})), "[__init__.py is empty.]\n");
    EXPECT_EQ(said(files.history({HistoryView::blame, "__init__.py", "", 5})), "[__init__.py has no line 5.]\n");
}

TEST_F(RepositoryTest, APartialCloneMayLackAVersionOfASecretFile) {
    git("init -q -b main");
    git("config uploadpack.allowFilter true");
    put(".npmrc", "token=hush-one\n");
    commit("one");
    put(".npmrc", "token=hush-two\n");
    commit("two");
    put("a.js", "let a;\nuse('hush-two');\n");
    commit("three");
    git(fmt::format("clone -q --filter=blob:none file://{} ../copy", root.native()));
    const auto copy = root.parent_path() / "copy";
    std::filesystem::remove(copy / ".npmrc");
    for (const HistoryView view : {HistoryView::commit, HistoryView::blame})
        EXPECT_THAT(said(ProjectFiles(copy).history({view, "a.js"})),
                    AllOf(HasSubstr("let a;"), Not(HasSubstr("hush"))));
}

TEST_F(RepositoryTest, HistoryComesInPages) {
    git("init -q");
    std::string text;
    for (int i = 1; i <= 3000; ++i) text += fmt::format("line {} 潮声\n", i);
    put("old.txt", text);
    commit("start");
    git("mv old.txt long.txt");
    for (int i = 0; i < 41; ++i) {
        put("long.txt", text + std::to_string(i));
        git("commit -q -a -m more");
    }
    EXPECT_THAT(said(files.history({.path = "long.txt"})), AllOf(HasSubstr("page=2"), Not(HasSubstr("start"))));
    EXPECT_THAT(said(files.history({.path = "long.txt", .page = 2})), testing::EndsWith("test: start\n"));
    EXPECT_THAT(said(files.history({HistoryView::blame, "long.txt"})), testing::EndsWith("first_line=201.]\n"));
    EXPECT_THAT(said(files.history({HistoryView::blame, "long.txt", "", 3000})),
                AllOf(HasSubstr("start\n3000\tline 3000"), testing::EndsWith("more\n3001\t40\n")));
    std::string pages;
    for (std::size_t page = 1; page <= 3; ++page) {
        const std::string one = files.history({.view = HistoryView::commit, .commit = "HEAD~41", .page = page}).value();
        EXPECT_LE(one.size(), ProjectFiles::max_page_bytes);
        pages += one;
    }
    EXPECT_EQ(std::ranges::count_if(split_lines(pages), [](auto line) { return line.starts_with("+line"); }), 3000);
}

TEST_F(RepositoryTest, TheMapIsSmallAndFindsTheSubject) {
    put("README.md", "# Harbour\n\nBoats and tides.\n");
    put(".gitignore", "made/\n");
    for (int i = 0; i < 300; ++i) put(fmt::format("src/part_{}/file_{}.py", i % 30, i), "def work():\n    return 1\n");
    put("src/sea/levels.py",
        std::string(40, '\n') + "class TideTable:\n    # 计算潮汐高度\n    def predict(self): ...\n");
    for (const char* path : {"made/tide.py", "tide.env", ".ssh/tide"}) put(path, "tide hush 潮汐\n");
    link("tides.txt", "tide.env");
    for (const char* message : {"I want predictions for the tides", "我想改进潮汐的算法"}) {
        const std::string map = files.map("", message);
        EXPECT_LE(map.size(), ProjectFiles::max_map_bytes);
        EXPECT_THAT(
            map, AllOf(HasSubstr("src/sea/levels.py defines "), HasSubstr("# 计算潮汐高度\n"), HasSubstr("README.md"),
                       Not(testing::ContainsRegex("hush|made/|\\.env|\\.ssh|tides.txt"))));
    }
    EXPECT_THAT(files.map("", "你好"), HasSubstr("Boats and tides."));
    EXPECT_THAT(files.map("src/part_1", "tides"), AllOf(HasSubstr("file_31.py"), Not(HasSubstr("levels"))));
}

}  // namespace
}  // namespace stemma
