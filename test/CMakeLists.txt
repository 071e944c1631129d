find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp unit/support/*.cpp)
mlird_executable(mlird-tests SOURCES ${unit_sources} LINKS mlird_app GTest::gmock GTest::gtest_main)
add_dependencies(mlird-tests mlird_docs_index)
# Tests spend their time in the library, so they are compiled for a quick build.
target_compile_options(mlird-tests PRIVATE -O0)
set_source_files_properties(unit/support/Fixture.cpp PROPERTIES COMPILE_DEFINITIONS
  "MLIRD_DOCS_INDEX=\"${MLIRD_DOCS_INDEX}\";MLIRD_PROGRAMS=\"${CMAKE_CURRENT_SOURCE_DIR}/programs\"")
include(GoogleTest)
gtest_discover_tests(mlird-tests DISCOVERY_TIMEOUT 60)
