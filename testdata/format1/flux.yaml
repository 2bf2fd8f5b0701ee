models: models
datasets:
  clients: clients*.csv
  ventes:
    files: ventes_*.csv
    columns: {id: integer, date: date, montant: decimal}
