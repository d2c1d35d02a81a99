# What `cmake --install` and CPack deliver. Nothing in it names the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(target facesticker_static facesticker_shared)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT facesticker INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY include/facesticker TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)
install(DIRECTORY shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/facesticker) # For other backends.
if(FSK_BUILD_TOOL)
  install(TARGETS facesticker)
  install(DIRECTORY assets/packs DESTINATION ${CMAKE_INSTALL_DATADIR}/facesticker OPTIONAL)
  install(FILES assets/face.png assets/face.json assets/demo.json assets/demo.mp4
          DESTINATION ${CMAKE_INSTALL_DATADIR}/facesticker OPTIONAL)
endif()

# What the static library needs beside it, as linker flags: /usr/lib/libz.so becomes -lz.
get_target_property(libraries fsk_dependencies INTERFACE_LINK_LIBRARIES)
list(FILTER libraries EXCLUDE REGEX "^::@") # CMake's own marks of where an item was added.
set(link_flags "")
foreach(library IN LISTS libraries)
  if(library MATCHES "^(.*)/lib([^/.]+)\\.[^/]*$")
    set(library ${CMAKE_MATCH_2})
    if(NOT CMAKE_MATCH_1 IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND link_flags -L${CMAKE_MATCH_1})
    endif()
  endif()
  list(APPEND link_flags ${library})
endforeach()
list(TRANSFORM link_flags PREPEND -l REGEX "^[^-]")

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/facesticker)
install(EXPORT facesticker NAMESPACE facesticker:: FILE facesticker-targets.cmake
        DESTINATION ${package_folder})
configure_file(src/cmake/facesticker-config.cmake.in facesticker-config.cmake @ONLY)
write_basic_package_version_file(facesticker-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/facesticker-config.cmake
              ${PROJECT_BINARY_DIR}/facesticker-config-version.cmake
        DESTINATION ${package_folder})

list(JOIN link_flags " " private_libraries)
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(src/cmake/facesticker.pc.in facesticker.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/facesticker.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_VENDOR "The facesticker authors")
  set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
  set(CPACK_PACKAGE_DESCRIPTION "The library, its headers, the tool and sample packs.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(recommended ffmpeg libegl-mesa0 libgl1-mesa-dri libcjson-dev libminizip-dev libutf8proc-dev
      libwebp-dev libmeshoptimizer-dev zlib1g-dev)
  list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
  include(CPack)
endif()
