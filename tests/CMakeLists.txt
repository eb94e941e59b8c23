# Each folder here that holds a *_test.cpp is named after a layer, and becomes the program test_<layer>.

find_package(GTest REQUIRED)
include(GoogleTest)
bimq_find_library(rapidcheck rapidcheck.h)

# Test bodies gain nothing from the optimiser, which would double their compile time.
add_compile_options(-O0)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
bimq_compile_by_folder(test_support)
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PUBLIC
  BIMQ_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  BIMQ_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(test_support PUBLIC bimq_sources GTest::gmock rapidcheck zip)

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(layer IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS "${layer}/*.cpp")
  add_executable(test_${layer} ${sources})
  bimq_compile_by_folder(test_${layer})
  target_link_libraries(test_${layer} PRIVATE bimq_${layer} test_support GTest::gmock_main)
  gtest_discover_tests(test_${layer}
    TEST_PREFIX "${layer}."
    DISCOVERY_MODE PRE_TEST
    NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

# The benchmarks and tests/install build these themselves. Here they get a compile command, for clang-tidy.
file(GLOB others CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/bench/*.cpp" "${PROJECT_SOURCE_DIR}/examples/*/*.cpp")
add_library(built_elsewhere OBJECT EXCLUDE_FROM_ALL ${others})
target_link_libraries(built_elsewhere PRIVATE bimq_engine)

# Only the preset "fuzz" can link it.
add_executable(fuzz EXCLUDE_FROM_ALL fuzz/targets.cpp)
target_compile_definitions(fuzz PRIVATE BIMQ_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(fuzz PRIVATE bimq_mcp)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)

# The program as a user runs it.
find_package(Python3 REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS program/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  add_test(NAME program.${name} COMMAND Python3::Interpreter -B -m unittest ${name}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/program")
  set_tests_properties(program.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT BIMQ=$<TARGET_FILE:bimq>)
endforeach()
