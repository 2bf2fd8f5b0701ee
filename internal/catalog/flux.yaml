# The flux that are known, one entry per family. catalog.go describes each key,
# and docs/models.md says how to add an entry.
#
# In a name grammar, fields are joined by "_". A field in capitals is literal.
# code, seq, ts, part, parts and rhythm (Q, H or M) are read; any other is free text.

- family: r64
  codes: [R64, R64A, R64B]
  label: Meter indexes
  tried: true
  repeats: mesures
  code: "{header/codeFlux}"
  json: object
  names: &r6x
    - archive: emitter_code_P_type_request_seq_ts
    - archive: emitter_code_rhythm_type_request_contract_seq_ts
      member: [emitter_code_rhythm_type_request_seq_ts]
      key: [rhythm, request, contract]
    - archive: emitter_code_rhythm_type_request_publication_siren_seq_ts
      key: [rhythm, request, siren]
    - archive: emitter_code_mode_type_request_siren_ts
  needs: [identifiant prm, grandeur physique, grandeur metier, unite, horodate, valeur, type de releve,
    identifiant calendrier, identifiant classe temporelle]
  columns: [date de debut, date de fin, etape metier, contexte de releve, motif de releve, grille,
    libelle calendrier, libelle classe temporelle, cadran, indice de vraisemblance]

- family: r63
  codes: [R63, R63A, R63B]
  label: Load curves
  tried: true
  repeats: mesures
  points: grandeur/points
  code: "{header/codeFlux}"
  json: object
  names: *r6x
  needs: [identifiant prm, grandeur physique, grandeur metier, unite, horodate, valeur, pas, nature]
  columns: [date de debut, date de fin, etape metier, indice de vraisemblance, etat complementaire]

- family: r65
  codes: [R65]
  label: Daily energies
  repeats: mesures
  code: "{header/codeFlux}"
  json: object
  names: *r6x
  needs: [identifiant prm, grandeur physique, grandeur metier, unite, date, valeur]
  columns: [date de debut, date de fin, etape metier, mode de calcul, pas]

- family: r66
  codes: [R66, R66B]
  label: Daily peak powers
  repeats: mesures
  code: "{header/codeFlux}"
  json: object
  names: *r6x
  needs: [identifiant prm, grandeur physique, grandeur metier, unite, horodate, valeur]
  columns: [date de debut, date de fin, etape metier, pas]

- family: r67
  codes: [R67]
  label: Billed energies
  tried: true
  repeats: mesures
  code: "{header/codeFlux}"
  json: object
  names: *r6x
  needs: [identifiant prm, grandeur physique, grandeur metier, unite, debut de la mesure, fin de la mesure,
    libelle grille, identifiant classe temporelle, libelle statut, quantite]
  columns: [date de debut, date de fin, etape metier, horodate de creation, identifiant motif de releve,
    libelle motif de releve, libelle calendrier, libelle classe temporelle, libelle nature,
    code grille, code calendrier, code nature, code statut]

- family: c68
  codes: [C68]
  label: Technical and contract data of a meter
  json: array
  marks: [donneesGenerales, syntheseContractuelle, situationsContractuelles, situationAlimentation,
    situationComptage, installationsProduction, optionsContractuelles, rattachements]
  names:
    - archive: emitter_code_P_type_request_seq_ts
  needs: [prm]

- family: r151
  codes: [R151]
  label: Daily indexes and peak powers, C5
  tried: true
  every: 24h
  successors: [R64B]
  roots: [R151]
  repeats: PRM
  created: En_Tete_Flux/Date_Creation
  names: &subscription
    - archive: emitter_code_recipient_contract_subscription_seq_rhythm_part_parts_ts
      key: [subscription]

- family: r50
  codes: [R50]
  label: Load curves, C5
  tried: true
  every: 24h
  successors: [R63B]
  roots: [R50]
  repeats: PRM
  created: En_Tete_Flux/Date_Creation
  names: *subscription

- family: r4x
  codes: [R4X, R4Q, R4H, R4M]
  label: Load curves, C1 to C4
  tried: true
  rhythms: {R4Q: 24h, R4H: 168h, R4M: 744h}
  successors: [R63A]
  roots: [Courbe]
  repeats: Corps/Donnees_Courbe
  code: R4{Entete/Frequence_Publication}
  created: Entete/Date_Creation
  names:
    - archive: emitter_recipient_code_CDC_ts
      member: [emitter_recipient_code_CDC_rhythm_direction_prm_reference_ts]

- family: r171
  codes: [R171]
  label: Daily indexes, C1 to C4
  tried: true
  every: 24h
  successors: [R64A]
  roots: [R171]
  repeats: serieMesuresDateesListe/serieMesuresDatees
  created: entete/dateHeureCreation
  names:
    - archive: emitter_code_direction_request_contract_recipient_ts

- family: r17
  codes: [R17]
  label: Billed readings, C2 to C4
  every: 744h
  roots: [Index_C2_C3_C4]
  repeats: Corps_PRM
  created: En_Tete_Flux/Date_Creation
  names: &contract
    - archive: emitter_code_recipient_contract_seq_ts
      member: [emitter_code_recipient_contract_seq_part_parts]
      key: [contract]

