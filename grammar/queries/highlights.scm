; Later patterns win, so the general ones come first.

(identifier) @variable
(name) @constant
(type_name) @type

((type_name) @type.builtin
  (#any-of? @type.builtin "Text" "Int" "Float" "Boolean" "Date" "Approval" "List" "Optional"))

(comment) @comment @spell
[(string) (template_text)] @string
(template ["f\"" "\""] @string)
(integer) @number
(float) @number.float
(boolean) @boolean

["(" ")" "[" "]" "{" "}"] @punctuation.bracket
["," "." ".."] @punctuation.delimiter
(hole ["{" "}"] @punctuation.special)
["=" "==" "!=" "<" "<=" ">" ">=" "+" "-" "++" "*" "/" "//" "%"] @operator

[
  "module" "limits" "define" "memory" "is" "are" "as" "of" "default" "format" "length" "min" "max"
  "description" "responsibility" "takes" "gives" "do" "uses" "requires" "secrets" "callable_by"
  "on" "runs" "bind" "with" "into" "max_concurrency" "max_items" "record" "copy"
] @keyword
["import" "from"] @keyword.import
["type" "enum"] @keyword.type
["function" "tool" "skill" "agent" "strategy" "trigger"] @keyword.function
["give" "stop"] @keyword.return
["if" "else" "present" "match" "case"] @keyword.conditional
["for" "in" "while" "parallel" "each"] @keyword.repeat
["and" "or" "not"] @keyword.operator
["failure" "fallback"] @keyword.exception
["show" "ask" "human.approve" "human.review" "none"] @function.builtin

(path (identifier) @module)
(path (name) @function)
(import_declaration kind: (_) @keyword.type)
(import_declaration name: (_) @type)
(limits_declaration (identifier) @keyword)
(type_declaration name: (_) @type.definition)
(enum_declaration name: (_) @type.definition)
(callable_declaration name: (_) @function)
(trigger_declaration name: (_) @function)

(field name: (_) @variable.member)
(field_value label: (_) @variable.member)
(select_expression name: (_) @variable.member)
(select_expression . (name) @type name: (_) @constant)
(member name: (_) @constant)
(case_clause enum: (_) @type member: (_) @constant)
(limit name: (_) @property)
(parameter name: (_) @variable.parameter)
(with_clause label: (_) @variable.parameter)

(call_statement name: (_) @function.call)
(parallel_statement name: (_) @function.call)
(fallback_clause name: (_) @function.call)
(uses_clause name: (_) @function)
(runs_clause name: (_) @function)
(call_expression function: (_) @function.builtin)

(requires_clause (identifier) @attribute)
(memory_clause access: (_) @keyword.modifier)
(callable_by_clause kind: (_) @keyword.function)
(runs_clause kind: (_) @keyword.function)
(failure_clause family: (_) @keyword.exception)
(outcome_clause event: (_) @keyword.exception)
(event_clause kind: (_) @keyword)
