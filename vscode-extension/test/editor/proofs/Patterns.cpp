// Named like a pattern of MLIR's, since the tests have no compiler with patterns of its own.
struct AddIAddConstant : RewritePattern {};
