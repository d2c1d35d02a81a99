# Where GL comes from, and the shaders as C strings.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/gl_generated)
target_include_directories(facesticker_static SYSTEM PRIVATE ${generated})

if(ANDROID OR IOS OR EMSCRIPTEN)
  set(linked_by_default ON)
else()
  set(linked_by_default OFF)
endif()
option(FSK_LINK_GLES "Link the platform's GLES2 instead of loading it through glad"
       ${linked_by_default})
target_compile_definitions(facesticker_static PRIVATE FSK_LINK_GLES=$<BOOL:${FSK_LINK_GLES}>)

if(NOT FSK_LINK_GLES)
  find_program(FSK_GLAD glad NO_CMAKE_FIND_ROOT_PATH)
  if(NOT FSK_GLAD)
    message(FATAL_ERROR "glad 2 was not found: install python3-glad, or `pip install glad2`")
  endif()
  # ES 2.0 alone, so that any other call fails to compile. api.c looks up the optional ones.
  add_custom_command(OUTPUT ${generated}/include/glad/gles2.h
                     COMMAND ${FSK_GLAD} --quiet --reproducible --api gles2=2.0 --extensions=
                             --out-path ${generated} c --mx --header-only
                     COMMENT "Generating the GL loader" VERBATIM)
  target_sources(facesticker_static PRIVATE ${generated}/include/glad/gles2.h)
  target_include_directories(facesticker_static SYSTEM PRIVATE ${generated}/include)
elseif(IOS)
  target_link_libraries(fsk_dependencies INTERFACE "-framework OpenGLES")
elseif(NOT EMSCRIPTEN)
  target_link_libraries(fsk_dependencies INTERFACE GLESv2)
endif()
if(NOT EMSCRIPTEN)
  target_link_libraries(fsk_dependencies INTERFACE ${CMAKE_DL_LIBS})
endif()

# shaders/mesh.frag becomes `mesh_frag`, with the files that it includes, and without comments and
# indentation. Tests find each whole shader in the build folder.
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
list(FILTER shaders EXCLUDE REGEX "\\.glsl$")
set(declarations "")
foreach(shader IN LISTS shaders)
  get_filename_component(name ${shader} NAME)
  file(READ ${shader} text)
  while(text MATCHES "#include \"([^\"]+)\"")
    file(READ ${PROJECT_SOURCE_DIR}/shaders/${CMAKE_MATCH_1} included)
    string(REPLACE "${CMAKE_MATCH_0}" "${included}" text "${text}")
  endwhile()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/shaders/${name} CONTENT "@text@" @ONLY)
  string(MAKE_C_IDENTIFIER ${name} name)
  string(REGEX REPLACE "//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\r?\n *" "\\\\n" text "${text}")
  string(APPEND declarations "static const char ${name}[] = \"${text}\";\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/fsk_shader_sources.h CONTENT "@declarations@" @ONLY)
