# Puts into share/mlird/bindings the program that makes an opt tool of MLIR's Python bindings.
set(folder ${PROJECT_BINARY_DIR}/share/mlird/bindings)
foreach(script mlird_opt.py mlird_bindings.py mlird_server.py)
  configure_file(${script} ${folder}/${script} COPYONLY)
  install(FILES ${script} DESTINATION share/mlird/bindings COMPONENT Runtime)
endforeach()
