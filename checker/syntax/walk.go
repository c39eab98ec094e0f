package syntax

// Inspect calls visit for a node and, unless it returns false, for all that the
// node holds, in source order. It skips what is nil, and never visits a bare Ident.
func Inspect(node Node, visit func(Node) bool) {
	if node == nil || !visit(node) {
		return
	}
	w := walker(visit)
	switch node := node.(type) {
	case Expr:
		w.operands(node)
	case Line:
		w.parts(node)
		each(w, BlockOf(node))
	case *Decl:
		w.typed(node.Type, node.Value)
		each(w, node.Block)
	case *Type:
		optional(w, node.Elem)
	case *Param:
		optional(w, node.Type)
	case *Constraint:
		optional(w, node.Value)
		optional(w, node.Upper)
	case *Branch:
		Inspect(node.Condition, w)
		each(w, node.Body)
	case *FieldValue:
		Inspect(node.Value, w)
	}
}

type walker func(Node) bool

func each[N Node](w walker, nodes []N) {
	for _, node := range nodes {
		Inspect(node, w)
	}
}

func optional[N *Type | *Literal](w walker, node N) {
	if node != nil {
		Inspect(any(node).(Node), w)
	}
}

func (w walker) typed(written *Type, value Expr) {
	optional(w, written)
	Inspect(value, w)
}

// parts visits what a line holds besides its block.
func (w walker) parts(line Line) {
	switch line := line.(type) {
	case *Field:
		optional(w, line.Type)
		each(w, line.Constraints)
		Inspect(line.Default, w)
	case *Limit:
		Inspect(line.Value, w)
	case *Description:
		optional(w, line.Text)
	case *Responsibility:
		optional(w, line.Text)
	case *Takes:
		each(w, line.Params)
	case *Gives:
		optional(w, line.Type)
	case *Event:
		optional(w, line.Text)
	case *Bind:
		w.typed(line.Type, line.Value)
	case *Give:
		Inspect(line.Value, w)
	case *If:
		each(w, line.Branches)
	case *Match:
		Inspect(line.Subject, w)
	case *For:
		Inspect(line.Collection, w)
	case *While:
		Inspect(line.Condition, w)
	case *With:
		Inspect(line.Value, w)
	case *Each:
		Inspect(line.Collection, w)
	case *Bound:
		optional(w, line.Value)
	}
}

func (w walker) operands(e Expr) {
	switch e := e.(type) {
	case *Template:
		each(w, e.Parts)
	case *Hole:
		Inspect(e.X, w)
	case *Paren:
		Inspect(e.X, w)
	case *List:
		each(w, e.Items)
	case *Comprehension:
		Inspect(e.Item, w)
		Inspect(e.Collection, w)
		Inspect(e.Filter, w)
	case *Record:
		each(w, e.Fields)
	case *Copy:
		Inspect(e.Base, w)
		each(w, e.Fields)
	case *Builtin:
		each(w, e.Args)
	case *None:
		optional(w, e.Type)
	case *Binary:
		Inspect(e.X, w)
		Inspect(e.Y, w)
	case *Not:
		Inspect(e.X, w)
	case *Select:
		Inspect(e.X, w)
	}
}

// BlockOf returns the lines directly under a node, or nil. Those of an If are under its branches.
func BlockOf(node Node) Block {
	switch node := node.(type) {
	case *Decl:
		return node.Block
	case *Do:
		return node.Body
	case *OnFailure:
		return node.Block
	case *Limits:
		return node.Block
	case *Call:
		return node.Block
	case *Parallel:
		return node.Block
	case *Interaction:
		return node.Block
	case *Approval:
		return node.Block
	case *Branch:
		return node.Body
	case *Match:
		return node.Block
	case *For:
		return node.Body
	case *While:
		return node.Body
	case *Outcome:
		return node.Body
	case *Case:
		return node.Body
	}
	return nil
}

// PathTo returns the nodes that touch an offset, from the declaration, which is
// always first, to the innermost. Of two that meet there, it takes the later.
func (d *Decl) PathTo(offset int) []Node {
	path := []Node{d}
	for {
		parent := path[len(path)-1]
		var child Node
		Inspect(parent, func(node Node) bool {
			if node != parent && node.Range().Touches(offset) {
				child = node
			}
			return node == parent
		})
		if child == nil {
			return path
		}
		path = append(path, child)
	}
}

// ReceiverOf returns the name of what takes the `with` lines under a node: a callee,
// the strategy that a trigger runs, or a statement's keyword. It is missing for other nodes.
func ReceiverOf(node Node) Ident {
	switch node := node.(type) {
	case *Call:
		return node.Callee
	case *Parallel:
		return node.Callee
	case *Interaction:
		return node.Keyword
	case *Approval:
		return node.Keyword
	case *Decl:
		if runs := First[*Runs](node.Block); runs != nil {
			return runs.Name
		}
	}
	return Ident{}
}
