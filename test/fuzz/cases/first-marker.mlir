// --`}`---
f// -----//IR Dump After .