# The library's dependencies, gathered in the interface target fsk_dependencies. Each is the
# installed one if there is one. Otherwise its source is fetched and compiled into the library,
# with every symbol renamed to start with fsk_, since the app may well have a copy of its own.
include(FetchContent)

add_library(fsk_dependencies INTERFACE)
target_compile_definitions(fsk_dependencies INTERFACE CGLM_ALL_UNALIGNED)
set(fsk_bundled_sources "")
set(fsk_cpp_sources "")
set(fsk_bundled_symbols "")

# The names are ours, so that they do not take the place of a parent project's declarations.
# SOURCE_SUBDIR names no real folder, which keeps their own CMake projects out of the build.
macro(fsk_declare name repository commit)
  FetchContent_Declare(fsk_${name} GIT_REPOSITORY https://github.com/${repository}.git
                       GIT_TAG ${commit} SOURCE_SUBDIR none)
endmacro()
fsk_declare(cjson DaveGamble/cJSON c859b25da02955fef659d658b8f324b5cde87be3) # 1.7.19
fsk_declare(stb nothings/stb 5736b15f7ea0ffb08dd38af21067c314d6a3aae9) # stb_image 2.28
fsk_declare(cglm recp/cglm 144d1e7c29b3b0c6dede7917a0476cc95248559c) # 0.9.6
fsk_declare(zlib madler/zlib 51b7f2abdade71cd9bb0e7a373ef2610ec6f9daf) # 1.3.1, with minizip
fsk_declare(utf8proc JuliaStrings/utf8proc e5e799221b45bbb90f5fdc5c69b6b8dfbf017e78) # 2.11.3
fsk_declare(webp webmproject/libwebp a4d7a715337ded4451fec90ff8ce79728e04126c) # 1.5.0
fsk_declare(meshopt zeux/meshoptimizer 4affad044571506a5724c9a6f15424f43e86f731) # 0.22

# Uses the installed header and library, and says in `installed` whether they are there. It does
# not look if the user has named a folder with the source.
function(fsk_use_installed name)
  cmake_parse_arguments(wanted "" "HEADER;LIBRARY;SOURCE" "" ${ARGN})
  set(installed FALSE PARENT_SCOPE)
  if(FSK_BUNDLE_DEPENDENCIES OR FETCHCONTENT_SOURCE_DIR_FSK_${wanted_SOURCE})
    return()
  endif()
  string(TOLOWER ${name} folder)
  find_path(FSK_${name}_INCLUDE ${wanted_HEADER} PATH_SUFFIXES ${folder})
  if(wanted_LIBRARY)
    find_library(FSK_${name}_LIBRARY ${wanted_LIBRARY})
  endif()
  if(FSK_${name}_INCLUDE AND (FSK_${name}_LIBRARY OR NOT wanted_LIBRARY))
    target_include_directories(fsk_dependencies SYSTEM INTERFACE ${FSK_${name}_INCLUDE})
    target_link_libraries(fsk_dependencies INTERFACE ${FSK_${name}_LIBRARY})
    set(installed TRUE PARENT_SCOPE)
  endif()
endfunction()

# Fetches the source, and uses the headers and the listed .c files of one of its folders, which it
# gives back in `folder`.
function(fsk_use_source name subfolder)
  FetchContent_MakeAvailable(fsk_${name})
  set(folder ${fsk_${name}_SOURCE_DIR}/${subfolder})
  message(STATUS "facesticker: using the source in ${folder}")
  target_include_directories(fsk_dependencies SYSTEM INTERFACE ${folder})
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
  set(fsk_bundled_sources ${fsk_bundled_sources} ${files} PARENT_SCOPE)
  set(folder ${folder} PARENT_SCOPE)
endfunction()

# Renames the symbols that the pattern's one group finds in a file, and those listed after it.
function(fsk_rename_symbols file pattern)
  file(READ ${file} text)
  string(REGEX MATCHALL "${pattern}" symbols "${text}")
  list(TRANSFORM symbols REPLACE "${pattern}" "\\1")
  set(fsk_bundled_symbols ${fsk_bundled_symbols} ${symbols} ${ARGN} PARENT_SCOPE)
endfunction()

fsk_use_installed(CJSON HEADER cJSON.h LIBRARY cjson SOURCE CJSON)
if(NOT installed)
  fsk_use_source(cjson . cJSON.c)
  fsk_rename_symbols(${folder}/cJSON.c "\\) (cJSON_[A-Za-z]+) *\\(" cJSON_Duplicate_rec)
endif()

fsk_use_installed(STB HEADER stb_image.h SOURCE STB)
if(NOT installed)
  fsk_use_source(stb .)
endif()

fsk_use_installed(CGLM HEADER cglm/cglm.h SOURCE CGLM)
if(NOT installed)
  fsk_use_source(cglm include)
endif()

