package lander

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"flux/internal/catalog"
	"flux/internal/fault"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander/internal/keyring"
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
	defer func() {
		if a.kept == nil {
			fetched.Close()
		}
	}()
	err := a.Err
	if a.seems = foreign(a.Name, a.name); a.status == "" && a.seems == "" && err == nil {
		err = r.source.Fetch(ctx, a.File, fetched)
	}
	<-r.transfers
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case a.status != "", errors.Is(err, source.ErrNothingNew):
		return nil
	case err != nil && fault.ExitCode(err) == int(fault.Rejected):
		a.reject(err)
		return nil
	case err != nil:
		return noRoom(err)
	case a.seems != "":
		a.leaveOut()
		return nil
	}

	r.converters <- struct{}{}
	r.cores <- struct{}{}
	defer func() { <-r.cores; <-r.converters }()
	if err := a.conclude(ctx, r.unpack(ctx, a, fetched.Reader())); err != nil {
		a.discard()
		return err
	}
	isWhole := a.status == store.Landed && !slices.ContainsFunc(a.leftOut, func(member string) bool { return foreign(member, r.catalog.ParseName(member)) == "" })
	if isWhole || fetched.Size() == 0 || !worthKeeping(a.Name, a.name) {
		return nil
	}
	return noRoom(a.keep(fetched))
}

// conclude gives the status that comes of unpacking.
func (a *archive) conclude(ctx context.Context, err error) error {
	_, ourDisk := errors.AsType[*fs.PathError](err)
	switch {
	case ctx.Err() != nil || ourDisk || fault.ExitCode(err) == int(fault.Usage):
		return cmp.Or(ctx.Err(), noRoom(err))
	case err != nil && (expected(a.Name, a.name) || len(a.documents) > 0):
		a.reject(err)
	case err != nil:
		a.seems = "unreadable (" + err.Error() + ")"
		a.leaveOut()
	case len(a.documents) > 0:
		a.status = store.Landed
	case a.name.Known:
		a.reject(fault.Rejected.Errorf("holds no %s document", a.name.Code).Hint(keyring.Resend))
	default:
		a.leaveOut()
	}
	return nil
}

func (a *archive) leaveOut() {
	if a.status, a.cause = store.Unknown, notAFlux; a.seems != "" {
		a.cause += ": " + a.seems
	}
}

func (a *archive) reject(err error) {
	a.status, a.hint = store.Rejected, cmp.Or(fault.HintOf(err), keyring.Resend)
	if a.name.ByPattern {
		a.hint = strings.Replace(a.hint, "ask Enedis", "ask its sender", 1)
	}
	for {
		inner, ok := errors.AsType[*unpack.MemberError](err)
		if !ok {
			break
		}
		a.member, err = inner.Member, inner.Err
	}
	a.cause = strings.TrimPrefix(err.Error(), cmp.Or(a.member, a.Name)+": ")
	a.cause = strings.ToValidUTF8(a.cause, "\uFFFD")
	if a.badMembers > 1 {
		a.cause += fmt.Sprintf(" (and %d more of its members are bad)", a.badMembers-1)
	}
}

// noRoom gives a failure of our temporary files its next step.
func noRoom(err error) error {
	if _, ourDisk := errors.AsType[*fs.PathError](err); ourDisk && fault.HintOf(err) == "" {
		return fault.Failed.Errorf("cannot use a temporary file: %w", err).
			Hint("free some disk space, or point TMPDIR at a folder with room, and run again")
	}
	return err
}
