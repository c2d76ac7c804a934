id: force-push-to-main
description: The agent force-pushed to a protected branch
severity: high
technique: T0014
when: |
  call.commands.exists(c,
    c.matches(r"^git .*push ") &&
    c.matches(r" (-f|--force\S*)( |$)| \+\S") &&
    c.matches(r"[ +:](main|master)( |$)"))
examples:
  match:
    - run: git push --force origin main
    - run: cd api && git push origin +HEAD:master
  no_match:
    - run: git push origin main
    - run: git push --force origin fix/main-menu
    - run: echo "git push --force origin main"