if(FSK_WITH_ZIP)
  fsk_use_installed(MINIZIP HEADER unzip.h LIBRARY minizip SOURCE ZLIB)
  if(NOT installed)
    fsk_use_source(zlib contrib/minizip unzip.c ioapi.c)
    fsk_rename_symbols(${folder}/unzip.c "ZEXPORT (unz[A-Za-z0-9_]+)" unz_copyright)
    fsk_rename_symbols(${folder}/ioapi.h " (fill_[a-z0-9_]+)" call_zopen64 call_zseek64 call_ztell64)
  endif()
endif()

# For PNGs as well as zips. Android and iOS have a zlib, which their updates keep safe.
fsk_use_installed(ZLIB HEADER zlib.h LIBRARY z)
if(NOT installed)
  fsk_use_source(zlib . adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
  # zconf.h lists its symbols for Z_PREFIX. Those that end in Init are macros in zlib.h.
  fsk_rename_symbols(${folder}/zconf.h "define ([a-z][A-Za-z0-9_]+) +z_" z_errmsg)
  list(FILTER fsk_bundled_symbols EXCLUDE REGEX "Init2?$|^gz")
endif()

if(FSK_WITH_UNICODE)
  fsk_use_installed(UTF8PROC HEADER utf8proc.h LIBRARY utf8proc SOURCE UTF8PROC)
  if(NOT installed)
    fsk_use_source(utf8proc . utf8proc.c)
    fsk_rename_symbols(${folder}/utf8proc.h "[ *](utf8proc_[A-Za-z0-9_]+)\\(" utf8proc_utf8class)
    # Without this, its header exports every function.
    target_compile_definitions(fsk_dependencies INTERFACE UTF8PROC_STATIC)
  endif()
endif()

if(FSK_WITH_WEBP)
  fsk_use_installed(WEBP HEADER webp/decode.h LIBRARY webp SOURCE WEBP)
  if(NOT installed)
    fsk_use_source(webp src)
    file(GLOB files ${folder}/dec/*.[ch] ${folder}/dsp/*.[ch] ${folder}/utils/*.[ch])
    list(FILTER files EXCLUDE REGEX "/[^/]*(enc|cost|ssim|writer|mips|msa|levels_utils)[^/]*$")
    foreach(file IN LISTS files)
      fsk_rename_symbols(${file} "[ *](k?(VP8|WebP)[A-Za-z0-9_]+)")
    endforeach()
    list(APPEND fsk_bundled_symbols GetColorPalette PaletteSort PrepareMapToPalette SearchColorNoIdx)
    list(FILTER files INCLUDE REGEX "\\.c$")
    list(APPEND fsk_bundled_sources ${files})
    target_include_directories(fsk_dependencies SYSTEM INTERFACE ${folder}/..)
    # Without this, its headers export every function.
    target_compile_definitions(fsk_dependencies INTERFACE WEBP_EXTERN=extern)
  endif()
endif()

# Its decoders are C++ that needs no C++ library. The C compiler's driver builds them, so that the
# app's project need not enable C++.
if(FSK_WITH_MESHOPT AND FSK_WITH_3D)
  fsk_use_installed(MESHOPT HEADER meshoptimizer.h LIBRARY meshoptimizer SOURCE MESHOPT)
  if(NOT installed)
    fsk_use_source(meshopt src)
    fsk_rename_symbols(${folder}/meshoptimizer.h " (meshopt_[A-Za-z]+)\\(" meshopt)
    foreach(name indexcodec vertexcodec vertexfilter)
      file(CONFIGURE OUTPUT meshopt_${name}.c CONTENT "#include \"${name}.cpp\"\n")
      list(APPEND fsk_cpp_sources ${PROJECT_BINARY_DIR}/meshopt_${name}.c)
    endforeach()
    list(APPEND fsk_bundled_sources ${fsk_cpp_sources})
  endif()
endif()

if(fsk_bundled_sources)
  list(REMOVE_DUPLICATES fsk_bundled_symbols)
  list(TRANSFORM fsk_bundled_symbols REPLACE "(.+)" "#define \\1 fsk_\\1\n" OUTPUT_VARIABLE lines)
  # libwebp redefines these two as macros that take arguments.
  foreach(name VP8GetValue VP8GetSignedValue)
    list(PREPEND lines "#pragma redefine_extname ${name} fsk_${name}\n")
  endforeach()
  list(JOIN lines "" lines)
  file(CONFIGURE OUTPUT fsk_bundled_names.h CONTENT "@lines@" @ONLY)
  target_compile_options(fsk_dependencies INTERFACE
                         "SHELL:-include \"${PROJECT_BINARY_DIR}/fsk_bundled_names.h\"")
endif()

target_link_libraries(fsk_dependencies INTERFACE m)
if(FSK_WITH_THREADS)
  find_package(Threads REQUIRED)
  target_link_libraries(fsk_dependencies INTERFACE ${CMAKE_THREAD_LIBS_INIT})
endif()
