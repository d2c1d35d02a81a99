# Somebody else's project. consumers.sh copies it out of the checkout and builds it in each way.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(facesticker GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  set(flags_before "${CMAKE_C_FLAGS}|${CMAKE_C_STANDARD}|${CMAKE_BUILD_TYPE}")
  FetchContent_MakeAvailable(facesticker)

  get_directory_property(options COMPILE_OPTIONS)
  if(options OR NOT flags_before STREQUAL "${CMAKE_C_FLAGS}|${CMAKE_C_STANDARD}|${CMAKE_BUILD_TYPE}")
    message(FATAL_ERROR "facesticker changed its parent's flags")
  endif()
  if(TARGET facesticker OR TARGET fsk_toolkit OR DEFINED FSK_EGL_LIBRARY OR DEFINED glfw3_DIR)
    message(FATAL_ERROR "facesticker brought more than the library")
  endif()
else()
  find_package(facesticker 1.0 REQUIRED)
endif()

add_executable(app app.c)
target_link_libraries(app PRIVATE facesticker::facesticker EGL)

add_executable(beauty beauty.c)
target_link_libraries(beauty PRIVATE facesticker::facesticker EGL)

add_executable(app_shared app.c)
target_link_libraries(app_shared PRIVATE facesticker::shared EGL)

# An app with its own stb_image, cJSON, minizip and glad. All of our archive is linked, so that any
# name that both define is an error.
if(SOURCES)
  add_custom_command(OUTPUT glad/src/gles2.c
                     COMMAND glad --quiet --reproducible --api gles2=2.0 --extensions= --out-path glad c)
  file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
  set(minizip ${SOURCES}/zlib/contrib/minizip)
  add_executable(app_with_copies app.c glad/src/gles2.c ${PROJECT_BINARY_DIR}/stb.c
                 ${SOURCES}/cjson/cJSON.c ${minizip}/unzip.c ${minizip}/ioapi.c)
  target_include_directories(app_with_copies PRIVATE ${PROJECT_BINARY_DIR}/glad/include
                             ${SOURCES}/headers/usr/include/stb)
  target_link_libraries(app_with_copies PRIVATE -Wl,--whole-archive
                        $<TARGET_FILE:facesticker::facesticker> -Wl,--no-whole-archive
                        facesticker::facesticker EGL z)
endif()
