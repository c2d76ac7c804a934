#!/bin/sh
# Makes the passwords and a self-signed certificate, and keeps any that exist.
# Usage: ./init.sh [NAME], where NAME is the DNS name or IPv4 address that hosts will use.
set -eu
cd "$(dirname "$0")"
name=${1:-localhost}

if [ ! -f .env ]; then
	postgres=$(openssl rand -hex 24) minio=$(openssl rand -hex 24) listen=0.0.0.0:7420
	[ "$name" != localhost ] || listen=127.0.0.1:7420
	(umask 077 && printf 'POSTGRES_PASSWORD=%s\nMINIO_PASSWORD=%s\nAIDR_LISTEN=%s\n' "$postgres" "$minio" "$listen" >.env)
fi

# The container's user must read the key, so it is the folder above that keeps others out.
mkdir -p secrets/tls
chmod 700 secrets
if [ -f secrets/tls/cert.pem ]; then
	echo "Kept secrets/tls/cert.pem. For another name, delete it and check AIDR_LISTEN in .env."
else
	case $name in
	*[!0-9.]*) subject=DNS:$name ;;
	*) subject=IP:$name ;;
	esac
	openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 825 -subj /CN=aidr \
		-addext "subjectAltName=$subject,DNS:localhost,IP:127.0.0.1" -keyout secrets/tls/key.pem -out secrets/tls/cert.pem
fi
chmod -R a+rX secrets/tls aidr temporal.yaml temporal-schema.sh
echo "Next: docker compose build && docker compose up --detach --wait"
