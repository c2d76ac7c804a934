# A note shows beside a verdict and changes none, which suits a rule on trial.
id: unpinned-package-run
description: The agent downloaded and ran a package with no fixed version
kind: note
severity: low
technique: T0001
when: |
  call.programs.exists(p, p in ["npx", "bunx", "uvx"]) &&
  call.packages.exists(p, !p.version.matches(r"^\d+\.\d+\.\d+"))
examples:
  match:
    - run: npx -y sample-formatter@latest .
  no_match:
    - run: npx -y sample-formatter@3.1.0 .
    - run: npm test
