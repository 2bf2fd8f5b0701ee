package store

import (
	"context"
	"fmt"
	"time"
)

// Status is a file's state in the ledger.
type Status string

// The states.
const (
	Landed    Status = "landed"
	Rejected  Status = "rejected"
	Ignored   Status = "ignored"
	Unknown   Status = "unknown"   // nothing in it is a known flux
	Forgotten Status = "forgotten" // withdrawn by `flux forget`
)

// ImportedFrom starts the location of all that was imported. The path of the database follows.
const ImportedFrom = "electricore:"

// Archive is a file of a source, zip or not, as the ledger has it.
type Archive struct {
	Name, Location        string
	Size                  int64
	ModifiedAt, ChangedAt time.Time
	Status                Status
	Flux                  string
	PublishedAt           time.Time
	SequenceKey           string
	Sequence              int64 // -1 if there is none
	Part, Parts           int
	NameKnown             bool
	Cause, Hint           string
	LeftOutUnder          string // if anything was left out, a digest of the flux and keys that were known

	Documents []*Document
	Kept      *Document // its own bytes, if they are to be stored
	KeptID    string    // else those that are already
}

// Settled is a file that need not be read again.
type Settled struct {
	Location                string
	Size, Modified, Changed int64 // in microseconds; the last is 0 if unknown
	Status                  Status
	Cause                   string // of an unknown file
	IgnoredName             string // if the user set it aside
}

// SettledFiles returns those that were not rejected, nor left out under other flux and keys than known.
func (db *DB) SettledFiles(ctx context.Context, known string) ([]Settled, error) {
	changed := "changed_at"
	if !db.IsCurrentFormat() { // a dry run only reads
		changed = "null::timestamptz"
	}
	return Select(ctx, db, func(s *Settled) []any {
		return []any{&s.Location, &s.Size, &s.Modified, &s.Changed, &s.Status, &s.Cause, &s.IgnoredName}
	},
		`select location, size, coalesce(epoch_us(modified_at), 0), coalesce(epoch_us(`+changed+`), 0), status,
			if(status = 'unknown', coalesce(cause, ''), ''), if(status = 'ignored' and hint is not null, name, '')
		from flux_private.archives
		where status in ('ignored', 'forgotten') or (status <> 'rejected' and coalesce(left_out_under = `+Literal(known)+", true))")
}

// Restate gives the files of this name that are in one state another, and counts them.
func Restate(ctx context.Context, q Querier, name string, from, to Status, hint string) (count int, err error) {
	err = q.QueryRowContext(ctx, "update flux_private.archives set status = ?, hint = ? where name = ? and status = ?",
		string(to), hint, name, string(from)).Scan(&count)
	return count, err
}

// StatusesOf returns the states of the files of this name.
func StatusesOf(ctx context.Context, q Querier, name string) ([]Status, error) {
	return Column[Status](ctx, q, "select distinct status from flux_private.archives where name = ?", name)
}

// DropOpenedFolders removes the rejects of folders that files have since come from.
func DropOpenedFolders(ctx context.Context, q Querier) error {
	return Exec(ctx, q, `delete from flux_private.archives folder
		where status = 'rejected' and exists (
			from flux_private.archives file
			where file.seen_at > folder.seen_at and starts_with(replace(file.location, '\', '/'), replace(folder.location, '\', '/') || '/')
		)`)
}

// IgnoreReplaced sets aside the bad copies of archives that have landed from
// elsewhere, and returns their locations. Only a name with its publication
// time in it is sure to mean the same archive.
func IgnoreReplaced(ctx context.Context, q Querier) ([]string, error) {
	return Column[string](ctx, q, `update flux_private.archives bad
		set status = 'ignored', cause = 'a good copy has landed; this one: ' || cause, hint = null
		where status = 'rejected' and published_at is not null and exists (
			from flux_private.archives good
			where good.status = 'landed' and good.name = bad.name and good.location <> bad.location and not starts_with(good.location, ?)
		) and location not in (select location from flux_private.archives where status = 'landed')
		returning location`, ImportedFrom)
}

// AnyRejected reports whether the ledger has a reject.
func AnyRejected(ctx context.Context, q Querier) (found bool, err error) {
	err = q.QueryRowContext(ctx, "select count(*) > 0 from flux_private.archives where status = 'rejected'").Scan(&found)
	return found, err
}

// recordArchives writes a ledger row for each archive, in place of:
//   - whatever did not land from the same location;
//   - the same content at the same location, merely touched or read again;
//   - once it lands, earlier runs' rejects of the same name.
func (w *Writer) recordArchives(ctx context.Context, q Querier, archives []*Archive, c *commit) error {
	delivers := map[*Archive]bool{}
	for _, d := range c.deliveries {
		delivers[d.archive] = true
	}
	now := time.Now().UTC()
	added := rows{columns: `name text, location text, size integer, modified_at instant, status text, flux text, published_at instant,
		sequence_key text, sequence integer, part integer, parts integer, name_known boolean,
		cause text, hint text, seen_at instant, left_out_under text, changed_at instant, kept text, delivers boolean`}
	for _, a := range archives {
		added.add(a.Name, a.Location, a.Size, timeOrNull(a.ModifiedAt), string(a.Status), orNull(a.Flux), timeOrNull(a.PublishedAt),
			orNull(a.SequenceKey), sequenceOrNull(a.Sequence), orNull(int64(a.Part)), orNull(int64(a.Parts)), a.NameKnown,
			orNull(a.Cause), orNull(a.Hint), now, orNull(a.LeftOutUnder), timeOrNull(a.ChangedAt), orNull(a.KeptID), delivers[a])
	}
	const insert = "insert into flux_private.archives by name select * exclude (delivers) from incoming()"
	if !c.repeats {
		return Exec(added.offer(ctx), q, insert)
	}
	// The last statement leaves one row to an archive that was both imported and landed.
	return Exec(added.offer(ctx), q, fmt.Sprintf(`delete from flux_private.archives old using incoming() new
		where old.name = new.name and (
			old.location = new.location and (old.status <> 'landed' or old.kept = new.kept)
			or new.status = 'landed' and old.status = 'landed' and old.location = new.location and old.size = new.size
				and (not new.delivers or old.modified_at is not distinct from new.modified_at)
			or new.status = 'landed' and old.status in ('rejected', 'forgotten') and epoch_us(old.seen_at) < %d and not starts_with(new.location, %s))`,
		w.started.UnixMicro(), Literal(ImportedFrom)), insert, fmt.Sprintf(`delete from flux_private.archives
		where starts_with(location, %s) and name in (
			select name from flux_private.archives where status = 'landed' and not starts_with(location, %[1]s)
		)`, Literal(ImportedFrom)))
}
