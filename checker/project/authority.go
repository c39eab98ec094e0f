package project

import "touba-ls/checker/types"

// effect tells whether a contract marks a tool as an outside write, and whether it has one.
func (u *Unit) effect(tool *types.Symbol) (externalWrite, known bool) {
	own := u.Package
	if p := u.PackageOf(tool.Module.Path()); p != nil {
		own = p.Config
	}
	if own == nil {
		return false, false
	}
	handler := own.Handlers[tool.Reference()]
	return handler.ExternalWrite, handler.EffectKnown
}
