// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @other() {
  return
}

