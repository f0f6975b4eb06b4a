include(${CMAKE_CURRENT_LIST_DIR}/patch.cmake)

# To see whether a list item is empty, md4c reads its last record as a block. If that is a line's record instead, one
# offset in 256 looks like an empty item, and what follows a heading or a fence falls out of the list.
file(READ ${md4c_dir}/src/md4c.c md4c_text)
stemma_patch(md4c_text "    int n_block_bytes;" "    int n_block_bytes;\n    int last_container_end;")
stemma_patch(md4c_text "    block->n_lines = start;"
  "    block->n_lines = start;\n    ctx->last_container_end = ctx->n_block_bytes;")
stemma_patch(md4c_text "top_block->type == MD_BLOCK_LI"
  "ctx->last_container_end == ctx->n_block_bytes && top_block->type == MD_BLOCK_LI")
stemma_write(${CMAKE_BINARY_DIR}/md4c/md4c.c "${md4c_text}")

add_library(md4c STATIC EXCLUDE_FROM_ALL ${CMAKE_BINARY_DIR}/md4c/md4c.c ${md4c_dir}/src/entity.c)
target_include_directories(md4c SYSTEM PUBLIC ${md4c_dir}/src)
