-- One row per index of R15 that a rectified reading has replaced with another value.
--
-- kind: keyed
-- by: pdl
-- days: first_day, last_day
with rectified as (
    select pdl, debut, fin, cote_deduit, unnest(dials) as dial from int_r15_readings where is_rectified
),

sent as (
    select pdl, date_releve_precedent as debut, fin, unnest(dials) as dial
    from stg_r15
    semi join rectified using (pdl)
)

select distinct
    sent.pdl, sent.fin as date_releve, cote_deduit as cote,
    day_opened(sent.fin) - 1 as first_day, day_opened(sent.fin) as last_day,
    as_grid(sent.dial.grille) as grille,
    class_name(sent.dial.classe_temporelle) as classe,
    in_base_unit(sent.dial.valeur, sent.dial.unite)::bigint as index_wh
from sent
join rectified on rectified.pdl = sent.pdl
    and (rectified.debut = sent.debut or rectified.fin = sent.fin and rectified.debut is not distinct from sent.debut)
    and rectified.dial.grille = sent.dial.grille
    and rectified.dial.classe_temporelle = sent.dial.classe_temporelle
    and rectified.dial.rang is not distinct from sent.dial.rang
where sent.dial.classe_mesure = 1 and sent.dial.sens_mesure = 0
    and rectified.dial.classe_mesure = 1 and rectified.dial.sens_mesure = 0
    and rectified.dial.valeur <> sent.dial.valeur
