if(NOT FSK_WITH_GL)
  return()
endif()

target_compile_definitions(fsk_test_support PRIVATE FSK_LINK_GLES=$<BOOL:${FSK_LINK_GLES}>)

# Every GL test runs again on an ES 2.0 context.
foreach(source IN LISTS sources)
  if(source MATCHES "^gl/test_|^(player|soak)/test_.*_gl\\.c$|test_picture_effects")
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME ${name}_es2 COMMAND ${name})
    set_tests_properties(${name}_es2 PROPERTIES LABELS gl ENVIRONMENT
                         MESA_GLES_VERSION_OVERRIDE=2.0)
  endif()
endforeach()

# Mesa accepts later GLSL, so the reference compiler checks each row of the shader table as ES 1.00:
# without features, with each one, and with all of them.
find_program(FSK_GLSLANG glslangValidator NO_CMAKE_FIND_ROOT_PATH)
function(fsk_add_shader_test name vertex fragment)
  add_test(NAME shader_${name} COMMAND ${FSK_GLSLANG} -l ${ARGN} ${vertex}.vert ${fragment}.frag
           WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/shaders)
  set_tests_properties(shader_${name} PROPERTIES LABELS gl DISABLED $<NOT:$<BOOL:${FSK_GLSLANG}>>)
endfunction()
set(table ${PROJECT_SOURCE_DIR}/src/gl/shaders.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(READ ${table} text)
string(REPLACE "]" "" text "${text}") # A bracket would join the items of a list.
set(row_start "FSK_GL_([A-Z_]+)_SHADER = {([a-z0-9_]+)_vert, ([a-z0-9_]+)_frag,[ \n]*(\\.defines = {[^}]*)?")
string(REGEX MATCHALL "${row_start}" rows "${text}")
if(NOT rows)
  message(FATAL_ERROR "no rows were found in ${table}")
endif()
foreach(row IN LISTS rows)
  string(REGEX MATCH "${row_start}" row "${row}")
  string(TOLOWER ${CMAKE_MATCH_1} name)
  set(stages ${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
  string(REGEX MATCHALL "[A-Z][A-Z0-9_]*" features "${CMAKE_MATCH_4}")
  fsk_add_shader_test(${name} ${stages})
  foreach(feature IN LISTS features)
    fsk_add_shader_test(${name}_${feature} ${stages} -D${feature})
  endforeach()
  if(features MATCHES ";")
    list(TRANSFORM features PREPEND -D)
    fsk_add_shader_test(${name}_all_features ${stages} ${features})
  endif()
endforeach()
