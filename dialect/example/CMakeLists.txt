# An out-of-tree dialect, to be copied. It builds lane-opt, the plugin LanePlugin.so and, where mlird
# is installed, lane-lsp.
cmake_minimum_required(VERSION 3.25)
project(lane LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# mlir_tablegen takes its include folders from the directory.
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})
set(LLVM_TARGET_DEFINITIONS Lane.td)
mlir_tablegen(LaneDialect.h.inc -gen-dialect-decls)
mlir_tablegen(LaneDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(LaneOps.h.inc -gen-op-decls)
mlir_tablegen(LaneOps.cpp.inc -gen-op-defs)
add_public_tablegen_target(LaneIncGen)

# A plugin must share the program's MLIR, so everything links the shared libraries.
add_library(Lane STATIC Lane.cpp)
add_dependencies(Lane LaneIncGen)
target_compile_features(Lane PUBLIC cxx_std_17)
target_link_libraries(Lane PUBLIC MLIR LLVM)
set_target_properties(Lane PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(LanePlugin MODULE Plugin.cpp)
target_link_libraries(LanePlugin PRIVATE Lane)
set_target_properties(LanePlugin PROPERTIES PREFIX "")

add_executable(lane-opt LaneOpt.cpp)
target_link_libraries(lane-opt PRIVATE Lane)

if(PROJECT_IS_TOP_LEVEL)
  find_package(mlird QUIET)
endif()
if(mlird_FOUND)
  add_executable(lane-lsp LaneLsp.cpp)
  target_link_libraries(lane-lsp PRIVATE Lane mlird::mlird)
endif()
