#include "import/foreign_chain.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "text/plain.hpp"

namespace stemma {
namespace {

std::string in_code(std::string_view foreign_text) { return fmt::format("`{}`", excerpt(foreign_text, 80)); }

/// Visits each version after all its parents, which never happens to one in or after a cycle.
class ChainFinder {
public:
    ChainFinder(std::span<const ForeignVersion> versions, std::size_t idea_index)
        : versions_(versions), nodes_(versions.size()) {
        link();
        for (std::size_t i = 0; i < nodes_.size(); ++i) check_path(i, idea_index);
        measure();
        report_cycles();
    }

    Result<ValidChain> longest() && {
        const auto rank = [&](std::size_t i) { return std::tuple(nodes_[i].length, versions_[i].at, i); };
        std::size_t head = 0;
        for (std::size_t i = 0; i < nodes_.size(); ++i) head = std::ranges::max(head, i, {}, rank);
        if (nodes_.empty() || nodes_[head].length == 0) {
            const std::string cause = chain_.warnings.empty() ? "" : " " + chain_.warnings.front().message;
            return refuse(ErrorCode::no_valid_version, "This history has no valid version." + cause);
        }
        chain_.versions = {head};
        while (!nodes_[chain_.versions.back()].parents.empty())
            chain_.versions.push_back(std::ranges::max(nodes_[chain_.versions.back()].parents, {}, rank));
        std::ranges::reverse(chain_.versions);
        return std::move(chain_);
    }

private:
    struct Node {
        std::vector<std::size_t> parents;
        std::vector<std::size_t> children;
        std::size_t unvisited_parents = 0;
        std::size_t length = 0;  ///< Of the longest chain that ends here; 0 for an invalid version.
        bool broken = false;
    };

    void warn(std::size_t i, ErrorCode code, std::string_view problem) {
        nodes_[i].broken = true;
        chain_.warnings.push_back({code, fmt::format("Version {} {}.", in_code(versions_[i].id), problem)});
    }

    void link() {
        std::unordered_map<std::string_view, std::size_t> indices;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (!indices.emplace(versions_[i].id, i).second) warn(i, ErrorCode::duplicate_version, "is listed twice");
        }
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            for (const VersionId& parent : versions_[i].parents) {
                const auto found = indices.find(parent);
                if (found == indices.end()) {
                    warn(i, ErrorCode::missing_version,
                         fmt::format("comes from {}, which is missing", in_code(parent)));
                    continue;
                }
                nodes_[i].parents.push_back(found->second);
                nodes_[found->second].children.push_back(i);
            }
            nodes_[i].unvisited_parents = nodes_[i].parents.size();
        }
    }

    void check_path(std::size_t i, std::size_t idea_index) {
        const std::string& path = versions_[i].path;
        if (path.empty() || parse_path(path) == idea_index) return;
        warn(i, ErrorCode::bad_path,
             fmt::format("has the path {}, which does not lead to [{}]", in_code(path), idea_index));
    }

    void measure() {
        std::vector<std::size_t> ready;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (nodes_[i].parents.empty()) ready.push_back(i);
        }
        while (!ready.empty()) {
            Node& node = nodes_[ready.back()];
            ready.pop_back();
            node.length = node.broken ? 0 : node.length + 1;
            for (const std::size_t i : node.children) {
                Node& child = nodes_[i];
                child.broken |= node.broken;
                child.length = std::max(child.length, node.length);
                if (--child.unvisited_parents == 0) ready.push_back(i);
            }
        }
    }

    /// A version that was never visited has a parent that was not either, so a walk up from it ends in a cycle.
    void report_cycles() {
        const auto unvisited = [&](std::size_t i) { return nodes_[i].unvisited_parents > 0; };
        std::vector<std::optional<std::size_t>> walked_from(nodes_.size());
        for (std::size_t start = 0; start < nodes_.size(); ++start) {
            if (!unvisited(start) || walked_from[start]) continue;
            std::size_t i = start;
            for (; !walked_from[i]; i = *std::ranges::find_if(nodes_[i].parents, unvisited)) {
                walked_from[i] = start;
                nodes_[i].length = 0;
            }
            if (walked_from[i] == start) warn(i, ErrorCode::cycle, "is its own ancestor");
        }
    }

    std::span<const ForeignVersion> versions_;
    std::vector<Node> nodes_;
    ValidChain chain_;
};

}  // namespace

Result<std::size_t> parse_path(std::string_view path) {
    const std::string lower = ascii_lower(trim(path));
    std::string_view rest = lower;
    skip_prefix(rest, {"$.ideas", "ideas", "$"});
    if (skip_prefix(rest, {"["})) {
        std::size_t index = 0;
        const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), index);
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
        if (error == std::errc{} && (rest == "]" || rest == "].title" || rest == "].body")) return index;
    }
    return refuse(ErrorCode::bad_path,
                  fmt::format("{} is not a path. Write one like [0], [0].title or $.ideas[0].body.", in_code(path)));
}

Result<ValidChain> validate_chain(std::span<const ForeignVersion> versions, std::string_view path) {
    return parse_path(path).and_then([&](std::size_t index) { return ChainFinder(versions, index).longest(); });
}

}  // namespace stemma
