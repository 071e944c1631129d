// SYNTAX TEST "source.tablegen" "assembly formats"

   let assemblyFormat = "$a `type` attr-dict `;` type($a)" # " prop-dict";
//                       ^^ variable.parameter.tablegen
//                          ^^^^^^ string.quoted.other.literal.tablegen - keyword.control.format.tablegen
//                                 ^^^^^^^^^ keyword.control.format.tablegen
//                                               ^^^^ keyword.control.format.tablegen
//                                                             ^^^^^^^^^ keyword.control.format.tablegen
   let summary = "type($a)";
//                ^^^^^^^^ string.quoted.double.tablegen - keyword.control.format.tablegen variable.parameter.tablegen

   let assemblyFormat = [{
     (`}` $b^)? custom<Dims>($c) attr-dict-with-keyword
//    ^^^ string.quoted.other.literal.tablegen
//          ^ keyword.operator.format.tablegen
//                     ^^^^ entity.name.function.tablegen
//                               ^^^^^^^^^^^^^^^^^^^^^^ keyword.control.format.tablegen
     `open }]; def A;
//             ^^^ storage.type.tablegen

   let assemblyFormat = "`open
   let summary = "type";
// ^^^ storage.type.tablegen
//                ^^^^ - keyword.control.format.tablegen
