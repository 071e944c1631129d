// Types and globals, for their debug information and their initializers.

enum Colour { Red, Green = 5, Blue = -1 };
typedef float Floats __attribute__((vector_size(16)));

struct Node {
  struct Node *next;
  enum Colour colour;
  unsigned flag : 1, depth : 7;
  union {
    double real;
    char bytes[8];
  };
};

struct __attribute__((packed)) Header {
  char tag;
  long size;
};

struct Node last = {0, Blue, 1, 3, {1.5}};
struct Node first = {&last, Green, 0, 2, {-0.0}};
const short table[2][3] = {{1, 2, 3}, {4, 5, 6}};
const char text[] = "caf\xc3\xa9 \\ \" \xff";
_Thread_local int per_thread = 7;
volatile struct Header header __attribute__((section(".headers"), aligned(16), used));
extern int optional __attribute__((weak));
static long double precise = 1.0L / 3;
__int128 wide = (__int128)1 << 100;

int length(const struct Node *node) { return node ? 1 + length(node->next) : per_thread; }
int size(const struct Node *node) __attribute__((alias("length")));

static void *choose(void) { return length; }
int chosen(const struct Node *node) __attribute__((ifunc("choose")));

__attribute__((constructor)) static void start(void) { header.size = &optional ? optional : 0; }
__attribute__((destructor)) static void stop(void) { header.tag = precise *= wide; }

struct Node deeper(struct Node node) {
  struct Node copy = node;
  copy.depth += node.flag;
  return copy;
}

Floats reverse(Floats a, Floats b) {
  a[1] = b[2];
  return __builtin_shufflevector(a, -b, 7, 2, 1, 0);
}

_Complex double multiply(_Complex double a, _Complex double b) { return a * b; }
