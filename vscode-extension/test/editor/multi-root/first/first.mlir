func.func @run() {
  acme.forbidden
  return
}
