#include "git/output.hpp"

#include <algorithm>
#include <utility>

#include "text/number.hpp"
#include "text/plain.hpp"

namespace stemma {

std::string_view take_field(std::string_view& text, char end) { return take_until(text, {&end, 1}); }

std::vector<ListedPath> read_file_list(std::string_view output) {
    std::vector<ListedPath> paths;
    while (!output.empty()) {
        std::string_view entry = take_field(output);
        const std::string_view tag = take_field(entry, ' ');
        const bool is_submodule = tag != "?" && take_field(entry, '\t').starts_with("160000");
        const bool is_folder = entry.ends_with('/');
        if (is_folder) entry.remove_suffix(1);
        if (entry.empty() || entry == "." || (!paths.empty() && paths.back().path == entry)) continue;
        paths.push_back({entry, is_submodule || is_folder, tag == "S"});
    }
    return paths;
}

std::vector<std::string> read_object_batch(std::string_view output) {
    std::vector<std::string> objects;
    while (!output.empty()) {
        const std::string_view header = take_field(output, '\n');
        if (header.contains(' ')) continue;
        output.remove_prefix(objects.emplace_back(output.substr(0, number_at_start<std::size_t>(header))).size());
        take_field(output, '\n');
    }
    return objects;
}

std::vector<std::string> read_tree_names(std::string_view tree, std::size_t id_bytes) {
    std::vector<std::string> names;
    while (!tree.empty()) {
        take_field(tree, ' ');
        names.emplace_back(take_field(tree));
        tree.remove_prefix(std::min(tree.size(), id_bytes));
    }
    return names;
}

std::vector<FileChange> read_changes(std::string_view output) {
    std::vector<FileChange> changes;
    while (!output.empty()) {
        std::string_view header = take_field(output);
        if (header.starts_with('\n')) header.remove_prefix(1);
        if (!header.starts_with(':')) continue;
        for (int modes = 0; modes < 2; ++modes) take_field(header, ' ');
        FileChange& change = changes.emplace_back();
        change.old_id = take_field(header, ' ');
        change.id = take_field(header, ' ');
        if (!header.empty()) change.status = header.front();
        change.old_path = take_field(output);
        change.path = change.status == 'R' || change.status == 'C' ? take_field(output) : change.old_path;
    }
    return changes;
}

std::vector<BlamedLine> read_blame(std::string_view output) {
    std::vector<BlamedLine> lines;
    for (BlamedLine line; !output.empty();) {
        std::string_view value = take_field(output, '\n');
        if (value.starts_with('\t')) {
            line.text = value.substr(1);
            lines.push_back(std::exchange(line, {}));
            continue;
        }
        const std::string_view key = take_field(value, ' ');
        if (line.commit.empty()) line.commit = key;
        if (key == "author") line.author = value;
        if (key == "summary") line.summary = value;
        if (key == "author-time") line.seconds = number_at_start<unsigned>(value);
        if (key == "author-tz" && !value.empty()) {
            const long long zone = number_at_start<unsigned short>(value.substr(1));
            line.seconds += (value.front() == '-' ? -60 : 60) * (zone / 100 * 60 + zone % 100);
        }
    }
    return lines;
}

}  // namespace stemma
