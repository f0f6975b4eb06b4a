stemma_library(stemma_shared base gate handoff interchange lineage markdown session team text)
target_link_libraries(stemma_shared PUBLIC json PRIVATE dtl md4c minizip unibreak)
