package settings

import "flux/internal/catalog"

// Catalog returns the built-in flux and the user's datasets.
func (s *Settings) Catalog() *catalog.Catalog { return catalog.Builtin() }
