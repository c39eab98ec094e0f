// A TSLexer that steps through the text's bytes, for the generated lexer and the scanner.
// The runtime's own makes six calls for each character, to decode it and count rows.
// Touba's tokens tell no two characters outside ASCII apart, and we need only offsets.

#include "runtime.h"

typedef struct {
  TSLexer lexer;
  const uint8_t *text;
  uint32_t length, at, token_start, token_end;
} ByteLexer;

static inline int32_t peek(const ByteLexer *self) { return self->at < self->length ? self->text[self->at] : 0; }

static inline int32_t step(TSLexer *lexer, bool skip) {
  ByteLexer *self = (ByteLexer *)lexer;
  self->at += self->at < self->length;
  if (skip) self->token_start = self->at;
  return peek(self);
}

static inline bool is_letter(int32_t c) { return (unsigned)((c | 0x20) - 'a') < 26; }

// Moves to the last of a run of letters, or of one other character.
static inline void pass_run(TSLexer *lexer) {
  ByteLexer *self = (ByteLexer *)lexer;
  if (is_letter(lexer->lookahead)) {
    while (self->at + 1 < self->length && is_letter(self->text[self->at + 1])) self->at++;
  } else {
    while (self->at + 1 < self->length && self->text[self->at + 1] == lexer->lookahead) self->at++;
  }
}

static inline int32_t mark(TSLexer *lexer) {
  ByteLexer *self = (ByteLexer *)lexer;
  self->token_end = self->at;
  return lexer->lookahead;
}

static inline bool exhausted(const TSLexer *lexer) {
  const ByteLexer *self = (const ByteLexer *)lexer;
  return self->at >= self->length;
}

static inline ByteLexer take_over(const TSLexer *lexer) {
  const RuntimeLexer *runtime = (const RuntimeLexer *)lexer;
  uint32_t at = runtime->position.bytes;
  ByteLexer self = {.text = runtime->input->text, .length = runtime->input->length, .at = at, .token_start = at, .token_end = at};
  self.lexer.lookahead = peek(&self);
  return self;
}

// To the runtime, the text is one long row. Its own lookahead goes stale, which matters only
// in error recovery, whose trees we drop.
static inline void hand_back(const ByteLexer *self, TSLexer *lexer) {
  RuntimeLexer *runtime = (RuntimeLexer *)lexer;
  runtime->result_symbol = self->lexer.result_symbol;
  runtime->token_start = (Extent){self->token_start, 0, self->token_start};
  runtime->position = runtime->token_end = (Extent){self->token_end, 0, self->token_end};
}

// Calls through `lexer->` become calls of the above, which the compiler can inline.
// They cannot be put in brackets, so each must be a whole statement or value, with no `!` before it.
#define advance(lexer, skip) lookahead = step(lexer, skip)
#define mark_end(lexer) lookahead = mark(lexer)
#define eof(lexer) lookahead == 0 && exhausted(lexer)

// A state that a character leaves as it is stays so for the whole run, since every
// repetition in the grammar that takes one letter takes them all.
#undef ADVANCE
#define ADVANCE(next)                     \
  {                                       \
    if (state == (next)) pass_run(lexer); \
    state = (next);                       \
    goto next_state;                      \
  }

#undef SKIP
#define SKIP(next) \
  {                \
    skip = true;   \
    ADVANCE(next); \
  }

// Unrolled, the search of a map becomes a few comparisons.
#undef ADVANCE_MAP
#define ADVANCE_MAP(...)                                                                \
  {                                                                                     \
    static const uint16_t map[] = {__VA_ARGS__};                                        \
    _Pragma("GCC unroll 64") for (size_t i = 0; i < sizeof map / sizeof *map; i += 2) { \
      if (map[i] == lookahead) ADVANCE(map[i + 1]);                                     \
    }                                                                                   \
  }
