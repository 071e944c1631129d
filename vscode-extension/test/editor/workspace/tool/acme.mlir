func.func @run() {
  acme.allowed
  return
}
