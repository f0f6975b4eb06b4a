# What makes the optimised client a small download, beyond the options in targets.cmake.

# See client/platform/float_digits.cpp and no_locale.cpp.
target_link_options(stemma_web PRIVATE
  LINKER:--wrap=_ZNSt3__26localeC1Ev
  LINKER:--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj LINKER:--wrap=_ZNSt3__218__d2exp_buffered_nEPcS0_dj)

add_custom_target(stemma_compressed_site ALL
  COMMAND node ${PROJECT_SOURCE_DIR}/web/build_compressed.js ${PROJECT_BINARY_DIR}/site
  COMMENT "Compressing the site")
add_dependencies(stemma_compressed_site stemma_site)
