mlird_library(mlird_dialect SOURCES Registry.cpp LINKS mlird_mlir)
mlird_library(mlird_docs
  SOURCES docs/Format.cpp docs/Index.cpp docs/SyntaxLine.cpp
  LINKS mlird_llvm nlohmann_json::nlohmann_json)

# By file: the targets of these archives would bring a second, static copy of LLVM's Support.
mlird_library(mlird_tablegen
  SOURCES docs/Fields.cpp docs/TableGenReader.cpp
  LINKS mlird_docs $<TARGET_FILE:MLIRTableGen> $<TARGET_FILE:LLVMTableGen> mlird_mlir)

mlird_executable(mlird-docs SOURCES docs/GenerateIndex.cpp LINKS mlird_tablegen mlird_dialect)

list(GET MLIR_INCLUDE_DIRS 0 mlir_include_dir)
add_custom_command(OUTPUT ${MLIRD_DOCS_INDEX}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/share/mlird
  COMMAND mlird-docs ${mlir_include_dir} ${MLIRD_DOCS_INDEX}
  DEPENDS mlird-docs
  COMMENT "Reading MLIR's .td files")
add_custom_target(mlird_docs_index ALL DEPENDS ${MLIRD_DOCS_INDEX})
