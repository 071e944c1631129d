// Branches, loops, labels and calls. No header is included, so that the IR is the same everywhere.

int printf(const char *format, ...);
_Noreturn void abort(void);

static inline int square(int x) { return x * x; }

int sum_of_squares(const int *restrict values, int count) {
  int sum = 0;
#pragma clang loop unroll_count(2)
  for (int i = 0; i < count; ++i)
    sum += square(values[i]);
  return sum;
}

void scale(float *to, const float *from, long count) {
  for (long i = 0; i < count; ++i)
    to[i] = 2.5f * from[i] + 1;
}

const char *name_of(int code) {
  switch (code) {
  case -1:
    printf("code \"%d\"\t{\n", code);
    return "// none";
  case 0:
    return "zero";
  case 1000:
    abort();
  default:
    return 0;
  }
}

int interpret(const unsigned char *code) {
  static void *const steps[] = {&&increment, &&stop};
  int value = 0;
  goto *steps[*code++];
increment:
  ++value;
  goto *steps[*code++];
stop:
  return value;
}

int add_all(int count, ...) {
  __builtin_va_list list, copy;
  __builtin_va_start(list, count);
  __builtin_va_copy(copy, list);
  int sum = 0;
  while (count--)
    sum += __builtin_va_arg(copy, int);
  __builtin_va_end(copy);
  __builtin_va_end(list);
  return sum;
}

int on_stack(int count, void (*fill)(int *)) {
  int values[count];
  if (__builtin_expect(count < 1, 0))
    goto empty;
  fill(values);
  return values[count - 1];
empty:
  return -1;
}

int forward(int count, void (*fill)(int *)) {
  __attribute__((musttail)) return on_stack(count, fill);
}
