// Compiles the generated parser and the scanner into the Go package.

#include "src/scanner.c"

// The generated parser turns optimisation off for compilers that it recognises, to
// build sooner. We would rather parse sooner.
#undef __GNUC__
#undef __clang__
#include "src/parser.c"
