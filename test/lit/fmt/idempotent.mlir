// RUN: %mlird fmt - < %s > %t
// RUN: %mlird fmt - < %t | diff %t -

// An op that starts on its parent's line and goes on below it.
module { func.func private @f()
    -> i32 }
