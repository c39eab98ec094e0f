// Compiles the generated parser and the scanner into the Go package.

#include "byte_lexer.h"
#include "flatten.h"

// Only hidden functions can be inlined.
#pragma GCC visibility push(hidden)
#include "src/scanner.c"
#pragma GCC visibility pop

// The generated parser turns optimisation off for compilers that it recognises, to
// build sooner. We would rather parse sooner.
#undef __GNUC__
#undef __clang__
#include "src/parser.c"

__attribute__((flatten)) static bool lex(TSLexer *lexer, TSStateId state) {
  ByteLexer bytes = take_over(lexer);
  bool found = ts_lex(&bytes.lexer, state);
  hand_back(&bytes, lexer);
  return found;
}

__attribute__((flatten)) static bool scan(void *scanner, TSLexer *lexer, const bool *valid) {
  ByteLexer bytes = take_over(lexer);
  bool found = tree_sitter_touba_external_scanner_scan(scanner, &bytes.lexer, valid);
  hand_back(&bytes, lexer);
  return found;
}

const void *touba_language(void) {
  static TSLanguage language;
  language = *tree_sitter_touba();
  language.lex_fn = lex;
  language.external_scanner.scan = scan;
  return &language;
}
