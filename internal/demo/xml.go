package demo

import (
	"bytes"
	"strconv"
	"strings"
	"time"
)

// xmlDoc writes indented XML. Its texts are this package's own, and none
// needs escaping.
type xmlDoc struct {
	bytes.Buffer
	depth int
}

func document(root string, body func(*xmlDoc)) []byte {
	x := &xmlDoc{}
	x.line(`<?xml version="1.0" encoding="UTF-8"?>`)
	x.in(root, func() { body(x) })
	return x.Bytes()
}

// in wraps an element around what body writes. tag may carry attributes.
func (x *xmlDoc) in(tag string, body func()) {
	x.line("<", tag, ">")
	x.depth++
	body()
	x.depth--
	name, _, _ := strings.Cut(tag, " ")
	x.line("</", name, ">")
}

// leaves writes pairs of a name and a text, except those with no text.
func (x *xmlDoc) leaves(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			x.line("<", pairs[i], ">", pairs[i+1], "</", pairs[i], ">")
		}
	}
}

// group writes an element that holds only leaves.
func (x *xmlDoc) group(tag string, pairs ...string) { x.in(tag, func() { x.leaves(pairs...) }) }

func (x *xmlDoc) line(pieces ...string) {
	for range x.depth {
		x.WriteString("  ")
	}
	for _, piece := range pieces {
		x.WriteString(piece)
	}
	x.WriteByte('\n')
}

// header writes the En_Tete_Flux that most flux share, then their own leaves.
func (x *xmlDoc) header(flux, label, version, emitter string, created time.Time, own ...string) {
	x.in("En_Tete_Flux", func() {
		x.leaves("Identifiant_Flux", flux, "Libelle_Flux", label, "Version_XSD", version,
			"Identifiant_Emetteur", emitter, "Identifiant_Destinataire", supplier, "Date_Creation", instant(created))
		x.leaves(own...)
	})
}

// calendars writes a tariff's calendars as C15 and R15 name them.
func (x *xmlDoc) calendars(t *tariff) {
	x.leaves("Id_Calendrier_Distributeur", t.distributor.id, "Libelle_Calendrier_Distributeur", t.distributor.label,
		"Id_Calendrier", t.supplier.id, "Libelle_Calendrier", t.supplier.label)
}

// eachDial visits the distributor's dials, then the supplier's. read picks the
// visited dial out of any reading.
func eachDial(t *tariff, visit func(tag string, c class, rank string, read func(dials) int64)) {
	for i, c := range t.distributor.classes {
		visit("Classe_Temporelle_Distributeur", c, text(i+1), func(d dials) int64 { return d.distributor[i] })
	}
	for i, c := range t.supplier.classes {
		visit("Classe_Temporelle", c, text(i+1), func(d dials) int64 { return d.supplier[i] })
	}
}

func text[N int | int64](n N) string { return strconv.FormatInt(int64(n), 10) }
func date(t time.Time) string        { return t.Format(time.DateOnly) }
func instant(t time.Time) string     { return t.Format(time.RFC3339) }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
