// Compiles the generated parser and the scanner into the Go package.

// The scanner then allocates as the rest of tree-sitter does.
#define TREE_SITTER_REUSE_ALLOCATOR
#include "src/scanner.c"

// The generated parser turns optimisation off for compilers that it recognises, to
// build sooner. We would rather parse sooner.
#undef __GNUC__
#undef __clang__
#include "src/parser.c"
