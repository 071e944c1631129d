# Most of a file's time in the compiler and in clang-tidy goes to other projects' headers, so those
# are compiled once: a set for the libraries that use MLIR, and a smaller one for the rest.

set(mlird_plain_headers
  <algorithm> <chrono> <coroutine> <deque> <list> <map> <set> <variant>
  <llvm/ADT/DenseSet.h> <llvm/ADT/SmallPtrSet.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
  <llvm/ADT/TinyPtrVector.h> <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h>)
set(mlird_mlir_headers ${mlird_plain_headers}
  <mlir/IR/BuiltinOps.h> <mlir/IR/Dominance.h> <mlir/IR/OpImplementation.h>
  <mlir/Interfaces/FunctionInterfaces.h> <mlir/Interfaces/SideEffectInterfaces.h>)

# Makes a target that only holds the compiled headers.
function(mlird_precompile target)
  cmake_parse_arguments(arg "" "" "HEADERS;LINKS" ${ARGN})
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(${target} OBJECT)
  mlird_configure(${target} SOURCES ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp LINKS ${arg_LINKS})
  target_precompile_headers(${target} PRIVATE ${arg_HEADERS})
  # The result names its build folder, so ccache must not hand it to another clone.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  # With a time in it, each build of the headers would make ccache miss on every file.
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

mlird_precompile(mlird_plain_headers HEADERS ${mlird_plain_headers} LINKS mlird_llvm)
mlird_precompile(mlird_mlir_headers HEADERS ${mlird_mlir_headers} LINKS mlird_mlir)
set_target_properties(mlird_mlir PROPERTIES MLIRD_USES_MLIR ON)

function(mlird_use_precompiled library)
  get_target_property(links ${library} LINK_LIBRARIES)
  set(headers mlird_plain_headers)
  foreach(link IN LISTS links)
    if(TARGET ${link})
      get_target_property(uses_mlir ${link} MLIRD_USES_MLIR)
      if(uses_mlir)
        set(headers mlird_mlir_headers)
        set_target_properties(${library} PROPERTIES MLIRD_USES_MLIR ON)
      endif()
    endif()
  endforeach()
  target_precompile_headers(${library} REUSE_FROM ${headers})
endfunction()
