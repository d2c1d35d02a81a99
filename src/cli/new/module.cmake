file(GLOB new_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} new/*.c)
if(NOT FSK_WITH_3D)
  list(FILTER new_sources EXCLUDE REGEX "model|seat")
endif()
target_sources(facesticker PRIVATE ${new_sources})
set_source_files_properties(new/frame_folder.c new/from_frames.c
                            PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
