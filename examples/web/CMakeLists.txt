# Assembles the booth in site/ of the build folder. build.sh builds the npm package first.
cmake_minimum_required(VERSION 3.21)
project(facesticker_booth NONE)

set(root ${PROJECT_SOURCE_DIR}/../..)
set(site ${PROJECT_BINARY_DIR}/site)

file(MAKE_DIRECTORY ${site}/packs ${site}/panels)
file(GLOB files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg
     ${root}/src/web/dist/*.js ${root}/src/web/dist/*.wasm)
foreach(file IN LISTS files ITEMS ${root}/assets/demo.json ${root}/assets/demo.mp4)
  configure_file(${file} ${site}/ COPYONLY)
endforeach()
file(COPY node_modules/@mediapipe/face_mesh node_modules/@mediapipe/selfie_segmentation
     DESTINATION ${site})
configure_file(${root}/assets/packs/sunset/sea/sea_000.png ${site}/panels/sea.png COPYONLY)

# Zips each pack within `from` into site/`to`, and sets `names` to the zips' names.
function(zip_packs from to)
  file(GLOB configs CONFIGURE_DEPENDS ${from}/*/config.json)
  foreach(config IN LISTS configs)
    cmake_path(GET config PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    set(zip ${site}/${to}/${name}.zip)
    add_custom_command(OUTPUT ${zip} DEPENDS ${files} WORKING_DIRECTORY ${from} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip ${name})
    list(APPEND zips ${zip})
    list(APPEND zip_names "\"${name}.zip\"")
  endforeach()
  add_custom_target(${to} ALL DEPENDS ${zips})
  set(names ${zip_names} PARENT_SCOPE)
endfunction()

zip_packs(${PROJECT_SOURCE_DIR}/packs panels)
zip_packs(${root}/assets/packs packs)
list(JOIN names ", " names)
file(CONFIGURE OUTPUT ${site}/packs.json CONTENT "[@names@]\n" @ONLY)
