/**
 * @file A tolerant grammar for Touba.
 *
 * It accepts any text, so tree-sitter's error recovery never runs and a mistake
 * stays on its line. All that follows a line's first word is optional, and what
 * does not fit becomes `junk`, which runs to the end of the line. Package
 * checker/syntax reports what is missing, misplaced or badly spaced.
 *
 * There is no `word` token: with one, the lexer would return a word where only
 * a keyword fits, in place of junk.
 */

/// <reference types="tree-sitter-cli/dsl" />
// @ts-check

/** @typedef {GrammarSymbols<string>} Symbols */

const PRECEDENCE = { or: 1, and: 2, comparison: 3, sum: 4, product: 5, not: 6, select: 7 };

/**
 * Any prefix of the parts, which is how a line looks while it is typed.
 * @param {...RuleOrLiteral} parts
 * @returns {Rule}
 */
const prefixOf = (...parts) =>
  optional(parts.length === 1 ? parts[0] : seq(parts[0], prefixOf(...parts.slice(1))));

/**
 * The parts of an expression, which may break off before any of them.
 * @param {Symbols} $
 * @param {...RuleOrLiteral} parts
 * @returns {Rule}
 */
const orCut = ($, ...parts) =>
  choice($._cut, parts.length === 1 ? parts[0] : seq(parts[0], orCut($, ...parts.slice(1))));

/** @param {RuleOrLiteral} item */
const commaList = (item) => seq(item, repeat(seq(',', optional(item))));

/**
 * What follows an opening bracket.
 * @param {Symbols} $
 * @param {RuleOrLiteral} item
 * @param {string} closer
 */
const itemsUpTo = ($, item, closer) =>
  seq(optional(seq(item, repeat(seq(',', orCut($, item))))), orCut($, closer));

/**
 * @param {Symbols} $
 * @param {RuleOrLiteral} first
 * @param {...RuleOrLiteral} rest
 */
const line = ($, first, ...rest) =>
  seq(first, ...(rest.length ? [prefixOf(...rest)] : []), choice($._newline, $._ragged_end));

/**
 * @param {Rule} header
 * @param {Rule} block
 */
const over = (header, block) => seq(header, optional(field('body', block)));

/**
 * @param {Symbols} $
 * @param {...RuleOrLiteral} lines
 */
const blockOf = ($, ...lines) => seq($._indent, repeat1(choice(...lines, $.bad_line)), $._dedent);

/**
 * A word that is a keyword only before a blank, which the token includes.
 * @param {string} word
 */
const prefixWord = (word) => alias(token(seq(word, /[ \t]/)), word);

