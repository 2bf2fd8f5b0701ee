package main

import (
	"archive/zip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// recipe is a command of the cookbook and the lines that the page shows for it.
type recipe struct {
	command string
	shown   []string
}

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	exitComment  = regexp.MustCompile(`# exits (\d)`)
)

// TestCookbook runs the page from top to bottom. Each command must print the
// lines shown under it and no others, where "..." stands for anything.
func TestCookbook(t *testing.T) {
	slow(t)
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the page's commands are for a POSIX shell")
	}
	page, err := os.ReadFile(filepath.Join("docs", "cookbook.md"))
	if err != nil {
		t.Fatal(err)
	}
	recipes := parseRecipes(string(page))
	if len(recipes) < 15 {
		t.Fatalf("found only %d commands", len(recipes))
	}
	home := t.TempDir()
	writePortalZip(t, filepath.Join(home, "portail.zip"))

	dir := home
	for _, r := range recipes {
		if folder, ok := strings.CutPrefix(r.command, "cd "); ok {
			dir = filepath.Join(dir, folder)
			continue
		}
		shell := exec.CommandContext(t.Context(), "sh", "-c", r.command)
		shell.Dir, shell.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + os.TempDir()}
		var stderr strings.Builder
		shell.Stderr = &stderr
		stdout, _ := shell.Output()
		want := "0"
		if match := exitComment.FindStringSubmatch(r.command); match != nil {
			want = match[1]
		}
		if got := strconv.Itoa(shell.ProcessState.ExitCode()); got != want || !r.matches(string(stdout)) {
			t.Errorf("$ %s\nexits %s and prints:\n%s%s\nthe page says %s and:\n%s", r.command, got, stdout, &stderr, want, strings.Join(r.shown, "\n"))
		}
	}
}

func parseRecipes(page string) (recipes []recipe) {
	for _, block := range consoleBlock.FindAllStringSubmatch(strings.ReplaceAll(page, "\r\n", "\n"), -1) {
		for line := range strings.SplitSeq(strings.TrimSpace(block[1]), "\n") {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				recipes = append(recipes, recipe{command: command})
			} else if last := &recipes[len(recipes)-1]; strings.Count(last.command, `"`)%2 == 1 {
				last.command += "\n" + line
			} else {
				last.shown = append(last.shown, line)
			}
		}
	}
	return recipes
}

// matches disregards the width of spaces and blank lines.
func (r recipe) matches(printed string) bool {
	tidy := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	pattern := regexp.QuoteMeta(tidy(strings.Join(r.shown, "\n")))
	pattern = regexp.MustCompile(` ?\\\.\\\.\\\. ?`).ReplaceAllLiteralString(pattern, ".*")
	return regexp.MustCompile("^" + pattern + "$").MatchString(tidy(printed))
}

// writePortalZip stands for a download from Enedis's portal: a plain zip of a CSV.
func writePortalZip(t *testing.T, path string) {
	t.Helper()
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	archive := zip.NewWriter(file)
	err = archive.AddFS(os.DirFS(filepath.Join("testdata", "cookbook")))
	if err := errors.Join(err, archive.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
}
