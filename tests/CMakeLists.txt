# Every <folder>/test_*.c is a test program, every bench/bench_*.c a benchmark, and every
# fuzz/fuzz_*.c a libFuzzer target. The other .c files of a folder are helpers, shared by all.
find_library(FSK_CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(platform|compat)/")
if(NOT FSK_WITH_3D)
  list(FILTER sources EXCLUDE REGEX "anim|gltf|expression|3d")
endif()
if(NOT FSK_WITH_EFFECTS)
  list(FILTER sources EXCLUDE REGEX "effects|cube")
endif()
if(NOT FSK_WITH_GL)
  list(FILTER sources EXCLUDE REGEX "(^|/|_)gl(/|_|\\.)")
endif()

set(program_pattern "/(test|bench|fuzz)_[^/]*$")
set(helpers ${sources})
list(FILTER helpers EXCLUDE REGEX ${program_pattern})
list(FILTER sources INCLUDE REGEX ${program_pattern})

add_library(fsk_test_support STATIC ${helpers})
target_include_directories(fsk_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fsk_test_support
                      PUBLIC fsk_toolkit facesticker_static fsk_dependencies ${FSK_CMOCKA_LIBRARY})
target_compile_definitions(fsk_test_support PUBLIC FSK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           FSK_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Fixtures are compressed with zlib, of which the library bundles only the half that inflates.
if(fsk_zlib_SOURCE_DIR)
  set(deflate_sources compress.c deflate.c trees.c)
  list(TRANSFORM deflate_sources PREPEND ${fsk_zlib_SOURCE_DIR}/)
  target_sources(fsk_test_support PRIVATE ${deflate_sources})
  set_source_files_properties(${deflate_sources} PROPERTIES COMPILE_OPTIONS -w)
endif()

# cmocka ends with success when it has skipped every case. This is how its output ends then.
set(all_skipped "PASSED  \\] 0 test.* SKIPPED TEST\\(S\\)\n$")

foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fsk_test_support)
  if(name MATCHES "^test_")
    add_test(NAME ${name} COMMAND ${name})
    get_filename_component(folder ${source} DIRECTORY)
    set_tests_properties(${name} PROPERTIES LABELS ${folder} SKIP_REGULAR_EXPRESSION "${all_skipped}")
  elseif(name MATCHES "^fuzz_(.*)" AND FSK_SANITIZE MATCHES "fuzzer")
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  elseif(name MATCHES "^fuzz_(.*)")
    # Without libFuzzer, fuzz/replay.c supplies a main that runs the corpus.
    add_test(NAME ${name} COMMAND ${name} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus/${CMAKE_MATCH_1})
  endif()
endforeach()

# A folder that needs more than the above says so beside its tests.
file(GLOB extras CONFIGURE_DEPENDS */tests.cmake)
foreach(extra IN LISTS extras)
  include(${extra})
endforeach()

# At -O3, most tests take longer to compile than to run. Benchmarks and their helpers keep it.
get_directory_property(programs BUILDSYSTEM_TARGETS)
list(FILTER programs EXCLUDE REGEX "^bench_|^fsk_test_support$")
set_property(TARGET ${programs} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT ${test_timeout_s})
# The slowest tests start first, so that no core waits for them at the end.
list(FILTER tests INCLUDE REGEX "load_bounds|video|real_tracks|materials|share_group")
set_tests_properties(${tests} PROPERTIES COST 100)

configure_file(support/shared_data.cmake.in shared_data.cmake @ONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/shared_data.cmake)
