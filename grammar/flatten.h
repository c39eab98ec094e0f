#include <stdbool.h>
#include <stdint.h>

// FlatNode has the layout of Go's Node.
typedef struct {
  uint32_t start, end, next;
  uint8_t kind;
} FlatNode;

typedef struct {
  // How many nodes the tree has. If they did not fit, none was written.
  uint32_t count;
  uint32_t comments;
  bool failed, exhausted;
} Flattened;

// Call it once.
const void *touba_language(void);

Flattened touba_parse_flat(const void *language, const char *text, uint32_t length, const uint8_t *kinds,
                           uint8_t comment, FlatNode *nodes, uint32_t capacity);
