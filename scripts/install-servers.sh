#!/usr/bin/env bash
# Installs the Temporal CLI, MinIO and PostgreSQL, which the fleet's tests start on
# loopback, and prints the folder that holds them. Those already on PATH are kept.
#
# The tests look on PATH and in that folder: $AIDR_SERVERS/bin, by default
# /var/tmp/aidr-servers/bin. It is outside the home folder because PostgreSQL will
# not run as root, and the user that it then runs as must be able to read it.
set -euo pipefail

prefix="${AIDR_SERVERS:-/var/tmp/aidr-servers}"
PATH="$prefix/bin:$PATH"

packages=()
command -v temporal >/dev/null || packages+=("temporalio-cli>=1.7")
command -v minio >/dev/null || packages+=("minio-server>=2025.01.20")
if ! command -v initdb >/dev/null && ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  packages+=("postgresql>=15")
fi

if ((${#packages[@]} > 0)); then
  if ! conda="$(command -v micromamba || command -v mamba || command -v conda)"; then
    echo "install-servers: install micromamba, or put these on PATH yourself: ${packages[*]}" >&2
    exit 1
  fi
  action=create
  [[ -d "$prefix/conda-meta" ]] && action=install
  (umask 022 && "$conda" "$action" --yes --quiet --prefix "$prefix" --channel conda-forge "${packages[@]}" >&2)
fi
echo "$prefix/bin"
