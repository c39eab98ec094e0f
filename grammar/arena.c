// Gives tree-sitter memory that is dropped all at once. A parse makes and frees a
// block for almost every node, which would otherwise cost a fifth of its time.

#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Each block follows a header that holds its size, and keeps it aligned.
typedef union {
  size_t size;
  struct Chunk *previous;
  uint64_t alignment;
} Header;

typedef struct Chunk {
  Header header;
  char bytes[];
} Chunk;

// Under AddressSanitizer each block is a chunk of its own, so that an overrun shows.
#ifdef __SANITIZE_ADDRESS__
enum { LEAST_CHUNK = 0 };
#else
enum { LEAST_CHUNK = 1 << 20 };
#endif

// Several times what the largest declaration that Touba accepts needs.
enum { LIMIT = 96 << 20 };

// The arena of the parse that this thread is in.
static _Thread_local Arena *current;

void touba_arena_open(Arena *arena, void *first, size_t size) {
  *arena = (Arena){.next = first, .left = LEAST_CHUNK > 0 ? size : 0};
  current = arena;
}

void touba_arena_close(void) {
  for (Chunk *chunk = current->chunks, *previous; chunk; chunk = previous) {
    previous = chunk->header.previous;
    free(chunk);
  }
  current = NULL;
}

static void *arena_malloc(size_t size) {
  Arena *arena = current;
  size_t needed = (size + 2 * sizeof(Header) - 1) / sizeof(Header) * sizeof(Header);
  if (needed > arena->left) {
    arena->left = needed > LEAST_CHUNK ? needed : LEAST_CHUNK;
    Chunk *chunk = malloc(sizeof(Chunk) + arena->left);
    if (!chunk) abort();
    chunk->header.previous = arena->chunks;
    arena->chunks = chunk;
    arena->taken += arena->left;
    arena->exhausted = arena->taken > LIMIT;
    arena->next = chunk->bytes;
  }
  Header *header = (Header *)arena->next;
  arena->next += needed;
  arena->left -= needed;
  header->size = size;
  return header + 1;
}

static void *arena_calloc(size_t count, size_t size) {
  return memset(arena_malloc(count * size), 0, count * size);
}

static void *arena_realloc(void *block, size_t size) {
  size_t old = block ? ((Header *)block - 1)->size : 0;
  if (block && size <= old) return block;
  void *grown = arena_malloc(size);
  return old ? memcpy(grown, block, old) : grown;
}

static void arena_free(void *block) { (void)block; }

void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));

void touba_arena_install(void) {
  ts_set_allocator(arena_malloc, arena_calloc, arena_realloc, arena_free);
}
