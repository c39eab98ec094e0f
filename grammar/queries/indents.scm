; A header indents the next line at once, before its block exists.
([
  (limits_declaration)
  (type_declaration)
  (enum_declaration)
  (callable_declaration)
  (trigger_declaration)
  (do_clause)
  (failure_clause)
  (limits_clause)
  (call_statement)
  (parallel_statement)
  (interaction_statement)
  (approval_statement)
  (if_statement)
  (match_statement)
  (for_statement)
  (while_statement)
  (outcome_clause)
  (case_clause)
] @indent.begin
  (#set! indent.immediate 1))

(else_clause) @indent.branch

(comment) @indent.auto
