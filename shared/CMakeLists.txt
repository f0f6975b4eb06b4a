stemma_library(stemma_shared *)
target_link_libraries(stemma_shared PUBLIC common_libraries PRIVATE dtl md4c minizip unibreak)
