-- Each invoice with network lines that differ from what is due, or that lacks one.
select
    min(source)[6:], format('invoice {}: {} line(s) differ, by {:+.2f} € in all ({})', num_facture,
        count(distinct ligne_id) + count(*) filter (ligne_id is null),
        coalesce(sum(ecart_ht), 0)::double, string_agg(distinct controle, ', ' order by controle)),
    'controles_facture has each; its rules rest on the guide alone, so take an écart as a question for Enedis',
    max(date_facture)::timestamptz
from flux_enedis.controles_facture
where statut = 'écart'
group by num_facture
order by max(date_facture), num_facture
