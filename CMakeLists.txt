cmake_minimum_required(VERSION 3.28)
project(stemma VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(STEMMA_TESTS "Build the unit tests" OFF)
option(STEMMA_SANITIZE "Build with ASan and UBSan" OFF)

include(cmake/targets.cmake)
include(cmake/sources.cmake)
include(cmake/precompile.cmake)

# Each part is its own include root, so `client` and `server` cannot see each other's headers.
add_subdirectory(shared)
add_subdirectory(client)
if(EMSCRIPTEN)
  add_subdirectory(tests/bench)
  if(NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    add_custom_target(stemma_compressed_site ALL
      COMMAND node ${PROJECT_SOURCE_DIR}/web/build_compressed.js ${PROJECT_BINARY_DIR}/site
      COMMENT "Compressing the site")
    add_dependencies(stemma_compressed_site stemma_site)
  endif()
else()
  add_subdirectory(cmake/grammars)
  add_subdirectory(server)
endif()
if(STEMMA_SANITIZE)
  add_subdirectory(tests/fuzz EXCLUDE_FROM_ALL)
endif()
if(STEMMA_TESTS)
  add_subdirectory(tests/unit)
elseif(NOT EMSCRIPTEN)
  add_subdirectory(tests/simulation EXCLUDE_FROM_ALL)
endif()
