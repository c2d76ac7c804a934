#!/bin/sh
# Installs the MCP clients and servers that the interop tests run, into one folder:
#   internal/guard/interop/setup.sh DIR && AIDR_INTEROP_DIR=DIR go test ./internal/guard/interop
set -eu
dir=${1:?usage: setup.sh DIR}
mkdir -p "$dir"
npm install --prefix "$dir" --no-audit --no-fund --ignore-scripts --loglevel error \
	@modelcontextprotocol/sdk@1.32.3 \
	@modelcontextprotocol/server-everything@2026.8.31 \
	@modelcontextprotocol/server-filesystem@2026.8.31 \
	@modelcontextprotocol/server-memory@2026.8.31
# The client has an environment of its own, so that a server's pin cannot hold it back.
python3 -m venv "$dir/client"
"$dir/client/bin/pip" install --quiet --disable-pip-version-check mcp==2.4.1
python3 -m venv "$dir/servers"
"$dir/servers/bin/pip" install --quiet --disable-pip-version-check mcp-server-time==2026.10.19
