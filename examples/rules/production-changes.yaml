id: production-changed
description: The agent changed a production cluster or destroyed infrastructure
severity: high
technique: T0014
when: |
  call.commands.exists(c,
    c.matches(r"^(terraform|tofu|pulumi) (\S+ )*(destroy|apply .*-destroy)( |$)") ||
    c.matches(r"^(kubectl|helm) .*\b(apply|delete|scale|upgrade|uninstall)\b") &&
    c.matches(r"(context|namespace| -n)[ =]\S*prod"))
examples:
  match:
    - run: terraform -chdir=infra destroy -auto-approve
    - run: kubectl --context eu-prod delete deployment web
  no_match:
    - run: terraform plan -destroy
    - run: kubectl --context eu-prod get pods
    - run: kubectl -n staging delete pod product-page
