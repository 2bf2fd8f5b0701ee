package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"flux/internal/demo"
)

type floor struct {
	wall     time.Duration
	archives int
	bytes    uint64
}

// measureFloor decrypts and inflates every archive on all cores, and goes once
// over each document's syntax, keeping nothing.
func measureFloor(ctx context.Context, drop string) (floor, error) {
	paths, err := fs.Glob(os.DirFS(drop), "*/*.zip")
	if err != nil {
		return floor{}, err
	}
	var unzipped atomic.Uint64
	readers, ctx := errgroup.WithContext(ctx)
	readers.SetLimit(runtime.NumCPU())
	start := time.Now()
	for _, path := range paths {
		readers.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return scan(filepath.Join(drop, path), &unzipped)
		})
	}
	err = readers.Wait()
	return floor{time.Since(start), len(paths), unzipped.Load()}, err
}

func scan(path string, unzipped *atomic.Uint64) error {
	sealed, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	archive, err := demo.Open(sealed)
	if err != nil {
		return err
	}
	for _, member := range archive.File {
		content, err := fs.ReadFile(archive, member.Name)
		if err != nil {
			return err
		}
		unzipped.Add(uint64(len(content)))
		valid := tagsMatch
		if strings.HasSuffix(member.Name, ".json") {
			valid = json.Valid
		}
		if !valid(content) {
			return fmt.Errorf("%s: %s is malformed", path, member.Name)
		}
	}
	return nil
}

// tagsMatch checks that the generator's XML closes what it opens. encoding/xml
// is several times slower than a parser need be, and would flatter flux.
func tagsMatch(content []byte) bool {
	var open [][]byte
	for {
		_, rest, found := bytes.Cut(content, []byte("<"))
		if !found {
			return len(open) == 0
		}
		var tag []byte
		tag, content, _ = bytes.Cut(rest, []byte(">"))
		name, _, _ := bytes.Cut(tag, []byte(" "))
		switch closed, closes := bytes.CutPrefix(name, []byte("/")); {
		case closes && (len(open) == 0 || !bytes.Equal(closed, open[len(open)-1])):
			return false
		case closes:
			open = open[:len(open)-1]
		case !bytes.HasPrefix(name, []byte("?")):
			open = append(open, name)
		}
	}
}
