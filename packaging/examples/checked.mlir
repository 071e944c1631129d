// RUN: split-file %s %t && not false && FileCheck %s < %t/part && cat %t/part | count 1
// CHECK: {{^}}text
//--- part
text
