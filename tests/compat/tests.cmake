if(NOT FSK_WITH_GL OR NOT FSK_WITH_3D OR NOT TARGET facesticker_shared)
  return()
endif()

# The shared library offers nothing but the public API. fsk_dependencies is here for stb's headers.
add_executable(camera_app compat/camera_app.c)
target_link_libraries(camera_app PRIVATE facesticker_shared fsk_dependencies ${FSK_EGL_LIBRARY}
                      ${FSK_GLES_LIBRARY})

set(frozen ${CMAKE_CURRENT_LIST_DIR})
foreach(pack stickers layers models cain)
  add_test(NAME compat_${pack} COMMAND camera_app ${frozen}/packs/${pack} ${frozen}/track.txt
                                       ${frozen}/pictures/${pack}.png compat_${pack}.png)
  set_tests_properties(compat_${pack} PROPERTIES LABELS compat)
endforeach()
set_tests_properties(compat_stickers PROPERTIES FAIL_REGULAR_EXPRESSION "^differs") # No sound came.
