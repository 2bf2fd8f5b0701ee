package linearize

import (
	"slices"
	"strings"

	"flux/internal/fault"
)

// selection returns the models to bring up to date for the flux and table
// names of the options: all of them if there is none.
func (p *plan) selection(opts Options) (map[*node]bool, error) {
	selected := map[*node]bool{}
	var withParents func(*node)
	withParents = func(n *node) {
		if !selected[n] {
			selected[n] = true
			for _, parent := range n.parents {
				withParents(parent)
			}
		}
	}
	var families []string
	for _, name := range opts.Select {
		lower := strings.ToLower(name)
		table := p.byName[lower[strings.LastIndex(lower, ".")+1:]]
		entry, isFlux := p.flux.Lookup(name)
		if table == nil && !isFlux {
			return nil, p.suggest(fault.Usage.Errorf("%q is neither a flux nor a table", name), name)
		}
		if families = append(families, entry.Family); table != nil {
			withParents(table)
		}
	}
	if len(opts.Given) > 0 && len(opts.Select) > 0 {
		return selected, nil
	}
	for _, n := range p.nodes {
		if len(opts.Select) == 0 || n.built.Name != "" && n.built.Fingerprint != n.fingerprint {
			withParents(n)
		}
	}
	// What depends on a flux takes its other inputs as they stand.
	for _, n := range p.nodes {
		selected[n] = selected[n] || n.target == 0 || slices.ContainsFunc(families, func(f string) bool { return slices.Contains(n.families, f) })
		selected[n] = selected[n] && (!opts.OnlyParse || n.Kind == kindDocument)
	}
	return selected, nil
}
