# Writes a file's text as a string literal under ROOT/embedded.
function(bimq_embed path root)
  get_filename_component(file "${path}" NAME)
  file(READ "${path}" content)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  file(CONFIGURE OUTPUT "${root}/embedded/${file}.inc" CONTENT "R\"bimq(@content@)bimq\"\n" @ONLY)
endfunction()

# Compiles the files of each folder as one, which halves a clean build: most of a file's time goes to headers and templates
# that its neighbours share. So a name in an anonymous namespace must be unique within its folder.
function(bimq_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BIMQ_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(REPLACE "/" "_" group "${folder}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Makes the folder src/NAME the library bimq_NAME. It can include only its own headers and those of the layers that it
# USES, because each layer's include path holds one link, to its own folder.
#
# Each file under a data/ folder is compiled in: data/ifc4.txt becomes the string literal in "embedded/ifc4.txt.inc".
# The layer with a docs/ folder gets the manual's pages in the same way, so that their text exists once.
function(bimq_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;LIBRARIES" ${ARGN})
  set(folder "${PROJECT_SOURCE_DIR}/src/${name}")
  set(root "${PROJECT_BINARY_DIR}/layers/${name}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${folder}" "${root}/${name}" SYMBOLIC)

  file(GLOB data CONFIGURE_DEPENDS "${folder}/data/*")
  foreach(path IN LISTS data)
    bimq_embed("${path}" "${root}")
  endforeach()
  if(IS_DIRECTORY "${folder}/docs")
    foreach(page limits measures plan queries recipes scripts spatial sql)
      bimq_embed("${PROJECT_SOURCE_DIR}/docs/${page}.md" "${root}")
    endforeach()
  endif()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_library(bimq_${name} STATIC ${sources})
  bimq_compile_by_folder(bimq_${name})
  list(TRANSFORM LAYER_USES PREPEND bimq_)
  target_include_directories(bimq_${name} PUBLIC "$<BUILD_INTERFACE:${root}>")
  target_link_libraries(bimq_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_LIBRARIES})
endfunction()
