package audit

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
)

// findingID is the same for as long as a finding is about the same thing.
func findingID(kind, subject string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(kind+"/"+subject)))[:8]
}

// Acknowledge makes some findings of a report notes, for good. Of a finding that counts
// anomalies, it settles those of today: a later one makes a new finding.
func Acknowledge(ctx context.Context, db *store.DB, report Report, ids []string) (settled []Finding, err error) {
	for _, id := range ids {
		i := slices.IndexFunc(report.Findings, func(f Finding) bool { return strings.EqualFold(f.ID, strings.TrimSpace(id)) })
		if i < 0 {
			return nil, fault.Usage.Errorf("--ack %s: no finding has this id", id).Hint("`flux audit` prints each finding after its id")
		}
		settled = append(settled, report.Findings[i])
	}
	for i, f := range settled {
		items := "select '' as item"
		if f.Anomalies != nil {
			items = "select item from (" + query("anomaly_items") + ") where id is null and type = " + store.Literal(f.Anomalies.Type) +
				" and (day < " + instant(report.since) + ") is not true"
		}
		if err := store.Acknowledge(ctx, db, f.ID, items); err != nil {
			return nil, err
		}
		settled[i].NeedsPerson, settled[i].Acknowledged, settled[i].Next = false, true, ""
	}
	return settled, nil
}
