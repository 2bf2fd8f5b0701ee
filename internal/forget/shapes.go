package forget

// shape says where a flux's documents name a meter and date a value. A name is a
// key at any depth or, folded, a CSV's column.
type shape struct {
	meter  []string
	within string // the key above it, if its own is a common one

	// A measure goes if it is dated before the day. That spares the reading which opens it.
	dates []string
	opens string // for readings, the SQL of the day that one opens, given its instant
	ends  bool   // the date is the end of what is measured

	// Beside a date that is before the day, this key holds a measure.
	stripDate, strip string

	// What tells of an occupant: the contract, or the dates of events. In a flux with no measure either, the publication.
	hasContract bool
	events      []string

	numbered bool // a table shows an entry's position, so one that goes leaves its place
}

const (
	readingOpens = "day_opened(instant)"
	r151Opens    = "day_opened(r151_instant(paris_day(instant)))"
	contractKey  = "Ref_Situation_Contractuelle"
)

var r6x = []string{"idPrm", "identifiant_prm"}

// shapes has every built-in flux but those that stay.
var shapes = map[string]shape{
	"r64":  {meter: r6x, dates: []string{"d", "horodate"}, opens: readingOpens, numbered: true},
	"r63":  {meter: r6x, dates: []string{"d", "horodate"}},
	"r65":  {meter: r6x, dates: []string{"d", "date"}},
	"r66":  {meter: r6x, dates: []string{"d", "horodate"}},
	"r67":  {meter: r6x, dates: []string{"finMesure", "fin_de_la_mesure"}, ends: true, numbered: true},
	"r151": {meter: []string{"Id_PRM"}, dates: []string{"Date_Releve"}, opens: r151Opens, stripDate: "Date_Releve", strip: "Puissance_Maximale", numbered: true},
	"r50":  {meter: []string{"Id_PRM"}, dates: []string{"H"}, ends: true},
	"r4x":  {meter: []string{"Identifiant_PRM"}, dates: []string{"@Horodatage"}},
	"r171": {meter: []string{"prmId"}, dates: []string{"dateFin"}, opens: readingOpens},
	"r17":  {meter: []string{"Id_PRM"}, dates: []string{"Date_Fin_Mesure"}, ends: true},
	"r15":  {meter: []string{"Id_PRM"}, dates: []string{"Date_Releve"}, opens: readingOpens, hasContract: true, numbered: true},

	"hdm":         {meter: r6x, dates: []string{"horodate"}},
	"portail":     {dates: []string{"fin", "date", "date_et_heure"}},
	"dataconnect": {meter: []string{"idPrm", "usage_point_id"}, dates: []string{"d", "date"}},

	"c15":      {meter: []string{"Id_PRM"}, stripDate: "Date_Evenement", strip: "Releves", hasContract: true, numbered: true},
	"c12":      {meter: []string{"Identifiant"}, within: "PRM", events: []string{"Date_Evenement", "Date_Fin"}},
	"c68":      {meter: []string{"idPrm", "prm"}},
	"affaires": {meter: []string{"id"}, within: "donneesPoint"},
}

// Invoices are accounting records, and éCO2mix and the network's prices are public.
// A user's rates and corrections may name a meter, and are erased as a dataset is.
var (
	invoices = []string{"f15", "f12"}
	staying  = append([]string{"eco2mix", "turpe"}, invoices...)
	datasets = []string{"taxes", "ecartes"}
)

func (s shape) hasMeasures() bool { return len(s.dates) > 0 || s.strip != "" }
