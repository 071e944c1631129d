// Intrinsics, atomics and inline assembly.

typedef int Ints __attribute__((vector_size(32)));

unsigned bits(unsigned x, unsigned y) {
  unsigned sum;
  if (__builtin_add_overflow(x, y, &sum))
    __builtin_trap();
  __builtin_assume(y != 0);
  return __builtin_popcount(x) + __builtin_clz(y) + __builtin_ctz(sum) + __builtin_bswap32(x) +
         __builtin_rotateleft32(x, y) + __builtin_bitreverse32(y) + x / y + x % 7 + (x >> 3 | y);
}

double reals(double x, float y, _Float16 half) {
  if (__builtin_isnan(x) || __builtin_isinf(y))
    return __builtin_inf();
  return __builtin_fabs(x) + __builtin_floor(y) + __builtin_copysign(x, half) +
         __builtin_fmax(x, y) / (long)x + __builtin_powi(x, (unsigned)y);
}

int reduce(const Ints *a, const Ints *b) {
  Ints most = __builtin_elementwise_max(*a, __builtin_elementwise_abs(*b));
  return __builtin_reduce_add(__builtin_elementwise_add_sat(most, *a)) ^ __builtin_reduce_min(*b);
}

void memory(char *to, const char *from, unsigned long size) {
  __builtin_prefetch(from);
  __builtin_memset(__builtin_assume_aligned(to, 16), 0, size);
  __builtin_memmove(to + size, from, size);
  __builtin_memcpy_inline(to, from, 24);
  __builtin_nontemporal_store(__builtin_object_size(from, 0), to);
}

int atomics(int *counter, int expected) {
  __atomic_store_n(counter, 1, __ATOMIC_RELEASE);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __atomic_signal_fence(__ATOMIC_ACQUIRE);
  __atomic_compare_exchange_n(counter, &expected, 2, 1, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED);
  return __atomic_fetch_add(counter, expected, __ATOMIC_RELAXED) +
         __atomic_load_n(counter, __ATOMIC_ACQUIRE);
}

__attribute__((target("avx2"), noinline, cold)) int assembly(int x) {
  int marked __attribute__((annotate("marked"))) = x;
  __asm__ volatile("addl %1, %0" : "+r"(x) : "m"(marked) : "cc", "memory");
  return x;
}
