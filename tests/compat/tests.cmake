find_program(FSK_PYTHON python3 NO_CMAKE_FIND_ROOT_PATH)
add_test(NAME bindings COMMAND ${FSK_PYTHON} ${CMAKE_CURRENT_LIST_DIR}/bindings.py)
set_tests_properties(bindings PROPERTIES LABELS compat DISABLED $<NOT:$<BOOL:${FSK_PYTHON}>>)

if(NOT FSK_WITH_3D OR NOT TARGET facesticker_shared)
  return()
endif()
set(frozen ${CMAKE_CURRENT_LIST_DIR})

# The shared library offers nothing but the public API. fsk_dependencies is here for stb's headers.
add_executable(list_app compat/list_app.c compat/list_backend.c)
target_link_libraries(list_app PRIVATE facesticker_shared fsk_dependencies)
foreach(picture stickers layers list_models cain)
  string(REPLACE list_ "" pack ${picture})
  add_test(NAME compat_list_${pack} COMMAND list_app ${frozen}/packs/${pack} ${frozen}/track.txt
                                    ${frozen}/pictures/${picture}.png compat_list_${pack}.png)
  set_tests_properties(compat_list_${pack} PROPERTIES LABELS compat)
endforeach()

if(NOT FSK_WITH_GL)
  return()
endif()
add_executable(camera_app compat/camera_app.c)
target_link_libraries(camera_app PRIVATE facesticker_shared fsk_dependencies ${FSK_EGL_LIBRARY}
                      ${FSK_GLES_LIBRARY})

foreach(pack stickers layers models cain)
  add_test(NAME compat_${pack} COMMAND camera_app ${frozen}/packs/${pack} ${frozen}/track.txt
                                       ${frozen}/pictures/${pack}.png compat_${pack}.png)
  set_tests_properties(compat_${pack} PROPERTIES LABELS compat)
endforeach()
set_tests_properties(compat_stickers PROPERTIES FAIL_REGULAR_EXPRESSION "^differs") # No sound came.

if(NOT FSK_WITH_EFFECTS OR NOT FSK_WITH_WEBP OR NOT FSK_WITH_MESHOPT)
  return()
endif()
add_executable(slots_app compat/slots_app.c)
target_link_libraries(slots_app PRIVATE facesticker_shared fsk_dependencies ${FSK_EGL_LIBRARY}
                      ${FSK_GLES_LIBRARY})
foreach(pack motion materials)
  add_test(NAME compat_${pack}
           COMMAND slots_app ${frozen}/packs/effects ${frozen}/packs/${pack} ${frozen}/track.txt
                   ${frozen}/pictures/${pack}.png compat_${pack}.png)
  set_tests_properties(compat_${pack} PROPERTIES LABELS compat)
endforeach()
