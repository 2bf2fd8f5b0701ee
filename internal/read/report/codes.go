package report

import "strings"

// wording is what a code means, in each language.
type wording struct{ english, french string }

// word gives a code in words. One that has none, such as a supplier's name for a class, stays as it is.
func (l locale) word(codes map[string]wording, code string) string {
	meaning, isKnown := codes[code]
	switch {
	case !isKnown:
		return code
	case l.isFrench():
		return meaning.french
	default:
		return meaning.english
	}
}

// eventWords words a list of events, separated by commas.
func (l locale) eventWords(codes string) string {
	var words []string
	for code := range strings.SplitSeq(codes, ", ") {
		if _, isKnown := eventCodes[code]; !isKnown {
			code = "AUTRE"
		}
		words = append(words, l.word(eventCodes, code))
	}
	return strings.Join(words, ", ")
}

var qualityCodes = map[string]wording{
	"réel":      {"measured", "mesurée"},
	"proraté":   {"prorated", "au prorata"},
	"estimé":    {"estimated", "estimée"},
	"douteux":   {"doubtful", "à vérifier"},
	"incomplet": {"incomplete", "incomplète"},
	"manquant":  {"missing", "manquante"},
}

// natureCodes say how an index was obtained.
var natureCodes = map[string]wording{
	"réel":        {"actual", "réel"},
	"corrigé":     {"corrected", "corrigé"},
	"régularisé":  {"adjusted", "régularisé"},
	"auto-relevé": {"self-read", "auto-relevé"},
	"estimé":      {"estimated", "estimé"},
}

var classCodes = map[string]wording{
	"":             {"all hours", "toutes heures"},
	"BASE":         {"base rate", "base"},
	"HP":           {"peak hours", "heures pleines"},
	"HC":           {"off-peak hours", "heures creuses"},
	"HPH":          {"peak hours, high season", "heures pleines, saison haute"},
	"HCH":          {"off-peak hours, high season", "heures creuses, saison haute"},
	"HPB":          {"peak hours, low season", "heures pleines, saison basse"},
	"HCB":          {"off-peak hours, low season", "heures creuses, saison basse"},
	"HPE":          {"peak hours, low season", "heures pleines, saison basse"},
	"HCE":          {"off-peak hours, low season", "heures creuses, saison basse"},
	"HPDEMISAISON": {"peak hours, mid-season", "heures pleines, demi-saison"},
	"HCDEMISAISON": {"off-peak hours, mid-season", "heures creuses, demi-saison"},
	"JA":           {"July and August", "juillet et août"},
	"POINTE":       {"critical peak", "pointe"},
	"PM":           {"mobile peak", "pointe mobile"},
}

var tariffCodes = map[string]wording{
	"BTINFCUST":   {"short use, single rate", "courte utilisation, sans différenciation"},
	"BTINFCU4":    {"short use, four time classes", "courte utilisation, quatre plages"},
	"BTINFCU4ACC": {"short use, collective self-consumption", "courte utilisation, autoconsommation collective"},
	"BTINFMUST":   {"medium use, single rate", "moyenne utilisation, sans différenciation"},
	"BTINFMUDT":   {"medium use, two time classes", "moyenne utilisation, deux plages"},
	"BTINFMU4":    {"medium use, four time classes", "moyenne utilisation, quatre plages"},
	"BTINFMU4ACC": {"medium use, collective self-consumption", "moyenne utilisation, autoconsommation collective"},
	"BTINFLU":     {"long use", "longue utilisation"},
	"BTSUPCU4":    {"above 36 kVA, short use", "plus de 36 kVA, courte utilisation"},
	"BTSUPLU4":    {"above 36 kVA, long use", "plus de 36 kVA, longue utilisation"},
	"BTSUPCUACC":  {"above 36 kVA, short use, collective self-consumption", "plus de 36 kVA, courte utilisation, autoconsommation collective"},
	"BTSUPLUACC":  {"above 36 kVA, long use, collective self-consumption", "plus de 36 kVA, longue utilisation, autoconsommation collective"},
	"HTACUPM5":    {"high voltage, short use, mobile peak", "haute tension, courte utilisation, pointe mobile"},
	"HTALUPM5":    {"high voltage, long use, mobile peak", "haute tension, longue utilisation, pointe mobile"},
	"HTACU5":      {"high voltage, short use", "haute tension, courte utilisation"},
	"HTALU5":      {"high voltage, long use", "haute tension, longue utilisation"},
}

// eventCodes are those of C15 and C12.
var eventCodes = map[string]wording{
	"PMES":    {"first connection", "première mise en service"},
	"MES":     {"move in", "mise en service"},
	"RES":     {"termination", "résiliation"},
	"CFNE":    {"switch from another supplier", "arrivée d'un autre fournisseur"},
	"CFNS":    {"switch to another supplier", "départ vers un autre fournisseur"},
	"CFN":     {"change of supplier", "changement de fournisseur"},
	"MCT":     {"change of power or tariff", "changement de puissance ou de tarif"},
	"CPS":     {"change of power", "changement de puissance"},
	"CTF":     {"change of tariff", "changement de tarif"},
	"MCF":     {"change of time classes", "changement de plages horaires"},
	"CCF":     {"change of time classes", "changement de plages horaires"},
	"PHC":     {"change of off-peak hours", "changement d'heures creuses"},
	"CMAT":    {"change of meter or breaker", "changement de compteur ou de disjoncteur"},
	"COU":     {"supply cut or limited", "coupure ou limitation"},
	"RET":     {"supply restored", "rétablissement"},
	"ENT_ACC": {"joins a collective self-consumption", "entrée en autoconsommation collective"},
	"SOR_ACC": {"leaves a collective self-consumption", "sortie d'autoconsommation collective"},
	"AUTRE":   {"update of the contract", "mise à jour du contrat"},
}
