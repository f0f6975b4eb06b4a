# Libraries that are compiled from source. They are fetched once, into the cache.

include(${CMAKE_CURRENT_LIST_DIR}/patch.cmake)

# stemma_fetch_source(VARIABLE DEBIAN_PACKAGE VERSION SUITE SHA256 GITHUB_REPOSITORY COMMIT)
function(stemma_fetch_source variable package version suite sha256 repository commit)
  string(SUBSTRING ${commit} 0 8 short_commit)
  set(folder ${STEMMA_CACHE}/sources/${package}-${short_commit})
  if(NOT EXISTS ${folder})
    execute_process(
      COMMAND ${PROJECT_SOURCE_DIR}/scripts/lib/fetch-source ${folder} ${package}=${version} ${suite} ${sha256}
              https://github.com/${repository}.git ${commit}
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()

stemma_fetch_source(imgui_dir imgui 1.92.2b+ds-1 forky
  e7bd201d56b5ee90d24d5dac85e5c12f98bdb95410252a62d27b7f89e4566d48
  ocornut/imgui 45acd5e0e82f4c954432533ae9985ff0e1aad6d5)
stemma_fetch_source(md4c_dir md4c 0.5.2-2 trixie
  55d0111d48fb11883aaee91465e642b8b640775a4d6993c2d0e7a8092758ef21
  mity/md4c 729e6b8b320caa96328968ab27d7db2235e4fb47)
stemma_fetch_source(unibreak_dir libunibreak 6.1-3 trixie
  890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
  adah1972/libunibreak 304585d8e2d63187507368d612c3d5fff1486368)
stemma_fetch_source(dtl_dir dtl 1.21-1 trixie
  8564a9c803d16638c5307989bb3660d5e03ba563c6dcff0aca6dc4e33032b86f
  cubicdaiya/dtl 32567bb9ec704f09040fb1ed7431a3d967e3df03)
stemma_fetch_source(zlib_dir zlib 1:1.3.dfsg+really1.3.2-3 forky
  7b6903eb019983987b7112eccf90f1703f1c6c0e0cede36564bf611d19ca579d
  madler/zlib da607da739fa6047df13e66a2af6b8bec7c2a498)
stemma_fetch_source(qrcodegen_dir qr-code-generator 1.8.0-1.2 trixie
  2ec0a4d33d6f521c942eeaf473d42d5fe139abcfa57d2beffe10c5cf7d34ae60
  nayuki/QR-Code-generator 720f62bddb7226106071d4728c292cb1df519ceb)

stemma_patch(imgui_core ${imgui_dir}/imgui.cpp imgui)
stemma_patch(imgui_draw ${imgui_dir}/imgui_draw.cpp imgui_draw)
add_library(imgui STATIC EXCLUDE_FROM_ALL ${imgui_core} ${imgui_draw} ${imgui_dir}/imgui_tables.cpp ${imgui_dir}/imgui_widgets.cpp)
target_include_directories(imgui SYSTEM PUBLIC ${imgui_dir})
target_compile_definitions(imgui PUBLIC
  IMGUI_USE_WCHAR32 ImDrawIdx=unsigned IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_OBSOLETE_FUNCTIONS
  IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_DEFAULT_FONT IMGUI_DISABLE_FILE_FUNCTIONS
  IMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS)
if(EMSCRIPTEN)
  stemma_patch(imgui_opengl ${imgui_dir}/backends/imgui_impl_opengl3.cpp imgui_opengl)
  target_sources(imgui PRIVATE ${imgui_opengl})
  target_include_directories(imgui PRIVATE ${imgui_dir}/backends)
  target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
endif()

stemma_patch(md4c_parser ${md4c_dir}/src/md4c.c md4c)
add_library(md4c STATIC EXCLUDE_FROM_ALL ${md4c_parser} ${md4c_dir}/src/entity.c)
target_include_directories(md4c SYSTEM PUBLIC ${md4c_dir}/src)

set(unibreak_sources unibreakbase.c unibreakdef.c linebreak.c linebreakdata.c linebreakdef.c
  eastasianwidthdef.c emojidef.c graphemebreak.c wordbreak.c)
list(TRANSFORM unibreak_sources PREPEND ${unibreak_dir}/src/)
add_library(unibreak STATIC EXCLUDE_FROM_ALL ${unibreak_sources})
target_include_directories(unibreak SYSTEM PUBLIC ${unibreak_dir}/src)
# It calls its decoders through a pointer whose first parameter is declared void*.
target_compile_options(unibreak PRIVATE -fno-sanitize=function)

# Reads (unzip.h) and writes (zip.h) zip files.
set(minizip_sources adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
  contrib/minizip/ioapi.c contrib/minizip/unzip.c contrib/minizip/zip.c)
list(TRANSFORM minizip_sources PREPEND ${zlib_dir}/)
add_library(minizip STATIC EXCLUDE_FROM_ALL ${minizip_sources})
target_include_directories(minizip SYSTEM PUBLIC ${zlib_dir} ${zlib_dir}/contrib/minizip)
target_compile_definitions(minizip PRIVATE NOCRYPT)
# libcurl keeps the zlib that it was built with.
set_target_properties(minizip PROPERTIES C_VISIBILITY_PRESET hidden)

add_library(qrcodegen STATIC EXCLUDE_FROM_ALL ${qrcodegen_dir}/c/qrcodegen.c)
target_include_directories(qrcodegen SYSTEM PUBLIC ${qrcodegen_dir}/c)

add_library(dtl INTERFACE)
target_include_directories(dtl SYSTEM INTERFACE ${dtl_dir})

# The WebAssembly build must not see the toolchain's other, native headers.
set(common_include_dir ${STEMMA_CACHE}/sources/common-include)
file(MAKE_DIRECTORY ${common_include_dir})
foreach(library nlohmann fmt)
  file(CREATE_LINK ${STEMMA_TOOLCHAIN}/include/${library} ${common_include_dir}/${library} SYMBOLIC)
endforeach()
add_library(common_libraries INTERFACE)
target_include_directories(common_libraries SYSTEM INTERFACE ${common_include_dir})
target_compile_definitions(common_libraries INTERFACE JSON_USE_IMPLICIT_CONVERSIONS=0)
if(EMSCRIPTEN)
  # std::format always brings locales and tables for fractions, which would be a tenth of the download.
  # fmt is told to bring only the types that are formatted.
  target_compile_definitions(common_libraries INTERFACE FMT_HEADER_ONLY FMT_OPTIMIZE_SIZE=2 FMT_BUILTIN_TYPES=0)
else()
  find_package(fmt REQUIRED)
  target_link_libraries(common_libraries INTERFACE fmt::fmt)
endif()
