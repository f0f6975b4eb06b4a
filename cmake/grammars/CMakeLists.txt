# tree-sitter and its grammars, from their makers' npm packages. Every preset compiles them with the same flags and no
# sanitizer, so ccache does the work once.
string(TOUPPER ${CMAKE_BUILD_TYPE} config)
set(CMAKE_C_FLAGS_${config} "-O2 -DNDEBUG -w")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "" COMPILE_DEFINITIONS "")

set(runtime ${STEMMA_GRAMMAR_PACKAGES}/tree-sitter/vendor/tree-sitter/lib)
add_library(tree_sitter STATIC EXCLUDE_FROM_ALL ${runtime}/src/lib.c)
target_include_directories(tree_sitter SYSTEM INTERFACE ${runtime}/include)
set_source_files_properties(${runtime}/src/lib.c PROPERTIES INCLUDE_DIRECTORIES "${runtime}/include;${runtime}/src")

# stemma_grammar(NAME FOLDER PACKAGE...): compiles the parser in FOLDER. Its query is the tag queries of the PACKAGEs,
# and then what server/code/queries adds to them.
include(${PROJECT_SOURCE_DIR}/cmake/patch.cmake)
function(stemma_grammar name folder)
  set(folder ${STEMMA_GRAMMAR_PACKAGES}/tree-sitter-${folder}/src)
  file(GLOB sources ${folder}/parser.c ${folder}/scanner.c)
  target_sources(tree_sitter PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES INCLUDE_DIRECTORIES ${folder})
  set(query "")
  foreach(package IN LISTS ARGN)
    file(GLOB parts CONFIGURE_DEPENDS ${STEMMA_GRAMMAR_PACKAGES}/tree-sitter-${package}/queries/tags.scm
      ${PROJECT_SOURCE_DIR}/server/code/queries/${package}.scm)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
    foreach(part IN LISTS parts)
      file(READ ${part} text)
      string(APPEND query "${text}\n")
    endforeach()
  endforeach()
  stemma_write(${CMAKE_BINARY_DIR}/queries/${name}.scm "${query}")
  file(REMOVE ${CMAKE_BINARY_DIR}/queries/${name}.scm.new)
endfunction()

foreach(name c cpp c-sharp go java javascript kotlin python ruby rust swift)
  stemma_grammar(${name} ${name} ${name})
endforeach()
stemma_grammar(php php/php php)
stemma_grammar(typescript typescript/typescript javascript typescript)
stemma_grammar(tsx typescript/tsx javascript typescript)
