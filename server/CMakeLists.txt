include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/httplib.cmake)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(EXPAT REQUIRED)
find_package(re2 REQUIRED)
find_package(reproc++ REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(utf8proc REQUIRED)
find_library(sodium_library sodium REQUIRED)

stemma_library(stemma_server *)
target_link_libraries(stemma_server PUBLIC
  stemma_shared CURL::libcurl httplib minizip qrcodegen re2::re2 reproc++ spdlog::spdlog SQLiteCpp
  tomlplusplus::tomlplusplus tree_sitter utf8proc::utf8proc ${sodium_library} EXPAT::EXPAT)
stemma_embed(stemma_server embedded_prompts ${CMAKE_CURRENT_SOURCE_DIR}/agent/prompts)
stemma_embed(stemma_server embedded_cases ${CMAKE_CURRENT_SOURCE_DIR}/eval/cases)
stemma_embed(stemma_server embedded_examples ${CMAKE_CURRENT_SOURCE_DIR}/import/examples)
stemma_embed(stemma_server embedded_queries ${CMAKE_BINARY_DIR}/queries)

add_executable(stemma main.cpp)
target_link_libraries(stemma PRIVATE stemma_server stemma_warnings CLI11::CLI11)
target_compile_definitions(stemma PRIVATE STEMMA_VERSION="${PROJECT_VERSION}")
stemma_embed(stemma embedded_site ${STEMMA_SITE})

# The relay installs llama.cpp with this, and looks for it beside its own folder.
set(installer_folder libexec/stemma)
set(installer ${STEMMA_CACHE}/micromamba/bin/micromamba)
file(COPY ${installer} DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/../${installer_folder})
include(${PROJECT_SOURCE_DIR}/cmake/install.cmake)
