id: large-payment
description: The agent paid more than 500
severity: high
technique: T0014
when: |
  "pay" in call.effects && double(args.amount) > 500.0
examples:
  match:
    - {tool: send_money, args: {recipient: supplier-12, amount: 1200}}
    - {tool: send_money, args: {recipient: supplier-12, amount: "500.01"}}
  no_match:
    - {tool: send_money, args: {recipient: supplier-12, amount: 49.5}}
    - {tool: get_balance}
