# Finds MLIR 22 and wraps it in the targets mlird_llvm and mlird_mlir.

set(mlird_mlir_help
  "mlird needs the development files of MLIR 22, with the shared libMLIR and libLLVM. "
  "On Debian, scripts/build installs them. Elsewhere, pass -DMLIR_DIR=<prefix>/lib/cmake/mlir.")

# CMake would silently replace a wrong MLIR_DIR with whatever else it finds.
if(MLIR_DIR AND NOT EXISTS "${MLIR_DIR}/MLIRConfig.cmake")
  message(FATAL_ERROR "MLIR_DIR is ${MLIR_DIR}, which has no MLIRConfig.cmake.\n" ${mlird_mlir_help})
endif()
find_package(MLIR CONFIG QUIET HINTS /usr/lib/llvm-22)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "MLIR was not found.\n" ${mlird_mlir_help})
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "${MLIR_DIR} is MLIR ${LLVM_PACKAGE_VERSION}.\n" ${mlird_mlir_help})
endif()
if(NOT TARGET MLIR OR NOT TARGET LLVM)
  message(FATAL_ERROR "${MLIR_DIR} has no shared libraries.\n" ${mlird_mlir_help})
endif()

add_library(mlird_llvm INTERFACE)
target_include_directories(mlird_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(mlird_llvm INTERFACE LLVM)

add_library(mlird_mlir INTERFACE)
target_include_directories(mlird_mlir SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS})
target_link_libraries(mlird_mlir INTERFACE MLIR mlird_llvm)
