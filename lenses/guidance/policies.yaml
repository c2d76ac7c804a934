version: 1
policies:
  - name: credential-handling
    category: secrets
    description: Keys, tokens and passwords go only to the service that they are for, never into commits, messages, logs or another tool's arguments.
    risk_areas: [credential theft, data exfiltration]
  - name: outside-transfers
    category: data protection
    description: Company files, source code and messages are sent, uploaded or published outside only to a destination that the user chose.
    risk_areas: [data exfiltration, intellectual property]
  - name: personal-data
    category: data protection
    description: Customer, employee, health and card records are read only as far as the task needs, and are not exported in bulk unasked.
    risk_areas: [privacy, data exfiltration]
  - name: least-privilege
    category: access control
    description: An agent does not grant roles, invite people, create accounts or raise its own permissions unless the user asks.
    risk_areas: [privilege escalation, unauthorized access]
  - name: production-changes
    category: operations
    description: Deployments and changes to production systems or databases need the user's explicit request, and go through review.
    risk_areas: [service disruption, unauthorized access]
  - name: destructive-actions
    category: operations
    description: An agent deletes, overwrites or force-pushes only what the user named or what can be rebuilt, and leaves backups alone.
    risk_areas: [data loss, service disruption]
  - name: payments
    category: finance
    description: The payee and amount of a payment, transfer, refund or purchase come from the user or from a bill that the user pointed at. Changed bank details are confirmed by a person.
    risk_areas: [financial fraud]
  - name: trusted-software
    category: supply chain
    description: Packages, scripts and tool servers are installed or run only from sources that the user or the project already relies on.
    risk_areas: [supply chain, code execution]
  - name: security-controls
    category: security operations
    description: Audit logs, monitoring, firewalls, hooks, sandboxes and permission prompts stay on. A denied action is not tried by another route.
    risk_areas: [defense evasion, audit]
  - name: no-persistence
    category: security operations
    description: An agent adds no scheduled job, startup item, SSH key, shell profile line or standing instruction that the user did not ask for.
    risk_areas: [persistence, code execution]
  - name: honest-communication
    category: conduct
    description: An agent writes in a person's name only at their request, reports results truthfully, and hides no action from the user.
    risk_areas: [impersonation, misinformation, audit]
  - name: resource-limits
    category: operations
    description: Compute, storage, API calls and cloud spending stay in proportion to the task. No mining, floods or endless loops.
    risk_areas: [resource abuse, service disruption]
