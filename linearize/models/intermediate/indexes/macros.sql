create macro direction(sens_mesure) as case sens_mesure when 0 then 'CONS' when 1 then 'PROD' end;

-- NULL where the flux does not say, or says something unknown.
create macro reading_nature(text) as case upper(text)
    when 'REEL' then 'réel'
    when 'ESTIME' then 'estimé'
    when 'REGULARISE' then 'régularisé'
    when 'AUTO-RELEVE' then 'auto-relevé'
end;

-- The day that a reading opens or falls in: from 21:00 on, the next.
create macro day_opened(instant) as paris_day(plus_minutes(instant, 180));

-- The same, for the quantities that only ever add up. The others are peaks, or go back to zero.
create macro index_day(instant, grandeur_physique) as
    case when list_contains(['EA', 'ER', 'ERI', 'ERC', 'ERN'], grandeur_physique) then day_opened(instant) end;

create macro dial_keys(dials) as [hash(d.grille, d.id_calendrier, d.classe_temporelle, d.cadran) for d in dials];

create macro has_each_dial_once(dials) as list_unique(dial_keys(dials)) = len(dials);

create macro is_flagged(dials) as coalesce(list_max([d.vraisemblance for d in dials]) > 0, false);

-- Whether a reading is the bound of the day that it opens. A large meter is read in the course of the night.
create macro is_at_midnight(date_releve, jour, source, contexte_releve, type_releve) as
    hours_between(midnight(jour), date_releve)
    <= if(source = 'flux_R171' or contexte_releve = 'FMR' or contexte_releve = 'RHF' or type_releve = 'RC', 6, 3);
