/** Whether the start of a line, such as `// CHECK: %0 = acme.`, is a FileCheck directive that ends inside a name. */
export function endsInCheckedName(lineStart: string): boolean {
  return /^\s*\/\/+\s*(?!RUN:)[A-Z][A-Z\d_][\w-]*(?:\{LITERAL\})?:.*(?<![\w.%@^$])[a-z][\w.]*\.$/.test(lineStart);
}
