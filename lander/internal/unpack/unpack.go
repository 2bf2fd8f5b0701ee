// Package unpack finds the documents in a file, through any layers of
// encryption, zip and gzip. What a layer is comes from its bytes, never from its name.
package unpack

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"flux/internal/fault"
	"flux/internal/settings"
	"flux/lander/internal/keyring"
	"flux/lander/internal/sniff"
	"flux/lander/internal/spool"
	"flux/lander/internal/workbook"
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
	// Visit receives whatever is neither a container nor encrypted, with its first bytes. The name is a base
	// name, and is only ever a label. What it has read is sure only once the function that it returns is called.
	Visit func(name string, head []byte, content io.Reader) (sound func(), err error)
	// Workbook is Visit for a zip that is one document, such as an XLSX file. Its members have passed their checks.
	Workbook func(name string, archive *zip.Reader) (sound func(), err error)
}

// Found is what a walk met on its way.
type Found struct {
	Keys         []string // the labels of those that it used
	Failed       int      // members that are bad
	FirstFailure error
}

// Walk visits the documents of a file. It goes on past a bad member, and its error is for the file as a whole.
func Walk(ctx context.Context, name string, file *io.SectionReader, opts Options) (Found, error) {
	opts.Limits.UnzippedBytes = cmp.Or(opts.Limits.UnzippedBytes, defaultUnzippedBytes)
	opts.Limits.Members = cmp.Or(opts.Limits.Members, defaultMembers)
	opts.Limits.ZipNesting = cmp.Or(opts.Limits.ZipNesting, defaultZipNesting)
	w := &walk{Options: opts, ctx: ctx}
	err := w.file(name, file, 0)
	return w.found, err
}

type walk struct {
	Options
	ctx      context.Context
	members  int
	unzipped uint64
	found    Found
}

// file handles content that lies inside depth zips.
func (w *walk) file(name string, file *io.SectionReader, depth int) error {
	head, err := headOf(file)
	if err != nil {
		return err
	}
	if !isContainer(head) && sniff.IsEncrypted(head) && sniff.Describe(head) == "" {
		plain, label, err := keyring.Open(w.Keys, file)
		if fault.ExitCode(err) == int(fault.Rejected) && depth > 0 && w.Optional != nil && w.Optional(name) {
			return confirm(w.Visit(name, head, file))
		}
		if err != nil {
			return err
		}
		file = plain
		if !slices.Contains(w.found.Keys, label) {
			w.found.Keys = append(w.found.Keys, label)
		}
		if head, err = headOf(file); err != nil {
			return err
		}
	}
	switch {
	case isContainer(head) && depth >= w.Limits.ZipNesting:
		return overLimit("zip_nesting", "zips are nested more than %d deep", w.Limits.ZipNesting)
	case sniff.IsZip(head):
		return w.zip(name, file, depth+1)
	case sniff.IsGzip(head):
		return w.gzip(name, file, depth+1)
	}
	return confirm(w.Visit(name, head, &watched{ctx: w.ctx, r: file}))
}

func isContainer(head []byte) bool { return sniff.IsZip(head) || sniff.IsGzip(head) }

func confirm(sound func(), err error) error {
	if err == nil {
		sound()
	}
	return err
}

