import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const require = createRequire(import.meta.url);
await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => require("../syntaxes/touba.tmLanguage.json"),
}).loadGrammar("source.touba");

// The innermost scope of the token that starts at the ‸ in source.
function scopeAtMark(source) {
  let state = textmate.INITIAL;
  for (const line of source.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line.replace("‸", ""), state);
    if (line.includes("‸")) {
      return tokens.find((token) => token.endIndex > line.indexOf("‸")).scopes.at(-1);
    }
    state = ruleStack;
  }
}

const scopes = {
  "keyword.other": ["‸module a.b", "    with as ‸as 1", "type A\n    n is Int ‸min 1", "    uses ‸memory M read"],
  "keyword.control": [
    "    ‸human.review",
    "    else if ‸present a as b",
    "    give [a ‸for a in b]",
    '    give "open\n    ‸stop',
    '    give f"{open\n    ‸stop',
  ],
  "keyword.control.import": ["import type A, B ‸from a.b"],
  "keyword.operator": ["    give 4 ‸// 2"],
  "keyword.operator.expression": ["    if a ‸and b"],
  "keyword.other.directive": ["# touba-ls: ‸source"],
  "storage.type": ["enum A\n    b\n\n‸tool C", "    runs ‸strategy S", "    ‸bind a as Int = 1"],
  "entity.name.namespace": ["module ‸a.b", "    callable_by agent ‸a.b.C"],
  "entity.name.function": ["skill ‸S", "        ‸Fetch # why", "    parallel ‸F", "    callable_by agent a.‸C"],
  "entity.name.type": ["    takes a as List of ‸Page", "    give none(‸Page)", "    give record ‸Page {}"],
  "support.type": ["define N as ‸Int = 1", "    gives ‸Optional of Text"],
  "support.function.builtin": ['    give f"{‸text(1)}"'],
  "support.constant.capability": ["    requires network, ‸process"],
  "support.constant.event": ['    on ‸schedule cron "0 * * * *"'],
  "variable.parameter": ["    with ‸if as 1", "    takes a as Int, ‸text as Text"],
  "variable.other": ["    give ‸stop", "    if present a as ‸b", "    give ‸in + 1", "    while ‸present"],
  "variable.other.constant": ["    bind a as Int = ‸Limit", "    secrets ‸API_KEY"],
  "variable.other.enummember": ["enum A\n# note\n    ‸stop", "    case Kind.‸none"],
  "variable.other.property": [
    "type A\n    ‸type is Text",
    "    give row.‸true",
    "    give copy a {b as 1, ‸copy as 2}",
    "limits run\n    ‸max_steps as 3",
  ],
  "constant.numeric": ["type A\n    n is Text length 1..‸8", "    max_items ‸5"],
  "constant.character.escape": ['    give "a‸\\u00e9"', '    give f"‸{{a}}"'],
  "invalid.illegal.escape": ['    give "‸\\q"'],
  "string.quoted.double": ['    description "a ‸# b"', '    give "{‸a}"', '    give f"{join(a, "‸,")}"'],
  "string.interpolated": ['    give f"{record A {b as 1}.b} ‸left"'],
  "comment.line.number-sign": ["    give 1 # ‸why", "type A # ‸why", "    into a # ‸why"],
};

for (const [scope, sources] of Object.entries(scopes)) {
  test(scope, () => {
    for (const source of sources) {
      assert.equal(scopeAtMark(source), `${scope}.touba`, source);
    }
  });
}

test("Enter indents after a header and outdents after the end of a block", () => {
  const { onEnterRules } = require("../syntaxes/language-configuration.json");
  const action = (line) => onEnterRules.find((rule) => new RegExp(rule.beforeText).test(line))?.action.indent;
  for (const line of ["tool A", "limits run", "    do # why", "        Fetch", "    else if a", "    on rejected"]) {
    assert.equal(action(line), "indent", line);
  }
  for (const line of ["memory A", "    gives Text", "    case is Text", "    stop is Date", '    on webhook "/a"']) {
    assert.equal(action(line), undefined, line);
  }
  assert.equal(action("        give a"), "outdent");
});
