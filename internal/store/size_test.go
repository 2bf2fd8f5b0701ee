package store

import "testing"

func TestACommandTakesTheCoresThatItsShareOfMemoryCanFeed(t *testing.T) {
	for name, c := range map[string]struct {
		opts    Options
		cores   int
		machine uint64
		want    size
	}{
		"two cores":            {Options{}, 2, 24e9, size{2, 400e6}},
		"two cores, to read":   {Options{ReadOnly: true}, 2, 24e9, size{2, 600e6}},
		"one core":             {Options{}, 1, 24e9, size{1, 400e6}},
		"a laptop":             {Options{}, 8, 16e9, size{8, 1600e6}},
		"a small laptop":       {Options{}, 8, 8e9, size{5, 1000e6}},
		"a small container":    {Options{}, 64, 2e9, size{2, 400e6}},
		"a limit of one's own": {Options{MemoryLimit: 700e6}, 8, 16e9, size{3, 700e6}},
	} {
		if got := sizeFor(c.opts, c.cores, c.machine); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}
