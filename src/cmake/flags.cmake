# Compiler settings. They hold for this folder and below, so a parent project keeps its own.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_definitions(_DEFAULT_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
foreach(feature 3D EFFECTS SURFACE MESHOPT WEBP ZIP UNICODE THREADS GL)
  add_compile_definitions(FSK_WITH_${feature}=$<BOOL:${FSK_WITH_${feature}}>)
endforeach()

add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wundef -Wformat=2 -Wno-format-nonliteral
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    -fno-math-errno -ffunction-sections -fdata-sections)
if(FSK_WERROR)
  add_compile_options(-Werror)
endif()

if(FSK_SANITIZE)
  add_compile_definitions(FSK_SANITIZED)
  add_compile_options(-fsanitize=${FSK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FSK_SANITIZE})
endif()
