# Mends a library's text at build time, so that no copy of it is kept here.
include_guard()

# stemma_read_patched(VARIABLE FILE LIBRARY): the text of FILE, with the patches in patches/LIBRARY applied in order.
function(stemma_read_patched variable file library)
  find_package(Git REQUIRED)
  file(GLOB patches CONFIGURE_DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/patches/${library}/*.patch)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${patches})
  set(folder ${CMAKE_BINARY_DIR}/patched)
  cmake_path(GET file FILENAME name)
  file(REMOVE ${folder}/${name})
  file(COPY ${file} DESTINATION ${folder} NO_SOURCE_PERMISSIONS)
  # Inside a repository, git would pass over these paths in silence.
  execute_process(COMMAND ${CMAKE_COMMAND} -E env GIT_DIR=none ${GIT_EXECUTABLE} apply --whitespace=nowarn ${patches}
    WORKING_DIRECTORY ${folder} COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${folder}/${name} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# stemma_patch(VARIABLE FILE LIBRARY): the path of a patched copy of FILE.
function(stemma_patch variable file library)
  stemma_read_patched(text ${file} ${library})
  cmake_path(GET file FILENAME name)
  stemma_write(${CMAKE_BINARY_DIR}/${library}/${name} "${text}")
  set(${variable} ${CMAKE_BINARY_DIR}/${library}/${name} PARENT_SCOPE)
endfunction()

# stemma_write(FILE TEXT): leaves a file that has this text alone, so that it is not compiled again.
function(stemma_write file text)
  file(WRITE ${file}.new "${text}")
  file(COPY_FILE ${file}.new ${file} ONLY_IF_DIFFERENT)
endfunction()
