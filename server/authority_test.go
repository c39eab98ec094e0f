package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

func TestManifestWarningsFollowTheDisk(t *testing.T) {
	const (
		source, manifest = "src/shop/pay.tb", ".touba/build/dev/touba.manifest.json"
		refuses          = `{"manifest_version": "touba-manifest-v1", "bindings": {"tool:shop.pay/Quote": {"handler": {"kind": "process"}, "grants": []}}}`
	)
	c := servertest.InFolder(t, checkertest.Files{
		"touba.project.json": checkertest.ProjectFile,
		source:               "module shop.pay\n\ntool Quote\n    gives Int\n    requires network\n",
	})
	write := func(text string) { checkertest.WriteIn(t, c.Root, checkertest.Files{manifest: text}) }
	c.Open(source)
	c.AwaitCodes(source)
	write(refuses)
	c.AwaitCodes(source, "ManifestGrantMissing")
	write("{")
	c.AwaitCodes(source)
	c.AwaitCodes(manifest, "ManifestReadFailed")
	write(strings.Replace(refuses, "Quote", "Other", 1))
	c.AwaitCodes(source, "ManifestBindingMissing")
	c.AwaitCodes(manifest)
	if err := os.RemoveAll(filepath.Join(c.Root, ".touba")); err != nil {
		t.Fatal(err)
	}
	c.AwaitCodes(source)
	write(refuses)
	c.AwaitCodes(source, "ManifestGrantMissing")
}
