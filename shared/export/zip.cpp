#include "export/zip.hpp"

#include <new>
#include <utility>

#include <zip.h>

namespace stemma {
namespace {

using MemoryFile = ZipWriter::Memory;

MemoryFile& memory_file(void* opaque) { return *static_cast<MemoryFile*>(opaque); }

zlib_filefunc64_def writing_to(MemoryFile& target) {
    return {
        .zopen64_file = [](void* opaque, const void*, int) { return opaque; },
        .zwrite_file = [](void* opaque, void*, const void* bytes, uLong size) -> uLong {
            MemoryFile& file = memory_file(opaque);
            file.bytes.replace(file.position, size, static_cast<const char*>(bytes), size);
            file.position += size;
            return size;
        },
        .ztell64_file = [](void* opaque, void*) -> ZPOS64_T { return memory_file(opaque).position; },
        .zseek64_file = [](void* opaque, void*, ZPOS64_T offset, int origin) -> long {
            MemoryFile& file = memory_file(opaque);
            const std::size_t from = origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                     : origin == ZLIB_FILEFUNC_SEEK_CUR ? file.position
                                                                        : file.bytes.size();
            file.position = from + static_cast<std::size_t>(offset);
            return 0;
        },
        .zclose_file = [](void*, void*) { return 0; },
        .zerror_file = [](void*, void*) { return 0; },
        .opaque = &target,
    };
}

void check_zip(int status) {
    if (status != ZIP_OK) throw std::bad_alloc();  // Nothing else can fail in memory.
}

}  // namespace

ZipWriter::ZipWriter() {
    zlib_filefunc64_def functions = writing_to(memory_);
    zip_ = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions);
}

ZipWriter::~ZipWriter() {
    if (zip_ != nullptr) zipClose(zip_, nullptr);
}

Steps ZipWriter::add(const std::string& path, const std::string& bytes) {
    constexpr std::size_t step_bytes = 1U << 15U;
    if (std::exchange(path_, path) != path) {  // This also ends the last one.
        const zip_fileinfo info{.tmz_date = {.tm_mday = 1, .tm_year = 1980}};
        check_zip(zipOpenNewFileInZip(zip_, path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                      Z_DEFAULT_COMPRESSION));
    }
    for (std::size_t done = 0; done < bytes.size(); done += step_bytes) {
        const std::string_view piece = std::string_view(bytes).substr(done, step_bytes);
        check_zip(zipWriteInFileInZip(zip_, piece.data(), static_cast<unsigned>(piece.size())));
        co_yield {};
    }
}

std::string ZipWriter::finish() {
    check_zip(zipClose(std::exchange(zip_, nullptr), nullptr));
    return std::move(memory_.bytes);
}

}  // namespace stemma
