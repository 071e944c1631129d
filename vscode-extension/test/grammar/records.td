// SYNTAX TEST "source.tablegen" "records and values"

   #ifndef ACME_OPS
// ^^^^^^^ keyword.control.directive.tablegen
//         ^^^^^^^^ entity.name.function.preprocessor.tablegen
   include "mlir/IR/OpBase.td"
// ^^^^^^^ keyword.control.include.tablegen
//         ^^^^^^^^^^^^^^^^^^^ string.quoted.double.include.tablegen

   /* a /* b */ def */ def A;
//              ^^^ comment.block.tablegen
//                     ^^^ storage.type.tablegen - comment.block.tablegen

   class Acme_Op<list<Trait> traits = ?> : Op<0x1F, true>;
// ^^^^^ storage.type.tablegen
//       ^^^^^^^ entity.name.type.tablegen
//               ^^^^ support.type.tablegen
//                                    ^ constant.language.tablegen
//                                         ^^ entity.name.type.tablegen
//                                            ^^^^ constant.numeric.tablegen

   foreach i = [8] in def I#i { int n = !if(1, 2, 3); dag d = (ins I32:$in); }
// ^^^^^^^ keyword.control.tablegen
//                         ^ keyword.operator.paste.tablegen
//                                      ^^^ support.function.bang.tablegen
//                                                                  ^^ - constant.numeric.tablegen
//                                                                     ^^^ variable.parameter.tablegen - keyword.control.tablegen

   let summary = "a \" // b
//     ^^^^^^^ variable.other.property.tablegen
//                  ^^ constant.character.escape.tablegen
//                     ^^^^ string.quoted.double.tablegen
   let body = [{ def "$_op /* }]; def B;
//               ^^^ string.unquoted.code.tablegen - storage.type.tablegen
//                    ^^^^ variable.parameter.tablegen
//                                ^^^ storage.type.tablegen
   #endif // ACME_OPS
// ^^^^^^ keyword.control.directive.tablegen
//        ^^^^^^^^^^^ comment.line.double-slash.tablegen
