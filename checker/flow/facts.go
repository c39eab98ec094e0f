package flow

// facts describe one piece of external content inside a value.
type facts uint8

const (
	// freeText is set if the content can carry words.
	freeText facts = 1 << iota
	// modelOutput is set once it has been through a model.
	modelOutput
	// approved is set if a person has seen it since its last model or source.
	approved
	// agentMade is set on an instruction as an agent gave it, with no boundary since.
	agentMade
	// charged is never set on a strand. Content has it if an agent passes it through a `uses`
	// line that has an ExposedAgent, so that the calls below need no warning of their own.
	charged
	// promptText is never set on a strand. It is demanded of a parameter, and met by
	// a caller that passes the text of an instruction.
	promptText
)

// effect is what a stretch of program does to facts: it sets some, clears others
// and keeps the rest. Effects compose, so a callable's whole effect on a parameter
// is one of a few values, however many paths lead through it.
type effect struct{ set, clear facts }

func (e effect) then(next effect) effect {
	return effect{set: e.set&^next.clear | next.set, clear: e.clear&^next.set | next.clear}
}

// demand selects content by the facts that it has, and those that it lacks.
type demand struct{ has, lacks facts }

// before returns what content must be like going into e to meet the demand coming
// out, and false if no content can.
func (d demand) before(e effect) (demand, bool) {
	return demand{d.has &^ e.set, d.lacks &^ e.clear}, d.has&e.clear == 0 && d.lacks&e.set == 0
}

// form says how much of a parameter is left in something made from it.
type form uint8

const (
	// same is the parameter, or a field of it.
	same form = iota
	// built holds it word for word, or as a term of an amount, so approving the one approves the other.
	built
	// derived is computed from it: approving the parameter approves this, but not the reverse.
	derived
	// severed has been through a model or a source, so no earlier approval counts.
	severed
)

// fromSource stands for the parameter of a strand that starts at a source.
const fromSource = -1

// class is what tells strands apart. A value keeps one strand of each class.
type class struct {
	// param is the position of the parameter that the content would come in by.
	param int
	// path holds the fields read from that parameter, each after a dot.
	path string
	effect
	form form
	// partial is set if the value may lack some of the content, which approving it then does not approve.
	partial bool
	// landmark is the last tool, agent or boundary passed. Only a survey keeps it.
	landmark *node
}

// strand is external content in a value, or the chance of some, by way of a parameter.
type strand struct {
	class
	token *token
	trail *trail
	// gate means something only while the strand sets approved.
	gate gate
}

func sourceStrand(set facts, trail *trail) strand {
	return strand{class: class{param: fromSource, effect: effect{set, ^set}, form: severed}, trail: trail}
}

// part returns the strand of a value that may hold only some of s. Approving s approves it, but not the reverse.
func (s strand) part() strand {
	s.partial = s.form <= built
	if s.token != nil {
		s.token = &token{every: s.token}
	}
	return s
}

// after returns the strand once it has been through e, and taken at least form f.
func (s strand) after(e effect, f form) strand {
	if f != same {
		e.clear |= agentMade &^ e.set
	}
	if f >= derived {
		e.clear |= promptText
	}
	s.effect, s.form = s.then(e), max(s.form, f)
	s.partial = s.partial && s.form <= built // Past that it tells nothing more, and would only split classes.
	return s
}
