# Assembles the page in site/ of the build folder. build.sh runs this through Emscripten.
cmake_minimum_required(VERSION 3.21)
project(facesticker_web C)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(site ${PROJECT_BINARY_DIR}/site)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Threads would need a server that isolates the page from other origins.
set(FSK_WITH_THREADS OFF)
add_compile_options(-msimd128)
add_subdirectory(${root} facesticker)

add_executable(wasm glue.c)
set_target_properties(wasm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site})
target_compile_options(wasm PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${FSK_WERROR}>:-Werror>)
target_link_libraries(wasm PRIVATE facesticker::facesticker)
# Without MODULARIZE, its globals would clash with those of MediaPipe, which Emscripten also built.
target_link_options(wasm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sFILESYSTEM=0
                    -sEXPORTED_FUNCTIONS=_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString,ccall)

file(MAKE_DIRECTORY ${site}/packs)
file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
foreach(file IN LISTS page ITEMS ${root}/assets/demo.json ${root}/assets/demo.mp4)
  configure_file(${file} ${site}/ COPYONLY)
endforeach()
file(COPY node_modules/@mediapipe/face_mesh DESTINATION ${site})

# Each sample pack becomes a zip, and packs.json lists them.
file(GLOB configs CONFIGURE_DEPENDS ${root}/assets/packs/*/config.json)
set(index "[]")
set(zips "")
foreach(config IN LISTS configs)
  cmake_path(GET config PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  add_custom_command(OUTPUT ${site}/packs/${name}.zip DEPENDS ${files}
                     COMMAND ${CMAKE_COMMAND} -E tar cf ${site}/packs/${name}.zip --format=zip ${name}
                     WORKING_DIRECTORY ${root}/assets/packs VERBATIM)
  list(LENGTH zips count)
  string(JSON index SET "${index}" ${count} "\"${name}.zip\"")
  list(APPEND zips ${site}/packs/${name}.zip)
endforeach()
file(CONFIGURE OUTPUT ${site}/packs.json CONTENT "@index@\n" @ONLY)
add_custom_target(packs ALL DEPENDS ${zips})
