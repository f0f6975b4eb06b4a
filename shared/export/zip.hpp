#pragma once

#include <string>

#include "base/steps.hpp"

namespace stemma {

/// A zip file, in memory, since each file's header is filled in after its end. The same files give the same bytes.
class ZipWriter {
public:
    /// Not a stream, which would bring std::locale into the client.
    struct Memory {
        std::string bytes;
        std::size_t position = 0;
    };

    ZipWriter();
    ZipWriter(const ZipWriter&) = delete;
    ZipWriter& operator=(const ZipWriter&) = delete;
    ~ZipWriter();

    /// Begins a file, or goes on with the last one if it has this path.
    Steps add(const std::string& path, const std::string& bytes);
    [[nodiscard]] std::string finish();

private:
    Memory memory_;
    void* zip_ = nullptr;
    std::string path_;
};

}  // namespace stemma
