create macro direction(sens_mesure) as case sens_mesure when 0 then 'CONS' when 1 then 'PROD' end;

-- NULL where the flux does not say, or says something unknown.
create macro reading_nature(text) as case upper(text)
    when 'REEL' then 'réel'
    when 'ESTIME' then 'estimé'
    when 'REGULARISE' then 'régularisé'
    when 'AUTO-RELEVE' then 'auto-relevé'
end;

-- R15 does not say on which side of an event a reading is. One that closes no period opens the next.
create macro r15_side(motif, previous) as case
    when is_entry(motif) then 'apres'
    when is_exit(motif) then 'avant'
    when motif in ('CMAT', 'MCT', 'MCF') then if(previous is null, 'apres', 'avant')
end;
