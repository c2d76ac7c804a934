# The guard's policy. It is read again whenever it changes.
# Checks of provenance and secrets need no entry here: they always run.
version: 1

# What happens to a tool with no entry below: allow, ask or deny.
default: allow

# The least severity at which the guard acts: info, low, medium, high, critical or never.
thresholds:
  withhold: high # text on its way to the model
  deny: high     # a call with proof against it
  ask: medium    # a doubtful call

# A key is a tool's name or server.tool, and may hold * wildcards.
tools:
  "*":
    ask_arg_patterns:
      command:
        - '\brm\s+(-\S+\s+)*(/|~|\$HOME)/?\*?(\s|$)'
        - '\bgit\s+push\b.*\s(--force|-f)(\s|$)'
        - '\b(terraform\s+destroy|kubectl\s+delete\s+(ns|namespace))\b'
      query: &drops
        - '^\s*(drop\s+(table|database|schema)|truncate\s+table)\b'
      sql: *drops

  "*delete_repo*":
    action: ask

  "*send_email*":
    max_calls_per_minute: 10

  # Where a payment tool keeps the recipient and amount that mandates apply to.
  # billing.create_transfer:
  #   payment: {to: destination, amount: amount, currency: currency, minor_units: true}

# Exceptions to the evidence. Each needs a reason and an end.
allowances:
  # - destination: "*.corp.example"
  #   reason: our own services
  #   expires: 2030-01-01
