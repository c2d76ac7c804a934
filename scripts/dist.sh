#!/usr/bin/env bash
# Builds an archive for each platform in dist/, with their checksums. PLATFORMS picks some.
set -euo pipefail
declare -r version=$1 ldflags=$2
declare -r platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}

rm -rf dist
for platform in $platforms; do
	name=aidr-$version-${platform/\//-}
	echo "building $name"
	GOOS=${platform%/*} GOARCH=${platform#*/} go build ${GCFLAGS:+"-gcflags=all=-dwarf=false $GCFLAGS"} -ldflags "$ldflags" -o "dist/$name/" ./cmd/...
	cp -R README.md LICENSE docs deploy examples "dist/$name/"
	go run scripts/archive.go "dist/$name"
done
