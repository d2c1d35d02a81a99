# The examples use the tool's toolkit for files, tracks and a windowless GL context.
set(assets ${PROJECT_SOURCE_DIR}/assets)

function(fsk_add_example name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE fsk_toolkit)
endfunction()

function(fsk_test_example name)
  if(FSK_BUILD_TESTS)
    add_test(NAME example_${name} COMMAND ${name} ${ARGN})
    set_tests_properties(example_${name} PROPERTIES LABELS examples TIMEOUT ${test_timeout_s})
  endif()
endfunction()

if(FSK_WITH_3D)
  fsk_add_example(animation animation.c)
  fsk_test_example(animation)
endif()

if(FSK_WITH_GL)
  fsk_add_example(minimal minimal.c)
  fsk_test_example(minimal ${assets}/packs/cat ${assets}/face.json ${assets}/face.png minimal.png)

  find_package(glfw3 3.3 QUIET)
  find_package(Threads)
  if(glfw3_FOUND AND FSK_WITH_THREADS AND FSK_WITH_3D)
    fsk_add_example(viewer viewer/main.c viewer/camera.c viewer/panel.c viewer/reloader.c)
    target_link_libraries(viewer PRIVATE glfw Threads::Threads)
  else()
    message(STATUS "Leaving out the viewer, which needs GLFW (libglfw3-dev), threads and 3D")
  endif()
endif()
