mlird_library(mlird_dialect SOURCES Registry.cpp LINKS mlird_mlir)
mlird_library(mlird_schema
  SOURCES schema/Format.cpp schema/Index.cpp schema/Merge.cpp schema/PassHelp.cpp
    schema/Statements.cpp schema/Versions.cpp
  LINKS mlird_llvm nlohmann_json::nlohmann_json)
mlird_library(mlird_docs SOURCES docs/SyntaxLine.cpp LINKS mlird_schema)

# By file: the targets of these archives would bring a second, static copy of LLVM's Support.
mlird_library(mlird_schema_sources
  SOURCES schema/Fields.cpp schema/Registered.cpp schema/TableGenFile.cpp schema/TableGenParser.cpp
    schema/TableGenReader.cpp
  LINKS mlird_schema $<TARGET_FILE:MLIRTableGen> $<TARGET_FILE:LLVMTableGen> mlird_mlir)
mlird_library(mlird_docs_sources SOURCES docs/Examples.cpp docs/Notes.cpp
  LINKS mlird_docs mlird_schema_sources)

mlird_library(mlird_lowering SOURCES lowering/Climb.cpp lowering/Ladder.cpp lowering/LlvmIr.cpp
  LINKS mlird_mlir)

mlird_library(mlird_amdgpu_data SOURCES amdgpu/Assembly.cpp amdgpu/Chips.cpp amdgpu/Lanes.cpp
  LINKS mlird_llvm)
mlird_library(mlird_amdgpu
  SOURCES amdgpu/Backend.cpp amdgpu/Compiler.cpp amdgpu/LaneOps.cpp amdgpu/Lint.cpp
    amdgpu/Prepare.cpp amdgpu/Survey.cpp amdgpu/Targets.cpp
  LINKS mlird_amdgpu_data mlird_lowering mlird_problem)

mlird_executable(mlird-docs SOURCES GenerateIndex.cpp LINKS mlird_docs_sources mlird_dialect)

# The index names its .td files relative to the `include` folder beside it.
set(share ${PROJECT_BINARY_DIR}/share/mlird)
list(GET MLIR_INCLUDE_DIRS 0 mlir_include_dir)
file(MAKE_DIRECTORY ${share})
file(CREATE_LINK ${mlir_include_dir} ${share}/include SYMBOLIC)
file(GLOB notes CONFIGURE_DEPENDS notes/*.yaml)
add_custom_command(OUTPUT ${share}/docs.idx
  COMMAND mlird-docs ${mlir_include_dir} ${CMAKE_CURRENT_SOURCE_DIR}/notes ${share}/docs.idx
  DEPENDS mlird-docs ${notes}
  COMMENT "Reading MLIR's .td files")
add_custom_target(mlird_docs_index ALL DEPENDS ${share}/docs.idx)

install(FILES ${share}/docs.idx DESTINATION share/mlird COMPONENT Runtime)
file(REAL_PATH ${mlir_include_dir}/mlir mlir_headers)
install(DIRECTORY ${mlir_headers}/ DESTINATION share/mlird/include/mlir COMPONENT Runtime
  FILES_MATCHING PATTERN *.td)
