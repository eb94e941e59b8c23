cmake_minimum_required(VERSION 3.25)
project(bimq VERSION 0.1.1 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(BIMQ_TESTS "Build the tests" OFF)
option(BIMQ_WERROR "Treat compiler warnings as errors" OFF)
option(BIMQ_UNITY "Compile the files of each folder as one" ON)
set(BIMQ_BINARY_DIR "${PROJECT_BINARY_DIR}" CACHE PATH "Where the bimq program goes")

include(cmake/Toolchain.cmake)
include(cmake/Libraries.cmake)
include(cmake/Layers.cmake)

bimq_layer(base LIBRARIES TBB::tbb OpenSSL::Crypto utf8proc zip expat)
bimq_layer(net USES base)
bimq_layer(llm USES net)
bimq_layer(pull USES net)
bimq_layer(step USES base)
bimq_layer(schema USES base)
bimq_layer(geometry USES base LIBRARIES polyclipping)
bimq_layer(model USES schema geometry)
bimq_layer(sources USES step model LIBRARIES simdjson)
bimq_layer(policy USES model)
bimq_layer(query USES policy LIBRARIES re2 utf8proc sqlite3 lua5.4-c++)
bimq_layer(render USES query LIBRARIES sqlite3)
bimq_layer(workspace USES sources policy)
bimq_layer(mcp USES render workspace)
bimq_layer(agent USES llm render workspace)
bimq_layer(eval USES agent LIBRARIES csv)
bimq_layer(engine USES render workspace)
bimq_layer(cli USES engine mcp eval pull)

target_include_directories(bimq_engine PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(bimq_base PUBLIC fmt::fmt Boost::headers Threads::Threads)
set_source_files_properties(src/base/version.cpp PROPERTIES COMPILE_DEFINITIONS BIMQ_VERSION="${PROJECT_VERSION}")

# Every byte of a model passes through these.
set_source_files_properties(src/step/kernel.cpp src/step/scanner.cpp src/step/statement.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

# ThreadSanitizer cannot follow the inline half of oneTBB into its library. parallel.cpp tells it what happens there.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set_source_files_properties(src/base/threads.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)
endif()

add_executable(bimq src/main.cpp)
target_link_libraries(bimq PRIVATE bimq_cli)
set_target_properties(bimq PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${BIMQ_BINARY_DIR}")

include(cmake/Install.cmake)

if(BIMQ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
