# stemma_precompile(NAME [FLAG...]): an interface library that gives its users cmake/precompiled.hpp, which makes
# a file compile about four times as fast. CMake's own support would build it inside the checkout, and its path
# would then keep ccache from sharing anything between checkouts; so it is built here, into the cache.
function(stemma_precompile name)
  string(TOUPPER ${CMAKE_BUILD_TYPE} config)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}")
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  get_target_property(library_definitions common_libraries INTERFACE_COMPILE_DEFINITIONS)
  get_target_property(library_folder common_libraries INTERFACE_INCLUDE_DIRECTORIES)
  list(APPEND definitions ${library_definitions})
  list(TRANSFORM definitions PREPEND -D)
  list(APPEND flags -std=c++${CMAKE_CXX_STANDARD} ${options} ${definitions} -isystem ${library_folder} ${ARGN} -c)
  # Where nothing is inlined, the templates' code can be generated once as well.
  if(config STREQUAL DEBUG AND NOT EMSCRIPTEN)
    set(codegen -fpch-codegen)
  endif()

  set(header ${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(SHA256 ${header} header_hash)
  file(TIMESTAMP ${STEMMA_TOOLCHAIN}/.complete installed_at)
  string(MD5 key "${header_hash} ${installed_at} ${CMAKE_CXX_COMPILER} ${flags}")
  set(folder ${STEMMA_CACHE}/precompiled/${key})

  file(LOCK ${folder} DIRECTORY GUARD FUNCTION)
  if(NOT EXISTS ${folder}/complete)
    file(COPY_FILE ${header} ${folder}/all.hpp)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_CXX_COMPILER} ${flags} ${codegen}
      -fpch-instantiate-templates -Xclang -fno-pch-timestamp -x c++-header ${folder}/all.hpp -o ${folder}/all.pch)
    if(codegen)
      execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_CXX_COMPILER} ${flags}
        -Wno-unused-command-line-argument ${folder}/all.pch -o ${folder}/all.o)
    endif()
    # clang-tidy is of another version, and builds its own copy with these.
    list(JOIN flags "\n" flag_lines)
    file(WRITE ${folder}/flags.txt "${flag_lines}")
    file(TOUCH ${folder}/complete)
  endif()

  add_library(${name} INTERFACE)
  target_compile_options(${name} INTERFACE "SHELL:-include-pch \"${folder}/all.pch\"")
  target_link_libraries(${name} INTERFACE common_libraries $<$<BOOL:${codegen}>:${folder}/all.o>)
endfunction()

stemma_precompile(stemma_precompiled)
