# fsk_toolkit holds what the tool, the examples and the tests share: files, pictures and tracks.
file(GLOB sources CONFIGURE_DEPENDS toolkit/*.c)
if(NOT FSK_WITH_GL)
  list(FILTER sources EXCLUDE REGEX "/gl_[^/]*$")
endif()
add_library(fsk_toolkit STATIC ${sources})
target_include_directories(fsk_toolkit PUBLIC .)
target_link_libraries(fsk_toolkit PUBLIC facesticker_static fsk_dependencies)
# At -O3, stb's picture writer takes ten times as long to compile.
target_compile_options(fsk_toolkit PRIVATE $<$<CONFIG:Release>:-O2>)
# The library's own code reads tracks, pictures and frame names, and makes messages printable.
set_source_files_properties(toolkit/track.c toolkit/failure.c toolkit/picture.c
                            controls.c PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)
if(FSK_SANITIZE)
  # stb's JPEG writer shifts used bits out of an int, and never reads them again.
  set_source_files_properties(toolkit/picture.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
endif()
if(FSK_WITH_GL)
  find_library(FSK_EGL_LIBRARY EGL REQUIRED)
  find_library(FSK_GLES_LIBRARY GLESv2 REQUIRED)
  target_link_libraries(fsk_toolkit PUBLIC ${FSK_EGL_LIBRARY} ${FSK_GLES_LIBRARY})
endif()

if(NOT FSK_BUILD_TOOL)
  return()
endif()

# Each <name>_command.c defines one command; see command.h.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
if(NOT FSK_WITH_3D)
  list(FILTER sources EXCLUDE REGEX "^(pose|import|expression|sheet)_")
endif()
if(NOT FSK_WITH_GL)
  list(FILTER sources EXCLUDE REGEX "^(render|sheet)_")
endif()
set(commands ${sources})
list(FILTER commands INCLUDE REGEX "_command\\.c$")
list(TRANSFORM commands REPLACE "(.*)\\.c" "COMMAND(\\1)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT commands.inc CONTENT "@commands@\n" @ONLY)

add_executable(facesticker ${sources})
set_target_properties(facesticker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(facesticker PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(facesticker PRIVATE fsk_toolkit)
# Rows of option tables leave out what they do not need.
target_compile_options(facesticker PRIVATE -Wno-missing-field-initializers)

# A command with a folder or dependencies of its own adds them to the target there.
file(GLOB modules CONFIGURE_DEPENDS */module.cmake)
foreach(module IN LISTS modules)
  include(${module})
endforeach()
