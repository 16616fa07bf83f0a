package kozyr_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

func TestTheReadmesBotPlaysFromAProjectOutsideTheCheckout(t *testing.T) {
	bot := regexp.MustCompile("(?s)```go\n(package main.*?)```").FindSubmatch(must(os.ReadFile("README.md")))[1]
	project := t.TempDir()
	wantError(t, os.WriteFile(filepath.Join(project, "main.go"), bot, 0o600), nil)

	var output []byte
	for _, arguments := range [][]string{
		{"mod", "init", "bot"},
		{"mod", "edit", "-replace", "kozyr/client=" + must(os.Getwd())},
		{"mod", "tidy"},
		{"run", "."},
	} {
		cmd := exec.CommandContext(t.Context(), "go", arguments...)
		cmd.Dir, cmd.Env = project, append(os.Environ(), "KOZYR_SERVER="+shared.address)
		var err error
		if output, err = cmd.CombinedOutput(); err != nil {
			t.Fatalf("go %v: %v\n%s", arguments, err, output)
		}
	}
	if !regexp.MustCompile(`(?m)^Place: [12]$`).Match(output) {
		t.Errorf("it printed %s", output)
	}
}
