#include "export/export.hpp"

#include <fstream>
#include <iostream>

#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/serve_flags.hpp"
#include "disk/data_folder.hpp"
#include "store/team_store.hpp"
#include "system/or_throw.hpp"
#include "text/path.hpp"

namespace stemma {
namespace {

namespace fs = std::filesystem;

void write_all(std::ostream& target, const ExportedFile& file, const std::string& name) {
    const auto write = [&](std::string_view piece) { return (target << piece).good(); };
    if (!target || !file.write(write) || !target.flush())
        throw std::system_error(errno, std::generic_category(), "Cannot write " + name);
}

// A full disk must not keep anyone from exporting.
void audit_export(Store& store, const SessionId& session_id) {
    try {
        TeamStore(store).record({.account = std::string(relay_owner),
                                 .action = "export",
                                 .project_id = store.project_of(session_id).value_or(""),
                                 .session_id = session_id});
    } catch (const std::exception& failure) {
        std::cerr << "This export is missing from the audit trail: " << failure.what() << '\n';
    }
}

}  // namespace

void run_export(const ExportFlags& flags) {
    const ExportChoice choice = or_throw(read_export_choice(flags.format, flags.part, flags.include));
    const fs::path database = ServeFlags{.data = flags.data}.database_file();
    if (!fs::exists(database)) {
        throw std::runtime_error("There are no sessions in " + database.parent_path().string() +
                                 ". Pass the --data that the relay was started with.");
    }
    if (choice.format == ExportFormat::docx && flags.output.empty() && isatty(STDOUT_FILENO) != 0)
        throw std::runtime_error("A Word file cannot be shown in a terminal. Add --output FILE.");

    Store store(database);
    const SessionId id(last_part(flags.session));
    const ExportedFile file = or_throw(export_session(store, id, choice, embedded_site()));
    audit_export(store, id);
    if (flags.output.empty()) return write_all(std::cout, file, "the output");
    const fs::path path = fs::is_directory(flags.output) ? flags.output / file.name : flags.output;
    std::ofstream target(path, std::ios::binary);
    write_all(target, file, path.string());
}

}  // namespace stemma
