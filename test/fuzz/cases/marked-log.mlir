hello world
// -----// IR Dump After CSE (cse) //----- //
module {
}
