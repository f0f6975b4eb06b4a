#include "cli/check.hpp"

#include <algorithm>
#include <iostream>

#include "disk/data_folder.hpp"
#include "encoding/utf8.hpp"
#include "git/repository.hpp"
#include "protocol/project_settings.hpp"
#include "references/code_index.hpp"
#include "references/report.hpp"
#include "references/status.hpp"
#include "system/or_throw.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

/// Gathers the documents that the flags name.
class DocumentsToCheck {
public:
    DocumentsToCheck(const fs::path& root, std::span<const fs::path> off_limits)
        : root_(root), visible_(root, off_limits) {}

    /// As the shell would find it, unless only the project has it.
    void add_named(const fs::path& given) {
        const fs::path here = fs::weakly_canonical(fs::absolute(given));
        const bool is_here =
            fs::exists(here) && (is_within(here.native(), root_.native()) || !fs::exists(root_ / given));
        const fs::path file = is_here ? here : fs::weakly_canonical(root_ / given);
        if (!fs::exists(file)) throw std::runtime_error(printable(given.native()) + " does not exist.");
        const bool is_inside = is_within(file.native(), root_.native());
        if (fs::is_directory(file)) return add_folder(or_throw(confine(root_, file.native())).real);
        if (!add(is_inside ? file.lexically_relative(root_) : file, file))
            throw std::runtime_error(printable(given.native()) + " is no text file, or is larger than 16 MiB.");
    }

    void add_folder(const std::string& folder) {
        for (const std::string& path : or_throw(visible_.candidates(folder))) {
            const auto file = is_markdown(path) ? visible_.check_candidate(path) : std::nullopt;
            if (file && !add(path, root_ / file->real))
                std::cerr << "stemma: skipped " << printable(path) << ": it is no text, or too large.\n";
        }
    }

    [[nodiscard]] std::vector<DocumentToCheck> finish() && {
        std::vector<DocumentToCheck> documents;
        documents.reserve(texts_.size());
        for (auto& [path, text] : texts_) documents.push_back({path, std::move(text)});
        return documents;
    }

private:
    bool add(const std::string& path, const fs::path& file) {
        const auto text = references::read_source(file);
        if (text) texts_.emplace(path, repair_utf8(*text));
        return text.has_value();
    }

    const fs::path& root_;
    VisibleFiles visible_;
    std::map<std::string, std::string> texts_;
};

std::vector<DocumentToCheck> documents_for(const CheckFlags& flags, const fs::path& root,
                                           std::span<const fs::path> off_limits) {
    DocumentsToCheck documents(root, off_limits);
    for (const fs::path& file : flags.files) documents.add_named(file);
    for (const std::string& folder : ProjectSettings().document_folders) {
        if (flags.files.empty() && fs::is_directory(root / folder)) documents.add_folder(folder);
    }
    return std::move(documents).finish();
}

int check_and_report(const CheckFlags& flags, const std::string& version) {
    const auto format = from_name<ReportFormat>(flags.format);
    if (!format) throw std::runtime_error("--format must be one of: " + list_names<ReportFormat>() + '.');
    if (!fs::is_directory(flags.root))
        throw std::runtime_error("--root " + printable(flags.root.native()) + " is no folder.");
    const fs::path root = fs::canonical(flags.root);
    const std::vector off_limits{fs::weakly_canonical(DataFolder::usual_path())};
    const auto documents = documents_for(flags, root, off_limits);
    if (documents.empty())
        std::cerr << "stemma: there is no markdown to check. Name its files or folders, as in `stemma check README.md "
                     "specs`.\n";
    auto checked = ReferenceResolver(root, off_limits).check(documents, {.since = flags.since});
    if (!checked && checked.error() == Error{ErrorCode::not_fetched})
        checked.error().message += " Clone the project again without `--filter`.";
    const CheckReport report = or_throw(std::move(checked));

    const auto cut_off = std::ranges::find_if(
        report.documents, [](const CheckedDocument& each) { return each.lacks_history && !each.is_history; });
    if (cut_off != report.documents.end()) {
        throw std::runtime_error(
            "This clone is shallow, and its history does not reach back to where " + printable(cut_off->path) +
            " was written. Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.");
    }
    for (const auto& [path, why] : report.skipped)
        std::cerr << "stemma: skipped " << printable(path) << ": " << why << ".\n";
    const std::string prefix = or_throw(find_repository(root)).value_or(Repository{}).prefix;
    if (!(std::cout << write_report(report, documents, {*format, flags.strict, prefix, version}) << std::flush))
        throw std::runtime_error("The report could not be written.");
    return std::ranges::any_of(report.documents,
                               [&](const CheckedDocument& document) {
                                   return std::ranges::any_of(document.references, [&](const auto& each) {
                                       return is_wrong(each, flags.strict);
                                   });
                               })
               ? 1
               : 0;
}

}  // namespace

int run_check(const CheckFlags& flags, const std::string& version) {
    try {
        return check_and_report(flags, version);
    } catch (const std::exception& failure) {
        std::cerr << "stemma: " << failure.what() << '\n';
        return 2;
    }
}

}  // namespace stemma
