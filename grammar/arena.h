#include <stddef.h>

typedef struct {
  char *next;
  size_t left;
  void *chunks;
  size_t taken;
  // Not 0 once the arena has grown past its limit, when the parse should stop.
  size_t exhausted;
} Arena;

// From then on tree-sitter may allocate only between an open and a close.
void touba_arena_install(void);

// Starts to serve this thread from `first`, and then from the heap.
void touba_arena_open(Arena *arena, void *first, size_t size);

void touba_arena_close(void);
