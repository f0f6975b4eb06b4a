# Mends a library's text at build time, so that no copy of it is kept here.
include_guard()

# stemma_patch(VARIABLE BEFORE AFTER): replaces every BEFORE in the variable's text.
function(stemma_patch variable before after)
  string(FIND "${${variable}}" "${before}" position)
  if(position EQUAL -1)
    message(FATAL_ERROR "${variable} no longer holds `${before}`. Check whether ${CMAKE_CURRENT_LIST_FILE} still needs that patch.")
  endif()
  string(REPLACE "${before}" "${after}" patched "${${variable}}")
  set(${variable} "${patched}" PARENT_SCOPE)
endfunction()

# stemma_write(FILE TEXT): leaves a file that has this text alone, so that it is not compiled again.
function(stemma_write file text)
  file(WRITE ${file}.new "${text}")
  file(COPY_FILE ${file}.new ${file} ONLY_IF_DIFFERENT)
endfunction()
