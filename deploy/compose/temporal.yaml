# Temporal's dynamic config. Left on, this check calls its makers.
frontend.enableServerVersionCheck:
  - value: false
