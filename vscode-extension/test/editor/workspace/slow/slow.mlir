func.func @run() {
  acme.step 1
  acme.step 2
  acme.step 3
  acme.step 4
  return
}
