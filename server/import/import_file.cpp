#include "import/import_file.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

#include "disk/atomic_files.hpp"
#include "disk/paths.hpp"
#include "encoding/utf8.hpp"
#include "import/docx.hpp"
#include "import/left_out.hpp"
#include "import/prose.hpp"
#include "import/text_reader.hpp"
#include "import/zip_archive.hpp"
#include "system/clock.hpp"
#include "text/plain.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;
using Members = std::vector<ZipArchive::Member>;

std::string base_name(const ZipArchive::Member& member) {
    return ascii_lower(member.name.substr(member.name.find_last_of("/\\") + 1));
}

/// A chat service's conversations, without the account and the uploads beside them; or else all JSON and markdown.
Members worth_reading(Members members) {
    std::erase_if(members, [](const ZipArchive::Member& member) {
        const std::string name = base_name(member);
        return name.starts_with('.') || (!name.ends_with(".json") && !is_markdown(name));
    });
    const auto holds_conversations = [](const ZipArchive::Member& member) {
        return base_name(member).starts_with("conversations") && base_name(member).ends_with(".json");
    };
    if (std::ranges::any_of(members, holds_conversations)) std::erase_if(members, std::not_fn(holds_conversations));
    std::ranges::sort(members, {}, &ZipArchive::Member::name);
    return members;
}

/// Folders, and what a Mac adds to a zip, are nothing that a person would miss.
LeftOut unread_members(const Members& all, const Members& read) {
    LeftOut left_out;
    for (const ZipArchive::Member& member : all) {
        const std::string name = base_name(member);
        if (name.empty() || name.starts_with('.') ||
            std::ranges::binary_search(read, member.name, {}, &ZipArchive::Member::name))
            continue;
        const bool is_text = name.ends_with(".json") || name.ends_with(".html") || is_markdown(name);
        left_out.add(is_text ? "Other text files" : "Pictures and other files", member.name);
    }
    return left_out;
}

Result<> read_blocks(std::ifstream& file, const BlockReceiver& receive) {
    std::string block(import_block_bytes, '\0');
    while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
        if (auto taken = receive({block.data(), static_cast<std::size_t>(file.gcount())}); !taken) return taken;
    }
    return file.bad() ? disk_failure("The file", "read", last_system_error()) : Result<>();
}

constexpr const char* not_a_manuscript = "A manuscript is a .docx, .md or .txt file. Save it as one of those.";

Result<Book> read_text_book(std::ifstream& file, const std::string& name, const Limits& limits) {
    if (!is_markdown(name) && !ascii_lower(name).ends_with(".txt")) return unusable(not_a_manuscript);
    TextDecoder decoder;
    std::string text;
    const auto read = read_blocks(file, [&](std::string_view block) -> Result<> {
        text += decoder.decode(block);
        if (text.size() > most_book_bytes(limits)) return book_too_long(limits);
        return {};
    });
    if (!read) return propagate(read);
    if (text.contains('\0') || !is_utf8(text)) return unusable("It is not UTF-8 text. Save it as UTF-8, or as .docx.");
    text = normalize_text(text);
    if (const auto fits = check_book_lines(text); !fits) return propagate(fits);
    return split_book(is_markdown(name) ? text : plain_text_markdown(text), name);
}

class Import {
public:
    Import(const ImportTarget& target, const ImportWatcher& watch) : target_(target), watch_(watch) {}

    ImportReport run(const fs::path& path, const std::string& name) && {
        note(name, read_file(path, name));
        return std::move(report_);
    }

private:
    Result<> read_file(const fs::path& path, const std::string& name) {
        std::error_code failure;
        progress_.total_bytes = fs::file_size(path, failure);
        if (failure) return disk_failure("The file", "read", failure);
        std::ifstream file(path, std::ios::binary);
        if (!file) return disk_failure("The file", "read", last_system_error());

        std::string start(4, '\0');
        file.read(start.data(), std::ssize(start));
        if (start == "PK\3\4" || start == "PK\5\6") return read_zip(path, name);
        if (start == "\xD0\xCF\x11\xE0")
            return unusable("It is an old Word or WPS file, or has a password. Save it as .docx, without one.");
        if (auto fits = target_.limits.check_import(progress_.total_bytes); !fits) return fits;
        file.clear();
        file.seekg(0);
        if (target_.as_manuscript) return take_book(name, read_text_book(file, name, target_.limits));
        return read_text(name, [&](const BlockReceiver& receive) { return read_blocks(file, receive); });
    }

    Result<> read_zip(const fs::path& path, const std::string& name) {
        const auto archive = ZipArchive::open(path);
        if (!archive) return propagate(archive);
        if (is_docx(*archive)) return take_book(name, read_docx(*archive, name, progress_.total_bytes, target_.limits));
        if (target_.as_manuscript) return unusable(not_a_manuscript);
        const Members members = worth_reading(archive->members());
        if (members.empty()) {
            return unusable(
                "It holds no conversations.json, and no other JSON or markdown. If it holds more zip files, unpack it "
                "and import those.");
        }
        progress_.total_bytes = 0;
        for (const ZipArchive::Member& member : members) {
            progress_.total_bytes += std::min(member.bytes, target_.limits.import_bytes + 1);
            if (auto fits = target_.limits.check_import(progress_.total_bytes); !fits) return fits;
        }
        for (const std::string& sentence : unread_members(archive->members(), members).sentences())
            report_.warnings.push_back(fmt::format("{}: {}", name, sentence));
        for (const ZipArchive::Member& member : members) {
            const std::string shown = fmt::format("{}/{}", name, member.name);
            note(shown, read_text(shown, [&](const BlockReceiver& receive) { return archive->read(member, receive); }));
            if (stopped_) break;
        }
        return {};
    }

    Result<> take_book(const std::string& name, Result<Book> book) {
        if (!book) return propagate(book);
        if (auto fits = check_book(*book, target_.limits); !fits) return fits;
        if (!watch_(progress_)) return unusable("The import was stopped.");
        ImportEntry entry = target_.add_book ? target_.add_book(std::move(*book))
                                             : import_session(book_to_session(std::move(*book), now()), target_);
        report_.entries.emplace_back(std::move(entry)).file = name;
        return {};
    }

    Result<> read_text(const std::string& name, const std::function<Result<>(const BlockReceiver&)>& read) {
        TextReader reader(name, target_.limits, [&](FoundSession found) {
            report_.entries.emplace_back(import_session(std::move(found), target_)).file = name;
            ++progress_.sessions;
        });
        const auto feed = [&](std::string_view block) -> Result<> {
            stopped_ = !watch_(progress_);
            if (stopped_) return unusable("The import was stopped. Import the file again to get the rest.");
            progress_.read_bytes += block.size();
            return reader.feed(block);
        };
        return read(feed).and_then([&] { return reader.finish(); });
    }

    void note(const std::string& name, const Result<>& outcome) {
        if (!outcome) report_.entries.push_back(unreadable_file(name, outcome.error().message));
    }

    const ImportTarget& target_;
    const ImportWatcher& watch_;
    ImportProgress progress_;
    ImportReport report_;
    bool stopped_ = false;
};

}  // namespace

ImportReport import_file(const fs::path& path, const std::string& name, const ImportTarget& target,
                         const ImportWatcher& watch) {
    return Import(target, watch).run(path, name);
}

}  // namespace stemma
