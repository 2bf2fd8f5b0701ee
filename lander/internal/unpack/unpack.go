// Package unpack finds the documents in a file, through any layers of
// encryption and zip. What a layer is comes from its bytes, never from its name.
package unpack

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/zip"

	"flux/internal/fault"
	"flux/internal/settings"
	"flux/lander/internal/keyring"
	"flux/lander/internal/sniff"
	"flux/lander/internal/spool"
)

// The default limits, set above what Enedis sends.
const (
	defaultUnzippedBytes = 64e9
	defaultMembers       = 100_000
	defaultZipNesting    = 4
)

const nestedInMemory = 4 << 20

// Options says how to open a file and what to do with its content.
type Options struct {
	Keys   []settings.Key
	Limits settings.Limits

	// Skip, if set, is asked about each member before it is read.
	Skip func(name string) bool
	// Optional, if set, is asked about a member that looks encrypted and that no
	// key opens. It may be a picture, say; if so, it is visited as it is.
	Optional func(name string) bool
	// Visit receives whatever is neither a zip nor encrypted, with its first
	// bytes. The name is a base name, and is only ever a label.
	Visit func(name string, head []byte, content io.Reader) error
}

// Walk visits the documents of a file, stopping at the first error, and
// returns the labels of the keys that it used. Checksums are verified as
// members are read, so nothing visited may be trusted unless Walk succeeds.
func Walk(ctx context.Context, name string, file *io.SectionReader, opts Options) ([]string, error) {
	opts.Limits.UnzippedBytes = cmp.Or(opts.Limits.UnzippedBytes, defaultUnzippedBytes)
	opts.Limits.Members = cmp.Or(opts.Limits.Members, defaultMembers)
	opts.Limits.ZipNesting = cmp.Or(opts.Limits.ZipNesting, defaultZipNesting)
	w := &walk{Options: opts, ctx: ctx}
	err := w.file(name, file, 0)
	return w.keysUsed, err
}

type walk struct {
	Options
	ctx      context.Context
	members  int
	unzipped uint64
	keysUsed []string
}

// file handles content that lies inside depth zips.
func (w *walk) file(name string, file *io.SectionReader, depth int) error {
	head, err := headOf(file)
	if err != nil {
		return err
	}
	if !sniff.IsZip(head) && sniff.IsEncrypted(head) {
		plain, label, err := keyring.Open(w.Keys, file)
		if fault.ExitCode(err) == int(fault.Rejected) && depth > 0 && w.Optional != nil && w.Optional(name) {
			return w.Visit(name, head, file)
		}
		if err != nil {
			return err
		}
		file = plain
		if !slices.Contains(w.keysUsed, label) {
			w.keysUsed = append(w.keysUsed, label)
		}
		if head, err = headOf(file); err != nil {
			return err
		}
	}
	if sniff.IsZip(head) {
		return w.zip(file, depth+1)
	}
	return w.Visit(name, head, &watched{ctx: w.ctx, r: file})
}

func headOf(file *io.SectionReader) ([]byte, error) {
	head := make([]byte, min(file.Size(), sniff.HeadBytes))
	if n, err := file.ReadAt(head, 0); n < len(head) {
		return nil, err
	}
	return head, nil
}

func (w *walk) zip(file *io.SectionReader, depth int) error {
	if depth > w.Limits.ZipNesting {
		return overLimit("zip_nesting", "zips are nested more than %d deep", w.Limits.ZipNesting)
	}
	if err := w.admit(declaredMembers(file), 0); err != nil {
		return err
	}
	archive, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return damaged("truncated or damaged zip: its directory cannot be read", err)
	}
	// The reader refuses a member that outgrows its declared size, so the
	// limits can be applied before anything is inflated.
	for _, member := range archive.File {
		if err := w.admit(1, member.UncompressedSize64); err != nil {
			return err
		}
		w.members++
		w.unzipped += member.UncompressedSize64
	}
	for _, member := range archive.File {
		name := member.Name[strings.LastIndexAny(member.Name, `/\`)+1:]
		name = strings.ToValidUTF8(name, "\uFFFD")
		if name == "" && member.UncompressedSize64 == 0 || w.Skip != nil && w.Skip(name) {
			continue
		}
		if err := w.member(name, member, depth); err != nil {
			return &MemberError{Member: name, Err: err}
		}
	}
	return nil
}

// admit says whether so many more members and bytes stay within the limits.
func (w *walk) admit(members, bytes uint64) error {
	if members > uint64(w.Limits.Members-w.members) {
		return overLimit("members", "holds more than %d members", w.Limits.Members)
	}
	if limit := uint64(w.Limits.UnzippedBytes); bytes > limit-w.unzipped {
		return overLimit("unzipped_bytes", "unzips to more than %s", humanize.Bytes(limit))
	}
	return nil
}

func (w *walk) member(name string, member *zip.File, depth int) error {
	if member.Flags&1 != 0 {
		return fault.Rejected.Errorf("protected by a zip password, which Enedis does not use").Hint("unzip it yourself and land the result")
	}
	opened, err := member.Open()
	if err != nil {
		return damaged("damaged zip: "+err.Error(), err)
	}
	defer func() { _ = opened.Close() }()

	inflated := &watched{ctx: w.ctx, r: opened}
	content := bufio.NewReaderSize(inflated, sniff.HeadBytes)
	head, _ := content.Peek(sniff.HeadBytes) // inflated keeps the error
	if sniff.IsZip(head) || sniff.IsEncrypted(head) {
		nested := spool.New(nestedInMemory)
		defer nested.Close()
		if _, err = io.Copy(nested, content); err == nil {
			err = w.file(name, nested.Reader(), depth)
		}
	} else {
		err = w.Visit(name, slices.Clone(head), content)
	}
	// The checksum comes last, and damage explains a syntax error better than
	// the parser can. A refusal does not wait for gigabytes, though.
	if err == nil {
		_, _ = io.Copy(io.Discard, inflated)
	} else {
		_, _ = io.CopyN(io.Discard, inflated, 64<<20)
	}
	if inflated.err != nil && w.ctx.Err() == nil {
		return damaged("damaged zip: its data is corrupt or fails its checksum", inflated.err)
	}
	return cmp.Or(w.ctx.Err(), err)
}

// MemberError is a failure inside a zip.
type MemberError struct {
	Member string
	Err    error
}

func (e *MemberError) Error() string { return e.Member + ": " + e.Err.Error() }
func (e *MemberError) Unwrap() error { return e.Err }

// damaged blames the archive, unless it is our own disk that failed.
func damaged(cause string, err error) error {
	if _, ours := errors.AsType[*fs.PathError](err); ours {
		return err
	}
	return fault.Rejected.Errorf("%s", cause).Hint(keyring.Resend)
}

func overLimit(setting, format string, args ...any) error {
	return fault.Rejected.Errorf("over the limit: %s", fmt.Sprintf(format, args...)).
		Hint("if the archive is genuine, raise limits.%s in flux.yaml", setting)
}

// watched stops at cancellation, and keeps the first error of its reader.
type watched struct {
	ctx context.Context
	r   io.Reader
	err error
}

func (w *watched) Read(p []byte) (int, error) {
	if err := cmp.Or(w.err, w.ctx.Err()); err != nil {
		return 0, err
	}
	n, err := w.r.Read(p)
	if !errors.Is(err, io.EOF) {
		w.err = err
	}
	return n, err
}
