# The library is compiled once, as fsk_objects, and linked both ways.
set(modules core face pack player)
if(FSK_WITH_3D)
  list(APPEND modules anim gltf expression pack/3d player/3d)
endif()
if(FSK_WITH_GL)
  list(APPEND modules gl)
endif()

add_library(fsk_objects OBJECT)
target_include_directories(fsk_objects PRIVATE ${PROJECT_SOURCE_DIR}/include .)
target_link_libraries(fsk_objects PRIVATE fsk_dependencies)
target_compile_options(fsk_objects PRIVATE -Wpedantic -Wconversion -Wno-sign-conversion)

# -O3 makes the library a fifth larger, so a release keeps it for the loops that it speeds up.
target_compile_options(fsk_objects PRIVATE $<$<CONFIG:Release>:-O2>)
file(GLOB hot_sources anim/kernels_*.c anim/morph.c anim/pose.c core/image.c face/*.c gl/planes.c
                      pack/3d/asset.c pack/cutout.c)
set_property(SOURCE ${hot_sources} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

foreach(module IN LISTS modules)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.c)
  target_sources(fsk_objects PRIVATE ${sources})
  # A module with generated files or flags of its own says so beside its sources.
  include(${module}/module.cmake OPTIONAL)
endforeach()

if(fsk_bundled_sources)
  target_sources(fsk_objects PRIVATE ${fsk_bundled_sources})
  # Packs are never encrypted, and not every C library has fopen64. Without ENABLE_LOCALES,
  # cJSON cannot read 0.5 in an app whose locale has a decimal comma.
  set_source_files_properties(${fsk_bundled_sources} PROPERTIES
                              COMPILE_OPTIONS "-w;$<$<CONFIG:Release>:-Os>"
                              COMPILE_DEFINITIONS "NOUNCRYPT;MINIZIP_FOPEN_NO_64;NO_GZIP;ENABLE_LOCALES")
endif()

function(fsk_add_library target kind name)
  add_library(${target} ${kind} $<TARGET_OBJECTS:fsk_objects>)
  add_library(facesticker::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME facesticker EXPORT_NAME ${name}
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:fsk_dependencies>)
  if(XCODE)
    # Xcode builds no target that has only object files.
    file(CONFIGURE OUTPUT empty.c CONTENT "")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
  endif()
endfunction()

fsk_add_library(facesticker_static STATIC facesticker)

if(NOT EMSCRIPTEN)
  fsk_add_library(facesticker_shared SHARED shared)
  set_target_properties(facesticker_shared PROPERTIES
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT FSK_INSTALL)
    set_target_properties(facesticker_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(APPLE)
    target_link_options(facesticker_shared PRIVATE LINKER:-dead_strip)
  else()
    # Google Play takes only libraries that load on devices with 16 KB pages.
    target_link_options(facesticker_shared PRIVATE
                        LINKER:--gc-sections,--exclude-libs,ALL,-z,max-page-size=16384)
  endif()
endif()
