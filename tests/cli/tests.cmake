# The words that start the tool, as C strings: the emulator's first, in a cross build.
set(tool_command NULL)
if(TARGET facesticker AND (CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING))
  set(tool_command ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:facesticker>)
  list(TRANSFORM tool_command REPLACE "(.+)" "\"\\1\"")
  list(JOIN tool_command , tool_command)

  # Only the tests that run the tool wait for it to be built.
  foreach(source IN LISTS sources)
    file(STRINGS ${CMAKE_CURRENT_SOURCE_DIR}/${source} uses_tool REGEX "run_tool\\.h")
    if(uses_tool)
      get_filename_component(name ${source} NAME_WE)
      add_dependencies(${name} facesticker)
    endif()
  endforeach()
endif()
set_source_files_properties(cli/run_tool.c PROPERTIES COMPILE_DEFINITIONS
                            "TOOL_COMMAND=${tool_command}")

find_program(FSK_XVFB_RUN xvfb-run)
if(TARGET viewer AND FSK_XVFB_RUN AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME example_viewer
           COMMAND ${FSK_XVFB_RUN} --auto-servernum ${CMAKE_CURRENT_LIST_DIR}/viewer_reloads.sh
                   $<TARGET_FILE:viewer> ${PROJECT_SOURCE_DIR}/assets)
  set_tests_properties(example_viewer PROPERTIES LABELS examples)
endif()
