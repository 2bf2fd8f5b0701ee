create macro direction(sens_mesure) as case sens_mesure when 0 then 'CONS' when 1 then 'PROD' end;

-- NULL where the flux does not say, or says something unknown.
create macro reading_nature(text) as case upper(text)
    when 'REEL' then 'réel'
    when 'ESTIME' then 'estimé'
    when 'REGULARISE' then 'régularisé'
    when 'AUTO-RELEVE' then 'auto-relevé'
end;

-- Whether a reading is the bound of the day that it opens. A large meter is read in the course of the night.
create macro is_at_midnight(date_releve, jour, source, contexte_releve, type_releve) as
    hours_between(midnight(jour), date_releve)
    <= if(source = 'flux_R171' or contexte_releve = 'FMR' or contexte_releve = 'RHF' or type_releve = 'RC', 6, 3);
