// Parses and copies the tree into an array in one call, as a cgo call for each node
// would cost more than the parse.

#include "flatten.h"
#include "arena.h"

// The part of tree-sitter's API that we use. The Go binding links it in, but exports no header.
typedef struct TSTree TSTree;
typedef struct TSParser TSParser;
typedef struct {
  uint32_t context[4];
  const void *id;
  const TSTree *tree;
} TSNode;
typedef struct {
  const void *tree, *id;
  uint32_t context[3];
} TSTreeCursor;

TSParser *ts_parser_new(void);
bool ts_parser_set_language(TSParser *, const void *);
void ts_parser_set_cancellation_flag(TSParser *, const size_t *);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);
TSNode ts_tree_root_node(const TSTree *);
bool ts_node_has_error(TSNode);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

// Writes the nodes in pre-order from the front of the array, and the comments backwards
// from `total`. Returns the number of comments.
static uint32_t flatten(TSNode root, const uint8_t *kinds, uint8_t comment, FlatNode *nodes,
                        uint32_t total) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t count = 0, comments = 0, parent = 0;
  do {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    FlatNode flat = {ts_node_start_byte(node), ts_node_end_byte(node), count + 1,
                     kinds[ts_node_symbol(node)]};
    if (flat.kind == comment) {
      flat.next = 0;
      nodes[total - ++comments] = flat;
    } else if (ts_tree_cursor_goto_first_child(&cursor)) {
      // While a node is open, `next` holds its parent, which spares a stack.
      flat.next = parent;
      parent = count;
      nodes[count++] = flat;
      continue;
    } else {
      nodes[count++] = flat;
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor)) {
      FlatNode *closed = &nodes[parent];
      parent = closed->next;
      closed->next = count;
    }
  } while (count + comments < total);
  return comments;
}

Flattened touba_parse_flat(const char *text, uint32_t length, const uint8_t *kinds, uint8_t comment,
                           FlatNode *nodes, uint32_t capacity) {
  // The parser, the tree and the cursor all end with the arena. Most fit in this much.
  uint64_t scratch[8 << 10];
  Arena arena;
  touba_arena_open(&arena, scratch, sizeof scratch);
  TSParser *parser = ts_parser_new();
  ts_parser_set_language(parser, tree_sitter_touba());
  ts_parser_set_cancellation_flag(parser, &arena.exhausted);
  TSTree *tree = ts_parser_parse_string(parser, 0, text, length);
  Flattened result = {.exhausted = !tree};
  if (tree) {
    TSNode root = ts_tree_root_node(tree);
    result.count = ts_node_descendant_count(root);
    result.failed = ts_node_has_error(root);
    if (!result.failed && result.count <= capacity) {
      result.comments = flatten(root, kinds, comment, nodes, result.count);
    }
  }
  touba_arena_close();
  return result;
}
