package reach

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/types"
)

// Import is a name on an import line, with the package's declaration that it means.
type Import struct {
	At     diag.Location
	Symbol *types.Symbol
}

// PackageImports returns what a module imports from packages, in order.
func PackageImports(m *types.Module) (imports []Import) {
	for _, line := range m.Imports() {
		if from := line.From(); from != nil && from.Package != nil {
			for _, name := range line.Decl.Imported {
				if s := from.Declared(name.Name); s != nil {
					imports = append(imports, Import{line.At(name), s})
				}
			}
		}
	}
	return imports
}

// BroughtIn returns, for each declaration that counts, the import that brings it
// in: its own, or else the first that leads to it.
func (x *Index) BroughtIn(imports []Import) map[*types.Symbol]Import {
	brought := map[*types.Symbol]Import{}
	for _, imported := range imports {
		for s := range x.From(imported.Symbol) {
			if _, known := brought[s]; !known || s == imported.Symbol {
				brought[s] = imported
			}
		}
	}
	return brought
}
