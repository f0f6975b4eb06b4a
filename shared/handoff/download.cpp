#include <fmt/format.h>

#include "handoff/package.hpp"
#include "text/path.hpp"

namespace stemma {
namespace {

constexpr std::size_t block_bytes = 512;

std::string tar_entry(std::string_view name, char type, std::string_view content, Timestamp time) {
    std::string entry(block_bytes, '\0');
    const auto put = [&](std::size_t offset, std::string_view field) { entry.replace(offset, field.size(), field); };
    put(0, name);
    put(100, "0000644");
    put(108, "0000000");
    put(116, "0000000");
    put(124, fmt::format("{:011o}", content.size()));
    put(136, fmt::format("{:011o}", time / 1000));
    put(148, "        ");  // The checksum counts its own place as spaces.
    put(156, {&type, 1});
    put(257, "ustar");
    put(263, "00");
    unsigned checksum = 0;
    for (const char c : entry) checksum += static_cast<unsigned char>(c);
    put(148, fmt::format("{:06o}{}", checksum, '\0'));
    return entry.append(content).append((block_bytes - content.size() % block_bytes) % block_bytes, '\0');
}

/// Gives the next entry a path of any length and script. The record starts with its own length.
std::string path_record(const std::string& path) {
    const std::string rest = " path=" + path + "\n";
    std::size_t length = rest.size();
    while (length != rest.size() + std::to_string(length).size()) ++length;
    return std::to_string(length) + rest;
}

}  // namespace

TextFile download_of(const Package& package) {
    if (calls_out(package.handoff.target.kind)) return {std::string(record_name), message_of(package)};
    std::string archive;
    std::vector<TextFile> files = files_of(package);
    for (const auto& [file, bytes] : package.pictures) files.push_back({package.path_of(picture_address(file)), bytes});
    for (const TextFile& file : files) {
        archive += tar_entry("PaxHeader", 'x', path_record(file.path), package.created_at);
        archive += tar_entry(last_part(file.path), '0', file.text, package.created_at);
    }
    archive.append(2 * block_bytes, '\0');
    return {fmt::format("{}.tar", last_part(package.handoff.feature.path)), std::move(archive)};
}

}  // namespace stemma