module.exports = grammar({
  name: 'touba',

  // The scanner runs only where one of these fits, which is at the start of a line.
  externals: ($) => [$._indent, $._dedent],

  extras: ($) => [/[ \t\r]/, $.comment, $._blank_lines],

  inline: ($) => [$._word, $._type, $._expression],

  rules: {
    source_file: ($) =>
      repeat(
        choice(
          $.module_declaration,
          $.import_declaration,
          $.limits_declaration,
          $.define_declaration,
          $.memory_declaration,
          $.type_declaration,
          $.enum_declaration,
          $.callable_declaration,
          $.trigger_declaration,
          $.bad_line,
          alias($._unknown_word_line, $.bad_line),
          alias($._unknown_name_line, $.bad_line),
        ),
      ),

    // Declarations

    module_declaration: ($) => line($, 'module', $.path),
    import_declaration: ($) =>
      line(
        $,
        'import',
        seq(
          field('kind', $._word),
          optional(commaList(field('name', $._word))),
          prefixOf('from', $.path),
        ),
      ),
    limits_declaration: ($) => over(line($, 'limits', $._word), alias($._limits, $.block)),
    define_declaration: ($) =>
      line($, 'define', field('name', $._word), 'as', $._type, '=', $._expression),
    memory_declaration: ($) => line($, 'memory', field('name', $._word)),
    type_declaration: ($) =>
      over(line($, 'type', field('name', $._word)), alias($._fields, $.block)),
    enum_declaration: ($) =>
      over(line($, 'enum', field('name', $._word)), alias($._members, $.block)),
    callable_declaration: ($) =>
      over(
        line($, choice('function', 'tool', 'skill', 'agent', 'strategy'), field('name', $._word)),
        $.block,
      ),
    trigger_declaration: ($) =>
      over(line($, 'trigger', field('name', $._word)), alias($._trigger_clauses, $.block)),

    // Blocks

    _limits: ($) => blockOf($, $.limit),
    _fields: ($) => blockOf($, $.field),
    _members: ($) => blockOf($, $.member),
    _trigger_clauses: ($) =>
      blockOf(
        $,
        $.event_clause,
        $.runs_clause,
        $.with_clause,
        $.limits_clause,
        alias($._unknown_word_line, $.bad_line),
        alias($._unknown_name_line, $.bad_line),
      ),
    // A repetition costs the parser a node for each line, so the first few are spelt out.
    block: ($) =>
      seq($._indent, $._line, prefixOf(...Array(6).fill($._line), repeat1($._line)), $._dedent),
    // Clauses and statements share one block, so a misplaced line keeps its shape.
    _line: ($) =>
      choice(
        $.bad_line,
        $.description_clause,
        $.responsibility_clause,
        $.takes_clause,
        $.gives_clause,
        $.do_clause,
        $.uses_clause,
        $.memory_clause,
        $.requires_clause,
        $.secrets_clause,
        $.callable_by_clause,
        $.failure_clause,
        $.fallback_clause,
        $.bind_statement,
        $.give_statement,
        $.stop_statement,
        $.call_statement,
        $.parallel_statement,
        $.interaction_statement,
        $.approval_statement,
        $.if_statement,
        $.match_statement,
        $.for_statement,
        $.while_statement,
        $.with_clause,
        $.into_clause,
        $.each_clause,
        $.bound_clause,
        $.outcome_clause,
        $.case_clause,
        alias($._unknown_word_line, $.bad_line),
      ),

    bad_line: ($) => over(seq($.junk, choice($._newline, $._nothing)), $.block),
    _unknown_word_line: ($) => over(line($, $.identifier), $.block),
    _unknown_name_line: ($) => over(line($, $.name), $.block),

    // Lines of a type, an enum and a block of limits

    field: ($) =>
      line(
        $,
        field('name', $._word),
        choice('is', 'are'),
        seq($._type, repeat($.constraint), prefixOf('default', $._expression)),
      ),
    constraint: ($) =>
      choice(
        seq('format', optional($.string)),
        seq('length', prefixOf($.integer, '..', $.integer)),
        seq(choice('min', 'max'), optional(choice($.integer, $.float))),
      ),
    member: ($) => line($, field('name', $._word)),
    limit: ($) => line($, field('name', $._word), 'as', $._expression),

    // Clauses

    description_clause: ($) => line($, 'description', $.string),
    responsibility_clause: ($) => line($, 'responsibility', $.string),
    takes_clause: ($) => line($, 'takes', commaList($.parameter)),
    parameter: ($) => seq(field('name', $._word), prefixOf('as', $._type)),
    gives_clause: ($) => line($, 'gives', $._type),
    do_clause: ($) => over(line($, 'do'), $.block),
    uses_clause: ($) => line($, 'uses', field('name', $._word)),
    memory_clause: ($) =>
      line($, seq(optional('uses'), 'memory'), field('name', $._word), field('access', $._word)),
    requires_clause: ($) => line($, 'requires', commaList($._word)),
    secrets_clause: ($) => line($, 'secrets', commaList($._word)),
    callable_by_clause: ($) => line($, 'callable_by', field('kind', $._word), $.path),
    failure_clause: ($) => over(line($, seq('on', 'failure'), field('family', $._word)), $.block),
    fallback_clause: ($) => line($, 'fallback', field('name', $._word)),
    event_clause: ($) =>
      line(
        $,
        'on',
        seq(field('kind', $._word), optional(field('method', $._word)), optional($.string)),
      ),
    runs_clause: ($) => line($, 'runs', field('kind', $._word), field('name', $._word)),
    limits_clause: ($) => over(line($, 'limits'), alias($._limits, $.block)),

    // Statements

    bind_statement: ($) =>
      line($, 'bind', field('name', $._word), 'as', $._type, '=', $._expression),
    give_statement: ($) => line($, 'give', $._expression),
    stop_statement: ($) => line($, 'stop'),
    call_statement: ($) => over(line($, field('name', $.name)), $.block),
    parallel_statement: ($) => over(line($, 'parallel', field('name', $._word)), $.block),
    interaction_statement: ($) => over(line($, choice('show', 'ask')), $.block),
    approval_statement: ($) => over(line($, choice('human.approve', 'human.review')), $.block),
    if_statement: ($) => seq(over(line($, 'if', $._condition), $.block), repeat($.else_clause)),
    else_clause: ($) => over(line($, 'else', 'if', $._condition), $.block),
    _condition: ($) =>
      choice($._expression, seq('present', prefixOf($._expression, 'as', field('name', $._word)))),
    match_statement: ($) => over(line($, 'match', $._expression), $.block),
    for_statement: ($) =>
      over(line($, 'for', field('name', $._word), 'in', $._expression), $.block),
    while_statement: ($) => over(line($, 'while', $._expression), $.block),

    // Lines under a statement

    with_clause: ($) => line($, 'with', field('label', $._word), 'as', $._expression),
    into_clause: ($) => line($, 'into', field('name', $._word)),
    each_clause: ($) => line($, 'each', field('name', $._word), 'in', $._expression),
    bound_clause: ($) => line($, choice('max_concurrency', 'max_items'), $.integer),
    outcome_clause: ($) => over(line($, 'on', field('event', $._word)), $.block),
    case_clause: ($) =>
      over(line($, 'case', field('enum', $._word), '.', field('member', $._word)), $.block),

    // Types and names

    _type: ($) => choice(alias($._word, $.type_name), $.generic_type),
    generic_type: ($) => seq(alias($._word, $.type_name), 'of', optional($._type)),
    path: ($) => seq($._word, repeat(seq('.', optional($._word)))),
    _word: ($) => choice($.identifier, $.name),

    // Expressions

    _expression: ($) =>
      choice(
        $.identifier,
        $.name,
        $.integer,
        $.float,
        $.boolean,
        $.string,
        $.template,
        $.parenthesized_expression,
        $.list,
        $.comprehension,
        $.record_expression,
        $.copy_expression,
        $.none_expression,
        $.call_expression,
        $.select_expression,
        $.not_expression,
        $.binary_expression,
      ),

    binary_expression: ($) => {
      /** @type {[number, RuleOrLiteral][]} */
      const levels = [
        [PRECEDENCE.or, 'or'],
        [PRECEDENCE.and, 'and'],
        [PRECEDENCE.comparison, choice('==', '!=', '<', '<=', '>', '>=')],
        [PRECEDENCE.sum, choice('+', '-', '++')],
        [PRECEDENCE.product, choice('*', '/', '//', '%')],
      ];
      return choice(
        ...levels.map(([level, operator]) =>
          prec.left(level, seq($._expression, field('operator', operator), orCut($, $._expression))),
        ),
      );
    },
    not_expression: ($) => prec(PRECEDENCE.not, seq(prefixWord('not'), orCut($, $._expression))),
    select_expression: ($) =>
      prec(PRECEDENCE.select, seq($._expression, '.', orCut($, field('name', $._word)))),
    parenthesized_expression: ($) => seq('(', orCut($, $._expression, ')')),
    list: ($) => seq('[', itemsUpTo($, $._expression, ']')),
    comprehension: ($) =>
      seq(
        '[',
        $._expression,
        'for',
        orCut(
          $,
          field('name', $._word),
          'in',
          $._expression,
          choice(']', seq('if', orCut($, $._expression, ']'))),
        ),
      ),
    record_expression: ($) =>
      seq(prefixWord('record'), orCut($, alias($._word, $.type_name), $._field_values)),
    copy_expression: ($) => seq(prefixWord('copy'), orCut($, $._expression, $._field_values)),
    _field_values: ($) => seq('{', itemsUpTo($, $.field_value, '}')),
    field_value: ($) => seq(field('label', $._word), orCut($, 'as', $._expression)),
    none_expression: ($) => seq('none', orCut($, '(', $._type, ')')),
    // Only built-ins may be called, but any word parses.
    call_expression: ($) => seq(field('function', $._word), '(', itemsUpTo($, $._expression, ')')),

    template: ($) => seq('f"', repeat(choice($.template_text, $.hole)), orCut($, '"')),
    // As one token with the doubled braces, a blank before a hole would be skipped.
    template_text: (_) =>
      prec.right(
        repeat1(
          choice(
            token.immediate(prec(1, /([^"{}\\\n]|\\[^\n])+/)),
            token.immediate(prec(1, /\{\{|\}\}/)),
          ),
        ),
      ),
    hole: ($) => seq('{', orCut($, $._expression, '}')),

    // Tokens

    boolean: (_) => /true|false/,
    identifier: (_) => /[a-z_][A-Za-z0-9_]*/,
    name: (_) => /[A-Z][A-Za-z0-9_]*/,
    integer: (_) => /[0-9]+/,
    float: (_) => /[0-9]+\.[0-9]+/,
    string: (_) => /"([^"\\\n]|\\[^\n])*"/,
    comment: (_) => /#[^\n]*/,
    _newline: (_) => /\n/,

    // Tolerance. By precedence, each of these matches only where no earlier one does.

    // Junk starts with a token of one character, so that it never outruns a real token.
    junk: (_) => seq(token(prec(-1, /[^ \t\r\n#]/)), token.immediate(prec(1, /[^\n]*/))),
    _nothing: (_) => token(prec(-2, blank())),
    _blank_lines: (_) => token(prec(-3, /\n([ \t\r]*\n)*/)),
    _cut: ($) => choice($.junk, $._nothing),
    _ragged_end: ($) => choice(seq($.junk, $._newline), seq(optional($.junk), $._nothing)),
  },
});
