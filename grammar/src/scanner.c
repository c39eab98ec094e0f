// Opens and closes blocks by indentation. It runs only between lines, and follows
// the widths that the text really has: whether they are right is checked elsewhere.

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

#include <string.h>

enum { INDENT, DEDENT };

enum {
  TAB_WIDTH = 4,
  // Far more levels than Touba allows. Deeper lines join the innermost block.
  MAX_LEVELS = TREE_SITTER_SERIALIZATION_BUFFER_SIZE / sizeof(uint16_t),
  // Each line of a run of comments looks ahead, so without a bound the cost is quadratic.
  MAX_COMMENT_LOOKAHEAD = 32,
};

typedef struct {
  unsigned depth;
  uint16_t widths[MAX_LEVELS];
} Scanner;

// In the Go binding `eof` is a macro that cannot stand inside an expression.
static bool at_end(const TSLexer *lexer) { return lexer->eof(lexer); }

// The width of the block that is `outward` levels outside the innermost one.
static unsigned open_width(const Scanner *scanner, unsigned outward) {
  return scanner->depth > outward ? scanner->widths[scanner->depth - 1 - outward] : 0;
}

// Skips white space and blank lines, and returns the indentation of what follows.
static unsigned next_width(TSLexer *lexer) {
  for (unsigned width = 0;; lexer->advance(lexer, true)) {
    switch (lexer->lookahead) {
    case ' ':
      width++;
      break;
    case '\t':
      width += TAB_WIDTH - width % TAB_WIDTH;
      break;
    case '\n':
      width = 0;
      break;
    case '\r':
      break;
    default:
      return at_end(lexer) ? 0 : width < UINT16_MAX ? width : UINT16_MAX;
    }
  }
}

// A line between two levels belongs to the nearer, but only column 0 ends a declaration.
static bool closes_block(const Scanner *scanner, unsigned width) {
  if (scanner->depth <= 1) return scanner->depth == 1 && width == 0;
  return 2 * width < open_width(scanner, 0) + open_width(scanner, 1);
}

// Where the steps are wide, one more space is a slip and opens nothing.
static bool opens_block(const Scanner *scanner, unsigned width) {
  unsigned slack = open_width(scanner, 0) - open_width(scanner, 1) > 2;
  return width > open_width(scanner, 0) + slack && scanner->depth < MAX_LEVELS;
}

// A comment closes a block only if the code after it does, and so stays with that code.
static bool comments_close_block(const Scanner *scanner, TSLexer *lexer, unsigned width) {
  for (unsigned lines = 0; closes_block(scanner, width); lines++) {
    if (lexer->lookahead != '#') return true;
    if (lines == MAX_COMMENT_LOOKAHEAD) break;
    while (lexer->lookahead != '\n' && !at_end(lexer)) lexer->advance(lexer, true);
    width = next_width(lexer);
  }
  return false;
}

bool tree_sitter_touba_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Scanner *scanner = payload;
  lexer->mark_end(lexer);
  unsigned width = next_width(lexer);
  if (valid[INDENT] && lexer->lookahead != '#' && opens_block(scanner, width)) {
    scanner->widths[scanner->depth++] = width;
    lexer->result_symbol = INDENT;
    return true;
  }
  if (valid[DEDENT] && comments_close_block(scanner, lexer, width)) {
    scanner->depth--;
    lexer->result_symbol = DEDENT;
    return true;
  }
  return false;
}

unsigned tree_sitter_touba_external_scanner_serialize(void *payload, char *buffer) {
  const Scanner *scanner = payload;
  unsigned size = scanner->depth * sizeof(uint16_t);
  memcpy(buffer, scanner->widths, size);
  return size;
}

void tree_sitter_touba_external_scanner_deserialize(void *payload, const char *buffer, unsigned size) {
  Scanner *scanner = payload;
  scanner->depth = size / sizeof(uint16_t);
  if (size > 0) memcpy(scanner->widths, buffer, size);
}

void *tree_sitter_touba_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_touba_external_scanner_destroy(void *payload) { ts_free(payload); }
