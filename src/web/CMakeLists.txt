# The library as WebAssembly, in dist/ of this folder. build.sh runs this through Emscripten.
cmake_minimum_required(VERSION 3.21)
project(facesticker_web C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Threads would need a server that isolates the page from other origins.
set(FSK_WITH_THREADS OFF)
add_compile_options(-msimd128)
add_subdirectory(${PROJECT_SOURCE_DIR}/../.. facesticker)

add_executable(wasm fields.c glue.c)
target_compile_options(wasm PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${FSK_WERROR}>:-Werror>)
target_link_libraries(wasm PRIVATE facesticker::facesticker)

# The module exports the functions that wasm.d.ts declares.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lib/wasm.d.ts)
file(READ lib/wasm.d.ts declarations)
string(REGEX MATCHALL "  _[a-z0-9_]+" exports "${declarations}")
list(TRANSFORM exports STRIP)
list(JOIN exports , exports)

# Without MODULARIZE, its globals would clash with those of MediaPipe, which Emscripten also built.
# ASYNCIFY lets the opening of a pack pause, so that the page can draw.
target_link_options(wasm PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
                    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB -sFILESYSTEM=0 -sWASM_BIGINT
                    -sASYNCIFY -sASYNCIFY_STACK_SIZE=65536 -sEXPORTED_FUNCTIONS=${exports}
                    -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString,ccall)
