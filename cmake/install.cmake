# An installation that can be moved, and needs nothing of the toolchain: the relay, its libraries and their notices.
set(library_folder lib/stemma)
set(notices_file share/doc/stemma/THIRD-PARTY-NOTICES.txt)
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()
# Otherwise CMake pads the built program's search path with empty entries, which load from the working folder.
set_target_properties(stemma PROPERTIES INSTALL_RPATH ${origin}/../${library_folder} BUILD_WITH_INSTALL_RPATH ON)

install(CODE "cmake_policy(SET CMP0207 NEW)")
install(TARGETS stemma RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${library_folder}
  PRE_EXCLUDE_REGEXES "^/" "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so")
install(PROGRAMS ${installer} DESTINATION ${installer_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  DESTINATION share/doc/stemma)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/stemma)

string(CONFIGURE [[
  set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
  execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_FILE "${prefix}/@notices_file@"
    COMMAND "@STEMMA_TOOLCHAIN@/bin/node" "@PROJECT_SOURCE_DIR@/scripts/lib/notices.js" "${prefix}/@library_folder@"
            "@STEMMA_CACHE@" "@STEMMA_WEB_PACKAGES@" "@STEMMA_GRAMMAR_PACKAGES@"
            "@imgui_dir@" "@md4c_dir@" "@unibreak_dir@" "@dtl_dir@" "@zlib_dir@" "@qrcodegen_dir@")
]] write_notices @ONLY)
install(CODE "${write_notices}")

if(LINUX)
  # The compiler adds the toolchain to the search path, and conda-forge's SQLiteCpp names SQLite by its full path.
  string(CONFIGURE [[
    set(patchelf "@STEMMA_CACHE@/patchelf/bin/patchelf")
    execute_process(COMMAND_ERROR_IS_FATAL ANY
      COMMAND "${patchelf}" --set-rpath "$ORIGIN/../@library_folder@" "${prefix}/bin/stemma")
    execute_process(COMMAND_ERROR_IS_FATAL ANY
      COMMAND "${patchelf}" --replace-needed "@STEMMA_TOOLCHAIN@/lib/libsqlite3.so" libsqlite3.so.0
              "${prefix}/@library_folder@/libSQLiteCpp.so.0")
  ]] forget_toolchain @ONLY)
  install(CODE "${forget_toolchain}")
endif()
