# Puts into share/mlird/lit all that runs a lit test: our driver, LLVM's lit, and the tools that any RUN line may use.
set(folder ${PROJECT_BINARY_DIR}/share/mlird/lit)
find_path(MLIRD_LIT_PACKAGE lit/TestRunner.py HINTS ${LLVM_TOOLS_BINARY_DIR}/../utils/lit REQUIRED
  DOC "The folder that holds the Python package of LLVM 22's lit")
file(COPY ${MLIRD_LIT_PACKAGE}/lit DESTINATION ${folder} FILES_MATCHING PATTERN *.py PATTERN ExampleTests* EXCLUDE)
foreach(tool FileCheck count not split-file)
  file(REAL_PATH ${LLVM_TOOLS_BINARY_DIR}/${tool} program)
  configure_file(${program} ${folder}/bin/${tool} COPYONLY)
endforeach()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py)
foreach(script ${scripts})
  configure_file(${script} ${folder}/${script} COPYONLY)
endforeach()
# The whole folder is installed, so the copy of a script that was moved or deleted must go.
file(GLOB copies RELATIVE ${folder} ${folder}/*.py ${folder}/mlird_lit/*.py)
foreach(copy ${copies})
  if(NOT copy IN_LIST scripts)
    file(REMOVE ${folder}/${copy})
  endif()
endforeach()
install(DIRECTORY ${folder} DESTINATION share/mlird COMPONENT Runtime USE_SOURCE_PERMISSIONS)
