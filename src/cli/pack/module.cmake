target_sources(facesticker PRIVATE pack/pack_files.c pack/shrink.c)
set_source_files_properties(pack/shrink.c PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
