# Options that hold for the whole build, and the way Stemma's own libraries are declared.

if(EMSCRIPTEN)
  # The toolchain pairs this Emscripten with a newer LLVM and Binaryen than it expects.
  add_compile_options(-Wno-version-check)
  add_link_options(-Wno-version-check)
  # An exception is a bug, and goes straight to the browser: no `catch` runs here. The code for unwinding would have to
  # be compiled each time the app is opened. See docs/client.md.
  add_compile_options(-fignore-exceptions)
  add_link_options(-fwasm-exceptions)
  # The client has one thread, and uses neither RTTI nor streams. The compiler refuses any use of those two.
  add_compile_options(-fno-rtti -fno-threadsafe-statics)
  add_compile_definitions(JSON_NO_IO)
  # A browser compiles each function when it is first called. Opening is quickest without tiny functions, and without
  # huge ones of which little runs; Binaryen would inline every function that has one caller.
  # Functions also compress better in the linker's order than in Binaryen's.
  if(NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    set(inlining --always-inline-max-function-size=10,--one-caller-inline-max-function-size=200)
    add_link_options(-sBINARYEN_EXTRA_PASSES=${inlining},--skip-pass=reorder-functions)
  endif()
endif()

if(STEMMA_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

add_library(stemma_warnings INTERFACE)
target_compile_options(stemma_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wold-style-cast -Wimplicit-fallthrough -Werror
  -Wno-missing-field-initializers)

# stemma_compile_by_folder(TARGET SOURCE...): one translation unit for each folder. Most of a file's time goes on
# templates that its neighbours need too, so this about halves a build, and clang-tidy's run.
function(stemma_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# stemma_library(NAME FOLDER...): a static library of every .cpp file in the folders. Headers are
# included relative to the part (shared, server or client) that calls this.
function(stemma_library name)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE stemma_warnings stemma_precompiled)
  stemma_compile_by_folder(${name} ${sources})
endfunction()