- family: r15
  codes: [R15]
  label: Billed readings, C5
  tried: true
  every: 744h
  roots: [R15]
  repeats: PRM
  created: En_Tete_Flux/Date_Creation
  names: &region
    - archive: emitter_code_recipient_contract_region_seq_ts
      member: [emitter_code_recipient_contract_region_seq_part_parts]
      key: [contract, region]

- family: c15
  codes: [C15]
  label: Contract events, C5
  tried: true
  roots: [C15]
  repeats: PRM
  created: En_Tete_Flux/Date_Creation
  names: *region

- family: c12
  codes: [C12]
  label: Contract events, C2 to C4
  roots: [C12]
  repeats: Contrat/PRM
  created: En_Tete_Flux/Date_Creation
  names: *contract

- family: f15
  codes: [F15]
  label: Network invoices, C5
  tried: true
  every: 744h
  roots: [F15_Detail_Facturation, F15_Donnees_Generales]
  repeats: Donnees_Valorisation
  created: En_Tete_Flux/Date_Creation
  names:
    - archive: emitter_code_recipient_contract_region_invoice_frequency_client_delivery_seq_ts
      member:
        - emitter_code_recipient_contract_region_invoice_frequency_client_delivery_seq_kind
        - emitter_code_recipient_contract_region_invoice_frequency_client_delivery_seq_kind_part_parts
      key: [recipient, contract, region, invoice, frequency, client]

- family: f12
  codes: [F12]
  label: Network invoices, C2 to C4
  tried: true
  every: 744h
  roots: [Detail_Facturation, Donnees_Generales, Detail_Recapitulatif, Detail_Facturation_Demat, Detail_Taxes]
  repeats: Sous_Lot
  code: "{En_Tete_Flux/Identifiant_Flux}"
  created: En_Tete_Flux/Date_Creation
  names:
    - archive: emitter_code_recipient_contract_region_seq_invoice_delay_ts
      member:
        - emitter_code_recipient_contract_region_seq_kind
        - emitter_code_recipient_contract_region_seq_kind_part_parts
        - emitter_code_recipient_contract_region_seq_invoice_delay_kind
        - emitter_code_recipient_contract_region_seq_invoice_delay_kind_part_parts
      key: [recipient, contract, region]

- family: affaires
  codes: [X12, X13]
  label: Requests and their milestones
  every: 24h
  roots: [affaires]
  repeats: affaire
  code: "{enteteFlux/idFlux}"
  created: enteteFlux/dateCreation
  names:
    - archive: emitter_code_recipient_seq_ts
      member: [emitter_code_recipient_seq_part_parts]
      key: [recipient]
    - archive: emitter_code_recipient_contract_seq_ts
      member: [emitter_code_recipient_contract_seq_part_parts]
      key: [recipient]

- family: hdm
  codes: [HDM]
  label: Measurement history from the portal
  tried: true
  whole: true
  names:
    - archive: emitter_SGE_code_request
  needs: [identifiant prm, type de donnees, grandeur physique, grandeur metier, unite]
  columns: [date de debut, date de fin, etape metier, pas en minutes]

- family: portail
  codes: [PORTAIL]
  label: Workbook from the household portal
  tried: true
  whole: true
  title: Point Référence Mesure (PRM)
  columns: [debut, fin, date, date et heure, valeur en kw, valeur en kwh, valeur en kva, valeur en w, valeur en wh]

- family: dataconnect
  codes: [DATACONNECT]
  label: Reply of Data Connect, 2026 or v5
  tried: true
  json: any
  marks:
    - grandeur/points/d
    - grandeur/points/v
    - meter_reading/interval_reading/date
    - meter_reading/interval_reading/value
    - interval_reading/date # v5, as some gateways serve it
    - interval_reading/value
  name_says:
    paths: [meter_reading, interval_reading]
    one_of: [prod|inject, conso|consum|soutir] # as the macro direction_named
    cause: a Data Connect v5 reply does not say whether it is consumption or production, and this name says neither or both
    hint: rename the file, with either conso or prod in its name

- family: eco2mix
  codes: [ECO2MIX]
  label: Regional production and consumption, from ODRÉ
  tried: true
  pattern: eco2mix*
  repeats: results
  json: array
  marks: [tco_thermique]
  needs: [code insee region, date heure]

- family: turpe
  codes: [TURPE]
  label: Your own prices of the network tariff
  pattern: tarifs_turpe*.csv
  needs: [debut, fin, composante, prix]
  columns: [formule tarifaire acheminement, classe temporelle, unite, source, fiabilite]

- family: taxes
  codes: [TAXES]
  label: Your own rates of the CTA and the excise
  pattern: tarifs_taxes*.csv
  needs: [taxe, debut, taux]
  columns: [categorie, pdl, fin, unite, source, fiabilite]

- family: ecartes
  codes: [ECARTES]
  label: Readings that you set aside
  pattern: releves_ecartes*.csv
  needs: [pdl, jour debut, jour fin]
  columns: [source, motif]
