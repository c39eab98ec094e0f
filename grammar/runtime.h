// What we use of tree-sitter's runtime, which the Go binding links in without a header.
// The structs are private to it, and hold for the version in go.mod on little-endian
// machines. TestCorpus fails if they change.

#ifndef TOUBA_RUNTIME_H
#define TOUBA_RUNTIME_H

// The scanner then allocates as the rest of tree-sitter does.
#define TREE_SITTER_REUSE_ALLOCATOR
#include "src/tree_sitter/alloc.h"
#include "src/tree_sitter/parser.h"

typedef struct {
  uint32_t bytes, row, column;
} Extent;

// How the struct behind a TSLexer starts.
typedef struct {
  int32_t lookahead;
  TSSymbol result_symbol;
  void *methods[5];
  Extent position, token_start, token_end;
  const void *included_ranges, *chunk;
  const struct {
    const uint8_t *text;
    uint32_t length;
  } *input;
} RuntimeLexer;

// A node's children lie just before it in memory.
typedef struct {
  uint32_t references;
  Extent padding, size;
  uint32_t lookahead_bytes, error_cost, child_count;
  TSSymbol symbol;
  TSStateId state;
  uint32_t flags;
  uint32_t visible_children, named_children, visible_descendants;
  int32_t precedence;
  uint16_t repeat_depth, production;
} Branch;

// A small token is packed into the place of the pointer.
typedef union {
  const Branch *branch;
  struct {
    uint8_t flags, symbol;
    TSStateId state;
    uint8_t padding_columns, rows_and_lookahead, padding, size;
  } token;
} Subtree;

// The flags of a branch, which lie one bit higher in a packed token.
enum { IS_VISIBLE = 1, IS_EXTRA = 4 };
enum { IS_PACKED = 1 };

typedef struct {
  Subtree root;
} TSTree;

typedef struct TSParser TSParser;

TSParser *ts_parser_new(void);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_cancellation_flag(TSParser *, const size_t *);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);

#endif
