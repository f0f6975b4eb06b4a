# Everything but platform/ and the files beside this one also builds natively, for the unit tests.
stemma_library(stemma_client i18n ui sync features shell)
target_link_libraries(stemma_client PUBLIC stemma_shared imgui unibreak)
if(NOT EMSCRIPTEN)
  return()
endif()

set(site ${PROJECT_BINARY_DIR}/site)

stemma_library(stemma_platform platform)
target_link_libraries(stemma_platform PUBLIC stemma_client)

add_executable(stemma_web main.cpp entity_lookup.cpp)
target_link_libraries(stemma_web PRIVATE stemma_platform md4c stemma_warnings)
set_target_properties(stemma_web PROPERTIES OUTPUT_NAME stemma RUNTIME_OUTPUT_DIRECTORY ${site})
target_link_options(stemma_web PRIVATE
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8)

# The C++ sources are inputs too: they name the icons and the colours.
file(GLOB_RECURSE site_inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/* *.cpp *.hpp)
add_custom_command(
  OUTPUT ${site}/main.js
  BYPRODUCTS ${site}/index.html ${site}/style.css ${site}/favicon.svg ${site}/viewer.html ${site}/service_worker.js
  COMMAND node ${PROJECT_SOURCE_DIR}/web/build.js ${STEMMA_WEB_PACKAGES} ${site}
  DEPENDS stemma_web ${site_inputs}
  COMMENT "Assembling the site")
add_custom_target(stemma_site ALL DEPENDS ${site}/main.js)
