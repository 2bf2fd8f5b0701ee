# Settings of flux. Everything is optional: remove the # from what you need.
# Paths are relative to this file. Secrets go in .env, and come here as ${NAME}.

db: flux.duckdb
# memory_limit: 1GB
# models: models              # a folder of your own .sql models
# publish: parquet            # a Parquet copy of the tables, for tools that stay connected
# webhook: ${FLUX_WEBHOOK}    # `flux run` posts its failures there
# heartbeat: ${FLUX_PING}     # and calls this after every run
# wait: 5m                    # for a program that holds the database for writing

# Sources besides SFTP__URL. `flux run` takes them all, `flux run erp` only one.
# sources:
#   erp: exports
#   subsidiary:
#     url: sftp://subsidiary@sftp.example.com/flux
#     password: ${SUBSIDIARY_PASSWORD}
#     keys:
#       current: ${SUBSIDIARY_KEY}

# Your own CSV, XLSX, JSON or XML files. Each dataset becomes a table.
# datasets:
#   clients:
#     files: clients_*.csv

# What `flux run --watch` runs and when, in Paris time, with shared defaults.
# families:
#   grid:
#     source: eco2mix
#     schedule: "30 6 * * *"
#   billing:
#     source: erp
#     schedule: "0 * * * *"
#     defaults:
#       decimal_mark: ","
#     datasets:
#       tarifs:
#         files: tarifs_*.csv
#         load: replace
#         columns:
#           offre: text
#           prix: decimal
#           debut: date
