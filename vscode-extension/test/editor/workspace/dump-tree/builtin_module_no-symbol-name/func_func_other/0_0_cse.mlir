// -----// IR Dump After CSE (cse) //----- //
func.func @other() {
  return
}

