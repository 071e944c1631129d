# shellcheck shell=bash
# lit is written in Python, so a package brings one for a machine that has none.

# Usage: add_python FOLDER
# Copies Debian's interpreter, its standard library, and none of the modules that need further libraries.
add_python() {
  local program library
  program=$(realpath /usr/bin/python3)
  library=lib/${program##*/}
  install -D "$program" "$1/bin/python3"
  mkdir -p "$1/$library/lib-dynload"
  tar --create --directory "/usr/$library" --exclude={__pycache__,'config-*',lib-dynload,test,lib2to3,pydoc_data} \
    --exclude=sitecustomize.py --dereference . | tar --extract --directory "$1/$library"
  cp "/usr/$library"/lib-dynload/{_json,_multiprocessing,_queue,resource,termios}.* "$1/$library/lib-dynload"
}