// gzip declares no size, so its limit is met while it is read.
func (w *walk) gzip(name string, file *io.SectionReader, depth int) error {
	inflated, err := gzip.NewReader(file)
	if err != nil {
		return damaged("damaged gzip: its header cannot be read", err)
	}
	room := &io.LimitedReader{R: inflated, N: w.Limits.UnzippedBytes - int64(w.unzipped) + 1}
	if strings.EqualFold(path.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	sound, err := w.stream(name, room, depth, "gzip")
	if w.unzipped = uint64(w.Limits.UnzippedBytes + 1 - room.N); room.N == 0 {
		w.unzipped--
		return w.admit(0, 1)
	}
	return confirm(sound, err)
}

func headOf(file *io.SectionReader) ([]byte, error) {
	head := make([]byte, min(file.Size(), sniff.HeadBytes))
	if n, err := file.ReadAt(head, 0); n < len(head) {
		return nil, err
	}
	return head, nil
}

func (w *walk) zip(name string, file *io.SectionReader, depth int) error {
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
	if workbook.IsOneDocument(archive) {
		return w.workbook(name, archive)
	}
	for _, member := range archive.File {
		name := baseName(member.Name)
		if name == "" && member.UncompressedSize64 == 0 || w.Skip != nil && w.Skip(name) {
			continue
		}
		err := w.member(name, member, depth)
		if err == nil {
			continue
		}
		if err = (&MemberError{Member: name, Err: err}); fault.ExitCode(err) != int(fault.Rejected) || errors.Is(err, errOverLimit) {
			return err
		}
		w.found.Failed, w.found.FirstFailure = w.found.Failed+1, cmp.Or(w.found.FirstFailure, err)
	}
	return nil
}

// workbook checks every member, a picture too, before any is trusted.
func (w *walk) workbook(name string, archive *zip.Reader) error {
	for _, member := range archive.File {
		opened, err := open(member)
		if err != nil {
			return err
		}
		_, err = io.Copy(io.Discard, &watched{ctx: w.ctx, r: opened})
		_ = opened.Close()
		if err != nil {
			return cmp.Or(w.ctx.Err(), corrupt("zip", err))
		}
	}
	return confirm(w.Workbook(name, archive))
}

// baseName takes a name that is not UTF-8 as Windows writes it in France, in code page 850.
func baseName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage850.NewDecoder().String(name) // every byte has a meaning
	}
	return norm.NFC.String(name[strings.LastIndexAny(name, `/\`)+1:])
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
	opened, err := open(member)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }()
	return confirm(w.stream(name, opened, depth, "zip"))
}

func open(member *zip.File) (io.ReadCloser, error) {
	if member.Flags&1 != 0 {
		return nil, fault.Rejected.Errorf("protected by a zip password, which Enedis does not use").Hint("unzip it yourself and land the result")
	}
	opened, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		method := cmp.Or(map[uint16]string{9: "Deflate64", 12: "bzip2", 14: "LZMA"}[member.Method], fmt.Sprint("method ", member.Method))
		return nil, fault.Rejected.Errorf("compressed with %s, which flux does not read", method).Hint("unzip it yourself and land the result")
	} else if err != nil {
		return nil, damaged("damaged zip: "+err.Error(), err)
	}
	return opened, nil
}

// stream handles what a container inflates.
func (w *walk) stream(name string, r io.Reader, depth int, container string) (sound func(), err error) {
	inflated := &watched{ctx: w.ctx, r: r}
	content := bufio.NewReaderSize(inflated, sniff.HeadBytes)
	head, _ := content.Peek(sniff.HeadBytes) // inflated keeps the error
	if sound = func() {}; isContainer(head) || sniff.IsEncrypted(head) {
		nested := spool.New(nestedInMemory)
		defer nested.Close()
		if _, err = io.Copy(nested, content); err == nil {
			err = w.file(name, nested.Reader(), depth)
		}
	} else {
		sound, err = w.Visit(name, slices.Clone(head), content)
	}
	// The checksum comes last, and damage explains a syntax error better than
	// the parser can. A refusal does not wait for gigabytes, though.
	if err == nil {
		_, _ = io.Copy(io.Discard, inflated)
	} else {
		_, _ = io.CopyN(io.Discard, inflated, 64<<20)
	}
	if inflated.err != nil && w.ctx.Err() == nil {
		return nil, corrupt(container, inflated.err)
	}
	return sound, cmp.Or(w.ctx.Err(), err)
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

func corrupt(container string, err error) error {
	return damaged("damaged "+container+": its data is corrupt or fails its checksum", err)
}

var errOverLimit = errors.New("over the limit")

func overLimit(setting, format string, args ...any) error {
	return fault.Rejected.Errorf("%w: %s", errOverLimit, fmt.Sprintf(format, args...)).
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
