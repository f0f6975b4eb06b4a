#include "store/backup.hpp"

#include <iostream>

#include <fmt/format.h>

#include "cli/backup_settings.hpp"
#include "cli/commands.hpp"
#include "cli/serve_flags.hpp"
#include "disk/data_folder.hpp"
#include "text/plain.hpp"

namespace stemma {

void run_backup(const BackupFlags& flags) {
    const auto database = ServeFlags{.data = flags.data}.database_file();
    if (!std::filesystem::exists(database)) {
        throw std::runtime_error(
            fmt::format("There is no database in {}. Pass the --data that the relay was started with.",
                        database.parent_path().string()));
    }
    back_up(database, flags.file, settings_to_back_up({.data = flags.data, .config = flags.config}));
    std::cout << fmt::format("Backed up to {} ({}).\n", flags.file.string(),
                             spell_bytes(std::filesystem::file_size(flags.file)));
}

void run_restore(const BackupFlags& flags) {
    try {
        const DataFolder data(ServeFlags{.data = flags.data}.data_folder());
        const auto [displaced, settings] = restore_backup(flags.file, data);
        std::cout << fmt::format("Restored {}.\n", flags.file.string());
        if (displaced) std::cout << fmt::format("The database that it replaced is {}.\n", displaced->string());
        const RestoredSettings put_back = restore_settings(settings, data);
        for (const std::string& name : put_back.files) std::cout << fmt::format("Put back {}.\n", name);
        if (put_back.lack_secrets) {
            std::cout
                << "API keys and handoff targets are sealed with the owner's token of that time. To get them too, "
                   "restore again with that token in STEMMA_TOKEN.\n";
        }
    } catch (const DataFolder::InUse& in_use) {
        throw std::runtime_error(fmt::format("{} Stop it, and restore again.", in_use.what()));
    }
}

}  // namespace stemma
