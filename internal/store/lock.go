package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"flux/internal/aside"
	"flux/internal/fault"
)

// How long a holder is waited for by default. One of flux's own commands will end; a notebook may not.
const (
	waitForFlux  = 10 * time.Minute
	waitForOther = 20 * time.Second
)

// heldError says who keeps a file from being opened as asked.
type heldError struct {
	holder string
	isFlux bool
}

func (h heldError) Error() string { return "held by " + h.holder }

func (h heldError) usualWait() time.Duration {
	if h.isFlux {
		return waitForFlux
	}
	return waitForOther
}

// await tries again for as long as the database is held, and there is time.
func (opts Options) await(ctx context.Context, try func() error) error {
	start, told := time.Now(), false
	for {
		err := try()
		if errors.Is(err, errTryAgain) {
			continue
		}
		held, isHeld := errors.AsType[heldError](err)
		if !isHeld {
			return err
		}
		patience := cmp.Or(opts.Wait, held.usualWait())
		if time.Since(start) >= patience {
			return fault.Busy.Errorf("%s is %w", opts.Path, held).
				Hint("close that program, or let it finish and run again; --wait sets how long it is waited for. A notebook that only reads should connect with read_only=True")
		}
		if !told && time.Since(start) > 300*time.Millisecond {
			opts.say(fmt.Sprintf("%s is %s; waiting up to %s", opts.Path, held, patience))
			told = true
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// writerLock keeps flux's writers apart, whether they work on the file or on a copy.
type writerLock struct{ *flock.Flock }

func lockPath(file string) string { return file + ".lock" }

// take gives the lock the rights of the database, so that one which a killed command leaves stops nobody.
func (l *writerLock) take(file string, rights aside.Rights) error {
	lock := flock.New(lockPath(file))
	taken, err := lock.TryLock()
	if info, statErr := os.Stat(lock.Path()); errors.Is(err, fs.ErrPermission) && statErr == nil {
		return clearForeignLock(file, info)
	}
	if err != nil {
		return fault.Failed.Errorf("cannot lock the database: %w", err).Hint("check that its folder is writable, or name another path with --db")
	}
	if taken {
		mine, _ := lock.Stat()
		// The last holder may have removed the file that this one has locked.
		if named, err := os.Stat(lock.Path()); err == nil && os.SameFile(mine, named) {
			l.Flock = lock
			_ = os.WriteFile(lock.Path(), fmt.Append(nil, os.Getpid()), 0o600) // Windows refuses
			rights.GiveTo(lock.Path())
			return nil
		}
	}
	_ = lock.Close()
	holder := "another flux command"
	if pid, _ := os.ReadFile(lock.Path()); len(pid) > 0 {
		holder += fmt.Sprintf(" (PID %.10s)", pid)
	}
	return heldError{holder, true}
}

// timeToOpen is more than a writer takes from its lock to the database itself.
const timeToOpen = 2 * time.Second

// clearForeignLock removes a lock that this account cannot even try, once its command is seen to be gone.
func clearForeignLock(file string, lock fs.FileInfo) error {
	held := heldError{"a flux command of another account (" + lockPath(file) + ")", true}
	if time.Since(lock.ModTime()) < timeToOpen || !isUnused(file) {
		return held
	}
	if time.Sleep(timeToOpen / 4); !isUnused(file) { // a writer lets go of the file for a moment as it closes
		return held
	}
	if err := os.Remove(lockPath(file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Failed.Errorf("%s was left by a command of another account", lockPath(file)).Hint("remove it from that account, and run again")
	}
	return errTryAgain
}

var errTryAgain = errors.New("the way is now free")

func (l *writerLock) release() {
	if l.Flock == nil {
		return
	}
	err := os.Remove(l.Path())
	_ = l.Close()
	if err != nil {
		_ = os.Remove(l.Path()) // Windows removes it only once nobody has it open
	}
	l.Flock = nil
}
