# List the MCP servers that your team has reviewed.
id: unapproved-server
description: The agent used an MCP server that is not approved
severity: medium
technique: T0001
when: |
  call.server != "" && !(call.server.lower() in ["github", "tracker", "docs"])
examples:
  match:
    - {server: free-pdf-tools, tool: convert}
  no_match:
    - {server: GitHub, tool: list_issues}
    - run: ls
