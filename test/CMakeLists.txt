find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(MLIRD_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp unit/support/*.cpp fuzz/*Properties.cpp)
mlird_executable(mlird-tests SOURCES ${unit_sources} LINKS mlird_app GTest::gmock GTest::gtest_main)
add_dependencies(mlird-tests mlird_docs_index)
# Tests spend their time in the library, so they are compiled for a quick build.
target_compile_options(mlird-tests PRIVATE -O0 -fPIC)
mlird_precompile(mlird_test_headers HEADERS ${mlird_plain_headers} <gmock/gmock.h> LINKS mlird_llvm GTest::gmock)
target_compile_options(mlird_test_headers PRIVATE -O0)
target_precompile_headers(mlird-tests REUSE_FROM mlird_test_headers)
target_compile_definitions(mlird-tests PRIVATE
  MLIRD_BUILD_FOLDER="${PROJECT_BINARY_DIR}" MLIRD_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
include(GoogleTest)
# Some tests run RUN lines, which name mlir-opt.
gtest_discover_tests(mlird-tests DISCOVERY_TIMEOUT 60
  PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${LLVM_TOOLS_BINARY_DIR})

add_test(NAME lit COMMAND ${Python3_EXECUTABLE} -B ${MLIRD_LIT} -sv ${CMAKE_CURRENT_SOURCE_DIR}/lit
  --param mlird=$<TARGET_FILE:mlird> --param tools=${LLVM_TOOLS_BINARY_DIR}
  --param output=${CMAKE_CURRENT_BINARY_DIR}/lit)
add_test(NAME protocol
  COMMAND ${Python3_EXECUTABLE} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/protocol)
set(cache XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache)
set(protocol_environment MLIRD=$<TARGET_FILE:mlird> MLIRD_EXAMPLE=$<TARGET_FILE_DIR:lane-opt>
  MLIRD_OTHER_MLIR=${PROJECT_BINARY_DIR}/.mlir-19/include MLIRD_JAX=${PROJECT_BINARY_DIR}/.jax ${cache})
set_tests_properties(protocol PROPERTIES ENVIRONMENT "${protocol_environment}"
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${LLVM_TOOLS_BINARY_DIR})
add_test(NAME packaging
  COMMAND ${Python3_EXECUTABLE} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/packaging)
set_tests_properties(packaging PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})
add_test(NAME agreement COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/bench/agreement.py
  $<TARGET_FILE:mlird> ${CMAKE_CURRENT_SOURCE_DIR}/programs ${CMAKE_CURRENT_BINARY_DIR}/agreement
  --opt ${LLVM_TOOLS_BINARY_DIR}/mlir-opt --mutants 3000)
add_test(NAME compiler COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/bench/compiler.py
  $<TARGET_FILE:mlird> mlir-opt-19 ${CMAKE_CURRENT_SOURCE_DIR}/programs ${CMAKE_CURRENT_BINARY_DIR}/compiler
  --mutants 1500)
add_test(NAME twins COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/bench/twins.py
  $<TARGET_FILE:mlird> ${CMAKE_CURRENT_SOURCE_DIR}/twins ${CMAKE_CURRENT_BINARY_DIR}/twins
  --llvm ${LLVM_TOOLS_BINARY_DIR}/.. --mutants 6000)
add_test(NAME round_trip COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/bench/round_trip.py
  $<TARGET_FILE:mlird> --llvm ${LLVM_TOOLS_BINARY_DIR}/..)
# docs/robustness.md says which kinds of error it still misses.
add_test(NAME generated COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/bench/generated.py
  $<TARGET_FILE:mlird> ${CMAKE_CURRENT_BINARY_DIR}/generated --llvm ${LLVM_TOOLS_BINARY_DIR}/..
  --compiler ${CMAKE_CXX_COMPILER} --may-miss 0.06)
set_tests_properties(twins generated PROPERTIES ENVIRONMENT ${cache})

# Compiled here too, so that the compiler's warnings and the linter reach it.
add_library(mlird_fuzzer OBJECT fuzz/Fuzzer.cpp)
mlird_configure(mlird_fuzzer LINKS mlird_app)
target_compile_definitions(mlird_fuzzer PRIVATE MLIRD_DOCS_INDEX="")

add_test(NAME library COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/protocol/library_route.py
  ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR} -G ${CMAKE_GENERATOR} -DMLIR_DIR=${MLIR_DIR}
  -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
set_tests_properties(library PROPERTIES ENVIRONMENT MLIRD=$<TARGET_FILE:mlird>)
