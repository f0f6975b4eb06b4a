#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "code/definition_cache.hpp"
#include "references/reference.hpp"

namespace stemma {

struct DocumentToCheck {
    std::string path;  ///< From the project's root. It needs no file. Empty for a text that has no name.
    std::string text;
    std::optional<ReferenceBase> base;  ///< A verdict's or a handoff's. Without one, git's history gives the base.
};

struct CheckOptions {
    std::string since;  ///< A revision that is the base of every document without a stored one.
    std::vector<std::string>
        documents;  ///< A session's own. They exist, even if git ignores them or they have no file.
    std::stop_token stop;
};

struct CheckedDocument {
    std::string path;
    std::string base;  ///< A commit. Empty if the base is the working tree.
    std::vector<ResolvedReference> references;
    bool is_history = false;
    bool lacks_history = false;  ///< The clone is shallow, so what is `absent` may be `gone`, and `found` `changed`.
};

struct CheckReport {
    std::string
        commit;  ///< The one that is checked out, if any. With a document's references, it makes a `ReferenceBase`.
    std::vector<CheckedDocument> documents;
    std::map<std::string, std::string> skipped;  ///< Why, by path, a file was not read or not parsed.
};

/// A line that uses a name, or a definition with its first line.
struct CodePlace {
    std::string asked;  ///< The name that it was found for.
    std::string name;
    ReferenceTarget target;
    std::string line_text;
};

/// Resolves references against one project, with no model. It sees exactly the files that a model may read.
/// Thread-safe. Keep one for a project: it remembers what it has parsed, within a bound.
///
/// Each call reads every file once, however much it is asked, so ask for many documents or names together.
class ReferenceResolver {
public:
    /// `root` and `off_limits` are canonical.
    explicit ReferenceResolver(std::filesystem::path root, std::vector<std::filesystem::path> off_limits = {})
        : root_(std::move(root)), off_limits_(std::move(off_limits)) {}

    /// The report has the documents in the same order.
    [[nodiscard]] Result<CheckReport> check(std::span<const DocumentToCheck> documents,
                                            const CheckOptions& options = {}) const;

    /// The target's lines, or its whole file, as valid UTF-8: now or, for a reference's `was`, at the commit `was_at`.
    [[nodiscard]] Result<std::string> source_of(const ReferenceTarget& target, const std::string& commit = {},
                                                const CheckOptions& options = {}) const;

    /// For each name, at most `most` lines of code that use it, apart from its definitions. Those in tests come last.
    [[nodiscard]] Result<std::vector<CodePlace>> uses_of(std::span<const std::string> names, std::size_t most,
                                                         const CheckOptions& options = {}) const;

    /// For each name, at most `most` definitions of other names that are like it, the nearest first.
    [[nodiscard]] Result<std::vector<CodePlace>> definitions_near(std::span<const std::string> names, std::size_t most,
                                                                  const CheckOptions& options = {}) const;

private:
    std::filesystem::path root_;
    std::vector<std::filesystem::path> off_limits_;
    mutable code::DefinitionCache cache_;
};

}  // namespace stemma
