# What find_package(bimq) reads. The engine is a static library, so it needs the libraries that it was built with.
if(NOT TARGET bimq::bimq)
  include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/bimqTargets.cmake")
endif()
