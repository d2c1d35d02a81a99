# The library is compiled once, as the static library, and the shared one is linked from that. It is
# no OBJECT library, because Xcode cannot link one in which two files have the same name.
set(modules core image face config frames draw nodes nodes/particles pack pack/dialects player)
if(FSK_WITH_3D)
  list(APPEND modules anim gltf expression nodes/model)
endif()
if(FSK_WITH_EFFECTS)
  list(APPEND modules draw/effects nodes/effects)
endif()
if(FSK_WITH_GL)
  list(APPEND modules gl)
endif()

function(fsk_add_library target kind name)
  add_library(${target} ${kind})
  add_library(facesticker::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME facesticker EXPORT_NAME ${name}
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()

fsk_add_library(facesticker_static STATIC facesticker)
target_include_directories(facesticker_static PRIVATE .)
target_link_libraries(facesticker_static PRIVATE $<BUILD_INTERFACE:fsk_dependencies>)
target_compile_options(facesticker_static PRIVATE -Wpedantic -Wconversion -Wno-sign-conversion)

# A release has -O3 only for the loops that it speeds up, and -Os for most of what loads a pack.
# Xcode cannot give a file other options in each configuration, so a generator that has several
# configurations uses these files' options in all of them.
target_compile_options(facesticker_static PRIVATE $<$<CONFIG:Release>:-O2>
                       "$<$<C_COMPILER_ID:GNU>:-fno-align-functions;-fno-inline-functions>")
get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
string(TOLOWER "${CMAKE_BUILD_TYPE}" build_type)
if(has_configurations OR build_type STREQUAL "release")
  file(GLOB hot_sources anim/kernels_*.c anim/morph.c anim/pose.c image/image.c gl/planes.c
       face/fit.c face/smoother.c face/history.c face/observation.c face/surface_fit.c
       face/visibility.c face/behind_head.c image/scale.c image/png_filters.c nodes/model/asset.c
       nodes/particles/quads.c frames/trim.c)
  set_property(SOURCE ${hot_sources} PROPERTY COMPILE_OPTIONS -O3)
  file(GLOB loading_sources core/source*.c core/error.c config/*.c pack/*.c pack/dialects/*.c
       gltf/*.c expression/*.c nodes/kinds.c nodes/node.c nodes/*/kind.c nodes/effects/cube*.c
       nodes/model/binding.c nodes/model/model_set.c nodes/model/textures.c nodes/model/fit.c
       frames/budget.c frames/find.c frames/load.c frames/names.c frames/atlas.c frames/pictures.c
       anim/bake.c anim/strip.c anim/runs.c anim/skeleton.c anim/frame_times.c
       nodes/model/layout.c nodes/model/shading.c nodes/model/solidity.c nodes/model/padding.c
       player/properties.c player/queries.c player/photo.c player/scene.c player/inbox.c
       core/path.c image/exif.c image/jpeg.c image/png.c gl/api.c gl/context.c)
  list(FILTER loading_sources EXCLUDE REGEX "gltf/(accessor|instance)")
  set_property(SOURCE ${loading_sources} ${fsk_bundled_sources} PROPERTY COMPILE_OPTIONS -Os)
endif()
# A tenth of the smallest build would be tables for unwinding the stack.
target_compile_options(facesticker_static PRIVATE
                       "$<$<CONFIG:MinSizeRel>:-fno-unwind-tables;-fno-asynchronous-unwind-tables>")

foreach(module IN LISTS modules)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.c)
  target_sources(facesticker_static PRIVATE ${sources})
  # A module with generated files or flags of its own says so beside its sources.
  include(${module}/module.cmake OPTIONAL)
endforeach()

# Without 3D, the model kinds are still read from a config, and then refused. The smallest build
# has no room for their keys, and refuses them by their type alone.
if(FSK_WITH_SURFACE)
  target_sources(facesticker_static PRIVATE nodes/model/kind.c)
endif()

if(fsk_bundled_sources)
  # Not every C library has fopen64. Before API 24, Android also hides fseeko from a file that
  # defines __USE_FILE_OFFSET64, as minizip does; there it seeks with fseek.
  set(minizip_files MINIZIP_FOPEN_NO_64)
  if(ANDROID)
    include(CheckSymbolExists)
    set(CMAKE_REQUIRED_DEFINITIONS -D_FILE_OFFSET_BITS=64 -D__USE_FILE_OFFSET64)
    check_symbol_exists(fseeko stdio.h FSK_HAVE_FSEEKO)
    if(NOT FSK_HAVE_FSEEKO)
      set(minizip_files USE_FILE32API)
    endif()
  endif()
  target_sources(facesticker_static PRIVATE ${fsk_bundled_sources})
  set_property(SOURCE ${fsk_bundled_sources} APPEND PROPERTY COMPILE_OPTIONS -w)
  set_property(SOURCE ${fsk_cpp_sources} APPEND PROPERTY COMPILE_OPTIONS
               -xc++ -std=c++11 -nostdinc++ -fno-exceptions -DNDEBUG)
  # Packs are never encrypted. Older zlibs define fdopen away on a Mac, which breaks Apple's
  # stdio.h.
  set_property(SOURCE ${fsk_bundled_sources} APPEND PROPERTY COMPILE_DEFINITIONS
               NOUNCRYPT NO_GZIP ${minizip_files} fdopen=fdopen)
endif()

if(FSK_BUILD_SHARED AND NOT EMSCRIPTEN)
  fsk_add_library(facesticker_shared SHARED shared)
  set_target_properties(facesticker_shared PROPERTIES
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT FSK_INSTALL)
    set_target_properties(facesticker_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  # CMake builds no target without a source file.
  file(CONFIGURE OUTPUT empty.c CONTENT "")
  target_sources(facesticker_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
  if(APPLE)
    target_link_libraries(facesticker_shared PRIVATE facesticker_static)
    target_link_options(facesticker_shared PRIVATE LINKER:-dead_strip
                        LINKER:-force_load,$<TARGET_FILE:facesticker_static>)
  else()
    target_link_libraries(facesticker_shared PRIVATE
                          -Wl,--whole-archive facesticker_static -Wl,--no-whole-archive)
    # The script hides the symbols of dependencies that are installed as static libraries.
    # Google Play takes only libraries that load on devices with 16 KB pages.
    target_link_options(facesticker_shared PRIVATE
                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cmake/exports.map
                        LINKER:--gc-sections,-Bsymbolic-functions,-z,max-page-size=16384)
  endif()
endif()
