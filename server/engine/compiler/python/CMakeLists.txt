# Puts into share/mlird/python the program that makes an opt tool of MLIR's Python bindings.
set(folder ${PROJECT_BINARY_DIR}/share/mlird/python)
foreach(script mlird_opt.py mlird_bindings.py mlird_server.py)
  configure_file(${script} ${folder}/${script} COPYONLY)
  install(FILES ${script} DESTINATION share/mlird/python COMPONENT Runtime)
endforeach()
