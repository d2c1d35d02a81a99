# libfacesticker_jni, with the library inside. Point Gradle's externalNativeBuild at this file.
# On a desktop it also makes facesticker.jar. It compiles the library, unless FSK_INSTALLED_PREFIX
# says where one is installed.
cmake_minimum_required(VERSION 3.21)
project(facesticker_jni LANGUAGES C)

if(FSK_INSTALLED_PREFIX)
  find_package(facesticker REQUIRED PATHS ${FSK_INSTALLED_PREFIX} NO_DEFAULT_PATH)
else()
  # Gradle builds and packs every shared library that a project defines, used or not.
  set(FSK_BUILD_SHARED OFF)
  add_subdirectory(../.. facesticker)
endif()

add_library(facesticker_jni SHARED bridge.c classes.c controls.c faces.c fields.c inputs.c
            outputs.c packs.c players.c renderers.c sources.c)
set_target_properties(facesticker_jni PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_link_libraries(facesticker_jni PRIVATE facesticker::facesticker)
# Every native method is handed an environment and a class, needed or not.
target_compile_options(facesticker_jni PRIVATE -Wall -Wextra -Wno-unused-parameter
                       $<$<BOOL:${FSK_WERROR}>:-Werror>)
target_link_options(facesticker_jni PRIVATE
                    LINKER:--gc-sections,--exclude-libs,ALL,-z,max-page-size=16384)

if(NOT ANDROID)
  find_package(JNI REQUIRED COMPONENTS JVM)
  target_include_directories(facesticker_jni SYSTEM PRIVATE ${JNI_INCLUDE_DIRS})

  find_package(Java REQUIRED COMPONENTS Development)
  include(UseJava)
  # Android takes Java 8.
  set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -g -parameters -Xlint:all)
  if(FSK_WERROR)
    list(APPEND CMAKE_JAVA_COMPILE_FLAGS -Werror)
  endif()
  file(GLOB classes CONFIGURE_DEPENDS java/facesticker/*.java)
  add_jar(facesticker_jar SOURCES ${classes} OUTPUT_NAME facesticker
          RESOURCES NAMESPACE META-INF/proguard facesticker.pro)
  install_jar(facesticker_jar DESTINATION share/java)
  install(TARGETS facesticker_jni)
endif()
