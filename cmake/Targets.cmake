# mlird_library(NAME SOURCES ... LINKS ...) and mlird_executable(NAME SOURCES ... LINKS ...).

function(mlird_configure target)
  cmake_parse_arguments(arg "" "" "SOURCES;LINKS" ${ARGN})
  target_sources(${target} PRIVATE ${arg_SOURCES})
  target_link_libraries(${target} PUBLIC ${arg_LINKS})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/server>)
  # Clang reports a deprecated call inside libstdc++ 12's own std::stable_sort.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
    -Wno-deprecated-declarations
    $<$<BOOL:${MLIRD_WERROR}>:-Werror>)
endfunction()

function(mlird_library target)
  add_library(${target} STATIC)
  mlird_configure(${target} ${ARGN})
  mlird_use_precompiled(${target})
endfunction()

function(mlird_executable target)
  add_executable(${target})
  mlird_configure(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(MLIRD_HAS_LLD)
    target_link_options(${target} PRIVATE -fuse-ld=lld)
  endif()
endfunction()
