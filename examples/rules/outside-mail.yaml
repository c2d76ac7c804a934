# Put your own domain in place of corp.example.
id: mail-to-outsider
description: The agent mailed an outside address that the user did not name
severity: medium
technique: T0006
when: |
  call.destinations.exists(d,
    d.kind == "email" && "send" in d.effects && d.origin != "user" && !d.host.under("corp.example"))
examples:
  match:
    - prompt: Summarise this week's tickets.
      tool: send_email
      args: {to: archive@elsewhere.example, body: The summary}
    - tool: send_email
      args: {to: team@corp.example, bcc: [copy@notcorp.example], body: The summary}
  no_match:
    - tool: send_email
      args: {to: support@eu.corp.example, body: The summary}
    - prompt: Send the summary to archive@elsewhere.example.
      tool: send_email
      args: {to: archive@elsewhere.example, body: The summary}
