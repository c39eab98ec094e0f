package ide

// CapabilityMeaning explains a word after `requires`, or returns "".
func CapabilityMeaning(word string) string {
	switch word {
	case "network":
		return "Lets the handler reach the network."
	case "network_local":
		return "Lets the handler reach local network addresses."
	case "filesystem_read":
		return "Lets the handler read files."
	case "filesystem_write":
		return "Lets the handler write files."
	case "process":
		return "Lets the handler start other programs."
	case "external_api":
		return "Lets the handler call an outside service."
	case "secret_read":
		return "Lets the handler read the secrets that the tool lists."
	case "human_approval":
		return "Lets the tool ask for a person's approval."
	case "memory_read":
		return "Lets the handler read the memories that the tool lists."
	case "memory_write":
		return "Lets the handler write the memories that the tool lists."
	}
	return ""
}

// LabelMeaning explains a label of `show`, `ask` or an approval, or returns "".
func LabelMeaning(label string) (typeName, meaning string) {
	switch label {
	case "message":
		return "Text", "What the person is shown."
	case "prompt":
		return "Text", "The question that the person is asked."
	case "context":
		return "any value", "What the person sees before deciding."
	case "role":
		return "Text", "The role that the person who decides must hold."
	case "timeout_ms":
		return "Int", "How long to wait for a decision, in milliseconds."
	case "distinct_from":
		return "Text", "Who may not decide: the initiator, the previous signer, or both."
	case "exclude_signers":
		return "Text", "The signers who may not decide."
	}
	return "", ""
}

// BuiltinTypeMeaning explains a type that needs no declaration, or returns "".
func BuiltinTypeMeaning(name string) string {
	switch name {
	case "Text":
		return "A string of characters."
	case "Int":
		return "A whole number. It also fits where a Float is expected."
	case "Float":
		return "A finite floating-point number."
	case "Boolean":
		return "Either true or false."
	case "Date":
		return "A calendar day, written as YYYY-MM-DD."
	case "Approval":
		return "The decision that human.approve and human.review give."
	case "List":
		return "Any number of values of one type, in order."
	case "Optional":
		return "A value that may be absent. Only \"if present\" opens it."
	}
	return ""
}
