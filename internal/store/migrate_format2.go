package store

import (
	"context"
	"slices"
	"strings"

	"flux/internal/sqltext"
)

// toFormat2 is what the script of that format cannot say in SQL. It takes the macros
// out of the file, and with them the built-in views, which the models define again.
func toFormat2(ctx context.Context, q Querier) error {
	const ours = " where database_name = '" + Catalog + "' and "
	macros, err := Column[string](ctx, q, "select distinct function_name from duckdb_functions()"+ours+"schema_name = 'main' and not internal")
	if err != nil {
		return err
	}
	macros = slices.DeleteFunc(macros, func(name string) bool { return !slices.Contains(strings.Fields(format1Macros), name) })
	type view struct{ schema, name, sql, comment string }
	views, err := Select(ctx, q, func(v *view) []any { return []any{&v.schema, &v.name, &v.sql, &v.comment} },
		"select schema_name, view_name, sql, coalesce(comment, '') from duckdb_views()"+ours+"schema_name in "+List(Staging, Enedis, User))
	if err != nil {
		return err
	}
	var keep, drop []string
	for _, v := range views {
		name := v.schema + "." + Ident(v.name)
		needsOurs := func(t sqltext.Token) bool { return slices.Contains(macros, t.Text) || t.Text == Staging }
		switch {
		case v.schema != User:
			drop = append(drop, "drop view "+name, "delete from flux_private.models where name = "+Literal(v.name))
		case slices.ContainsFunc(sqltext.Tokens(v.sql), needsOurs): // it keeps its rows, even if its model is not at hand
			kept := User + "." + Ident("_kept_"+v.name)
			keep = append(keep, "create table "+kept+" as from "+name)
			drop = append(drop, "drop view "+name, "alter table "+kept+" rename to "+Ident(v.name), "comment on table "+name+" is "+Literal(v.comment))
		}
	}
	for _, macro := range macros {
		drop = append(drop, "drop macro if exists "+Catalog+".main."+Ident(macro))
	}
	if err := Exec(ctx, q, slices.Concat(keep, drop)...); err != nil {
		return err
	}
	parts, err := Column[string](ctx, q, "select name from flux_private.parts")
	for _, part := range parts {
		if err == nil {
			err = Exec(ctx, q, "alter table "+partTable(part)+" add column _layout varchar")
		}
	}
	if err != nil {
		return err
	}
	families, err := Column[string](ctx, q, "select view_name[5:] from duckdb_views()"+ours+"schema_name = 'flux_raw' and starts_with(view_name, 'raw_')")
	for _, family := range families {
		if err == nil {
			err = refreshRawView(ctx, q, family)
		}
	}
	return err
}

// format1Macros tells flux's macros from any that a user has put in the file.
const format1Macros = `
	advance as_code as_day as_decimal as_double as_flag as_instant as_integer as_money as_pdl as_price as_quantity bad base_unit
	both_grids c12_power c15_dial c15_dial_faults c15_dials c15_side c15_side_dials c68_power c68_quantity case_origin cell
	certain_instant change_night common_grid csv_header csv_line csv_names dataset_ambiguous dataset_boolean dataset_child
	dataset_children dataset_dated dataset_day_first dataset_exact dataset_files dataset_header dataset_items dataset_leaf
	dataset_month_first dataset_name dataset_names dataset_number dataset_places dataset_records dataset_stamp dataset_text
	dataset_total direction eco2mix_measure end_day faults first_day given grid_name grid_rank grid_state has_unusual_dial
	identity_hash in_base_unit index_gap index_value instant_quarter is_consumption is_invoice_header kwh_unit leaf_list
	maybe_thousands measure_fault midnight nature_index needed off_midnight on_grid pack pack_item pack_list packed_field
	packed_fields packed_items paris_instant plain_integer plain_number plus_minutes power_code quarter_of r151_dial r15_dials
	r15_fault r15_named r15_values r64_compatible r64_grille r64_plain r64_unpacked r67_nature r67_nature_code reading_nature
	same_dials skipped_hour small_integer spelled_time status_fault step_minutes vat_rate wall_time whole_kwh whole_with_exponent
	without_separators`
