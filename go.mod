module touba-ls

go 1.26

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/go-json-experiment/json v0.0.0-20260623181947-01eb4420fa68
	github.com/spf13/cobra v1.10.2
	github.com/tidwall/jsonc v0.3.3
)

require (
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/spf13/pflag v1.0.9 // indirect
)

// npm packages may hold Go files, which are no part of ./...
ignore node_modules
