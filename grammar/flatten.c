// Parses and copies the tree into an array in one call, as a cgo call for each node
// would cost more than the parse.

#include "flatten.h"
#include "arena.h"
#include "runtime.h"

// Open is a branch whose children are being copied.
typedef struct Open {
  const Subtree *next, *end;
  // The names that the branch gives to its children, but for comments and blank lines.
  const TSSymbol *aliases;
  // NULL if the branch is hidden.
  FlatNode *node;
  // Entries are reused, as most trees are shallow but any depth must work.
  struct Open *outer, *inner;
} Open;

// Writes the nodes in pre-order from the front of the array, and the comments backwards
// from `total`. Returns the number of comments.
static uint32_t flatten(const TSLanguage *language, Subtree root, const uint8_t *kinds, uint8_t comment,
                        FlatNode *nodes, uint32_t total) {
  uint32_t count = 0, comments = 0, offset = 0;
  Open top = {.next = &root, .end = &root + 1, .aliases = language->alias_sequences};
  for (Open *open = &top; open;) {
    if (open->next == open->end) {
      if (open->node) open->node->next = count;
      open = open->outer;
      continue;
    }
    Subtree tree = *open->next++;
    const Branch *branch = tree.token.flags & IS_PACKED ? NULL : tree.branch;
    unsigned flags = branch ? branch->flags : tree.token.flags >> 1;
    uint32_t start = offset + (branch ? branch->padding.bytes : tree.token.padding);
    uint32_t end = start + (branch ? branch->size.bytes : tree.token.size);
    TSSymbol alias = flags & IS_EXTRA ? 0 : *open->aliases++;
    FlatNode *node = NULL;
    if (alias || flags & IS_VISIBLE) {
      uint8_t kind = kinds[alias ? alias : branch ? branch->symbol : tree.token.symbol];
      node = kind == comment ? &nodes[total - ++comments] : &nodes[count++];
      *node = (FlatNode){start, end, kind == comment ? 0 : count, kind};
    }
    if (!branch || branch->child_count == 0) {
      offset = end;
      continue;
    }
    if (!open->inner) open->inner = ts_calloc(1, sizeof(Open));
    const Subtree *children_end = (const Subtree *)branch;
    const TSSymbol *aliases = language->alias_sequences + branch->production * language->max_alias_sequence_length;
    *open->inner = (Open){children_end - branch->child_count, children_end, aliases, node, open, open->inner->inner};
    open = open->inner;
  }
  return comments;
}

Flattened touba_parse_flat(const void *language, const char *text, uint32_t length, const uint8_t *kinds,
                           uint8_t comment, FlatNode *nodes, uint32_t capacity) {
  // The parser and the tree end with the arena. Most fit in this much.
  uint64_t scratch[8 << 10];
  Arena arena;
  touba_arena_open(&arena, scratch, sizeof scratch);
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  ts_parser_set_cancellation_flag(parser, &arena.exhausted);
  TSTree *tree = ts_parser_parse_string(parser, 0, text, length);
  Flattened result = {.exhausted = !tree};
  if (tree) {
    const Branch *root = tree->root.branch;
    result.count = 1 + (root->child_count > 0 ? root->visible_descendants : 0);
    result.failed = root->error_cost > 0;
    if (!result.failed && result.count <= capacity) {
      result.comments = flatten(language, tree->root, kinds, comment, nodes, result.count);
    }
  }
  touba_arena_close();
  return result;
}
