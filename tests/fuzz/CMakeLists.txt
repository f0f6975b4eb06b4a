# The `fuzz` preset builds this for scripts/fuzz. In `debug` it has no coverage, and scripts/test runs it on the seeds.
add_executable(stemma_fuzz main.cpp targets.cpp json_mutator.cpp ../unit/server/no_site.cpp)
set_target_properties(stemma_fuzz PROPERTIES UNITY_BUILD ON UNITY_BUILD_RELOCATABLE ON)
target_link_libraries(stemma_fuzz PRIVATE stemma_server stemma_client stemma_warnings stemma_precompiled)
# The precompiled header's code names symbols that nothing links.
target_link_options(stemma_fuzz PRIVATE
  -fsanitize=fuzzer $<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)
