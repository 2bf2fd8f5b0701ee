package forget

import (
	"slices"
	"testing"

	"flux/internal/catalog"
)

func TestEveryFluxSaysWhereItsMetersAre(t *testing.T) {
	for _, family := range catalog.Builtin().Families() {
		if _, has := shapes[family]; has == slices.Contains(slices.Concat(staying, datasets), family) {
			t.Errorf("%s needs a shape, or else a reason to stay", family)
		}
	}
}
