package lander

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander/internal/convert"
	"flux/lander/internal/keyring"
	"flux/lander/internal/sniff"
	"flux/lander/internal/source"
	"flux/lander/internal/spool"
	"flux/lander/internal/unpack"
)

const (
	fetchedInMemory = 4 << 20
	maxConverters   = 4 // more would outrun the writer, and cost memory
)

// reader turns the files of one source into documents.
type reader struct {
	source  source.Source
	keys    []settings.Key
	catalog *catalog.Catalog
	limits  settings.Limits
	imports imports

	transfers, converters chan struct{} // semaphores
	// cores is shared with the writer, which is the slowest step. Converters
	// queue before it, so that the writer gets the next core that is free.
	cores chan struct{}
}

func newReader(src source.Source, from settings.Source, opts Options) *reader {
	return &reader{
		source: src, keys: from.Keys, catalog: opts.Catalog, limits: opts.Limits,
		transfers:  make(chan struct{}, cmp.Or(from.Concurrency, 10)),
		converters: make(chan struct{}, min(runtime.GOMAXPROCS(0), maxConverters)),
		cores:      make(chan struct{}, runtime.GOMAXPROCS(0)),
	}
}

// allowance is the memory that an archive's documents may take; the rest goes
// to disk. Enedis's files zip about 30 to 1.
func allowance(a *archive) int64 { return min(max(a.Size*48, 256<<10), 32<<20) }

// read gives an archive its status and documents. The caller has taken a
// transfer slot, which read gives back. An error is not the file's fault.
func (r *reader) read(ctx context.Context, a *archive) error {
	fetched := spool.New(fetchedInMemory)
	defer fetched.Close()
	err := a.Err
	if a.status == "" && !foreign(a.Name, a.name) && err == nil {
		err = r.source.Fetch(ctx, a.File, fetched)
	}
	<-r.transfers
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case a.status != "":
		return nil
	case err != nil && fault.ExitCode(err) == int(fault.Rejected):
		a.reject(err)
		return nil
	case err != nil:
		return noRoom(err)
	case foreign(a.Name, a.name):
		a.status, a.cause = store.Unknown, notAFlux
		return nil
	}

	r.converters <- struct{}{}
	r.cores <- struct{}{}
	defer func() { <-r.cores; <-r.converters }()
	err = r.unpack(ctx, a, fetched.Reader())
	if err != nil {
		a.discard()
	}
	_, ourDisk := errors.AsType[*fs.PathError](err)
	switch {
	case ctx.Err() != nil || ourDisk || fault.ExitCode(err) == int(fault.Usage):
		return cmp.Or(ctx.Err(), noRoom(err))
	case err != nil && expected(a.Name, a.name):
		a.reject(err)
	case err != nil:
		a.status, a.cause = store.Unknown, notAFlux+" ("+err.Error()+")"
	case len(a.documents) > 0:
		a.status = store.Landed
	case a.name.Known:
		a.reject(fault.Rejected.Errorf("holds no %s document", a.name.Code).Hint(keyring.Resend))
	default:
		a.status, a.cause = store.Unknown, notAFlux
	}
	return nil
}

const notAFlux = "not a known flux"

func (r *reader) unpack(ctx context.Context, a *archive, file *io.SectionReader) (err error) {
	if file.Size() == 0 {
		return errEmpty()
	}
	kept := newHeld(allowance(a))
	a.cleanup = append(a.cleanup, kept.Close)
	a.keys, err = unpack.Walk(ctx, a.Name, file, unpack.Options{
		Keys: r.keys, Limits: r.limits,
		Skip: func(member string) bool {
			skip := foreign(member, r.catalog.ParseName(member))
			if skip {
				a.leftOut = append(a.leftOut, member)
			}
			return skip
		},
		Optional: func(member string) bool { return !expected(member, r.catalog.ParseName(member)) },
		Visit: func(member string, head []byte, content io.Reader) error {
			d, err := r.convert(a, member, head, content, kept)
			if errors.Is(err, convert.ErrUnknown) {
				a.leftOut = append(a.leftOut, member)
				return nil
			}
			if err == nil {
				a.documents = append(a.documents, d)
			}
			return err
		},
	})
	return err
}

