mlird_executable(mlird-fuzz
  SOURCES EngineProperties.cpp Fuzzer.cpp LogProperties.cpp ProofProperties.cpp
    ReaderProperties.cpp SyntaxProperties.cpp
  LINKS mlird_app)
target_compile_definitions(mlird-fuzz PRIVATE
  MLIRD_DOCS_INDEX="${MLIRD_FUZZ_DOCS}" MLIRD_TEST_FOLDER="${PROJECT_SOURCE_DIR}/test")
target_link_options(mlird-fuzz PRIVATE -fsanitize=fuzzer)
