package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// RunLimits are the names in `limits run`. All but the first two may be 0.
var RunLimits = []string{"max_run_ms", "max_steps", "max_tool_calls", "max_agent_invocations", "max_provider_calls"}

// TriggerLimits are the names in a trigger's `limits`. Both are needed.
var TriggerLimits = []string{"max_runs_per_day", "timeout_ms"}

func (c *checker) runLimits() {
	var given []syntax.Ident
	for limit := range syntax.All[*syntax.Limit](c.decl.Block) {
		position := slices.Index(RunLimits, limit.Name.Name)
		if position < 0 {
			c.unknownWord(diag.InvalidRunLimits, limit.Name, "a run limit", RunLimits)
			continue
		}
		least := 0.0
		if position < 2 {
			least = 1
		}
		value, ok := WholeNumber(limit.Value)
		if c.distinct(diag.InvalidRunLimits, limit.Name, given) && limit.Value != nil && (!ok || value < least || value > maxInt) {
			c.errorf(diag.InvalidRunLimits, limit.Value,
				"`%s` must be a bare whole number from %v to %d", limit.Name.Name, least, int64(maxInt))
		}
		given = append(given, limit.Name)
	}
}

func (c *checker) triggerLimits(clause *syntax.Limits) {
	var given []syntax.Ident
	missing, faulty := slices.Clone(TriggerLimits), 0
	for limit := range syntax.All[*syntax.Limit](clause.Block) {
		name := limit.Name.Name
		switch value, ok := WholeNumber(limit.Value); {
		case !slices.Contains(TriggerLimits, name):
			faulty++
			c.unknownWord(diag.InvalidTriggerLimit, limit.Name, "a limit of a trigger", TriggerLimits)
			continue
		case !c.distinct(diag.DuplicateTriggerLimit, limit.Name, given):
			faulty++
		case ok && value >= 1:
			c.value(limit.Value, elsewhere)
		case limit.Value != nil:
			c.errorf(diag.InvalidTriggerLimit, limit.Value, "`%s` must be a bare whole number above 0", name)
		}
		given, missing = append(given, limit.Name), without(missing, name)
	}
	if len(missing) > faulty {
		c.errorf(diag.MissingTriggerLimit, c.keyword(clause), "a trigger's `limits` must also set %s", quotedList(missing, "and"))
	}
}