func (r *reader) convert(a *archive, member string, head []byte, content io.Reader, kept *held) (*store.Document, error) {
	name, convertAs := r.catalog.ParseName(member), member
	if name.Family == "" && a.name.ByPattern {
		convertAs = a.Name // the pattern names the zip, and so all that is in it
	} else if !name.ByPattern && !sniff.IsText(head) {
		switch {
		case !expected(member, name):
			return nil, convert.ErrUnknown
		case len(head) == 0:
			return nil, errEmpty()
		case isZipName(member) || name.Family == "" && a.name.Family == "":
			return nil, fault.Rejected.Errorf("truncated or damaged: neither a zip, an encrypted file nor a document").Hint(keyring.Resend)
		}
	}
	result, err := convert.Document(content, convertAs, r.catalog, convert.Options{Archive: a.Name, MaxDepth: r.limits.Depth})
	if errors.Is(err, convert.ErrUnknown) && isZipName(member) && expected(member, name) {
		return nil, fault.Rejected.Errorf("damaged: named .zip, but neither a zip nor a document of a known flux").Hint(keyring.Resend)
	}
	if errors.Is(err, convert.ErrUnknown) && name.Known {
		return nil, fault.Rejected.Errorf("named like a %s document, but its content is no known flux", name.Code).Hint(keyring.Resend)
	}
	if err == nil {
		err = r.imports.adopt(result)
	}
	if err != nil {
		return nil, err
	}
	d := a.document(member, name, result)
	return d, kept.keep(d, result)
}

func errEmpty() error { return fault.Rejected.Errorf("empty file").Hint(keyring.Resend) }

func isZipName(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// foreign reports whether a name alone shows that a file is not flux data.
func foreign(base string, name catalog.Name) bool {
	lower := strings.ToLower(base)
	if strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") {
		return true
	}
	return !name.ByPattern && (name.Report || strings.HasSuffix(lower, "_svc.xml") || slices.Contains([]string{
		".pgp", ".gpg", ".asc", ".sig", ".md5", ".sha256", ".pdf", ".xlsx", ".docx", ".ods", ".xsd",
		".part", ".filepart", ".crdownload", ".tmp",
	}, path.Ext(lower)))
}

// otherFlux matches Enedis's way of naming, whatever the flux.
var otherFlux = regexp.MustCompile(`(?i)^(ENEDIS|ERDF|17X[\w-]{13})_[A-Z]{1,4}\d{2,3}[A-Z]?_`)

// expected reports whether a file that cannot be read is a reject rather than
// left out. In doubt it is a reject, which cannot go unnoticed.
func expected(base string, name catalog.Name) bool {
	if name.Family != "" {
		return true
	}
	return !otherFlux.MatchString(base) &&
		slices.Contains([]string{".zip", ".xml", ".json", ".csv", ".enc", ".aes", ".bin"}, strings.ToLower(path.Ext(base)))
}

func (a *archive) reject(err error) {
	a.status, a.hint = store.Rejected, cmp.Or(fault.HintOf(err), keyring.Resend)
	for {
		inner, ok := errors.AsType[*unpack.MemberError](err)
		if !ok {
			break
		}
		a.member, err = inner.Member, inner.Err
	}
	a.cause = strings.TrimPrefix(err.Error(), cmp.Or(a.member, a.Name)+": ")
	a.cause = strings.ToValidUTF8(a.cause, "\uFFFD")
}

// noRoom gives a failure of our temporary files its next step.
func noRoom(err error) error {
	if _, ourDisk := errors.AsType[*fs.PathError](err); ourDisk && fault.HintOf(err) == "" {
		return fault.Failed.Errorf("cannot use a temporary file: %w", err).
			Hint("free some disk space, or point TMPDIR at a folder with room, and run again")
	}
	return err
}
