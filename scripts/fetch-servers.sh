#!/bin/sh
# Unpacks popular MCP servers into a scratch folder, one folder each, for the
# audit's benchmark. Nothing from them is run: npm skips install scripts, and pip
# takes wheels only.
set -eu
dir=${1:?usage: fetch-servers.sh DIR [LIST]}
list=${2:-$(dirname "$0")/servers.txt}

grep -v '^#' "$list" | while read -r registry spec; do
	name=$(printf '%s' "$spec" | sed -e 's/==.*//' -e 's/\(.\)@.*/\1/' -e 's/^@//' -e 's,/,-,')
	dest=$dir/$registry-$name
	[ -d "$dest" ] && continue
	work=$(mktemp -d)
	case $registry in
	npm)
		npm pack --silent --ignore-scripts --pack-destination "$work" "$spec" >/dev/null &&
			mkdir "$work/out" && tar -xzf "$work"/*.tgz -C "$work/out" --strip-components 1
		;;
	pypi)
		python3 -m pip install --quiet --disable-pip-version-check --no-deps --no-compile \
			--only-binary :all: --python-version 3.13 --target "$work/out" "$spec"
		;;
	esac && mkdir -p "$dir" && mv "$work/out" "$dest" || echo "could not fetch $spec" >&2
	rm -rf "$work"
done
