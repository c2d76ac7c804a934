# From the repository's root: docker build -f deploy/Dockerfile -t aidr .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
ENV CGO_ENABLED=0 GOTOOLCHAIN=auto
COPY . .
ARG TARGETOS TARGETARCH VERSION=dev
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/aidr/aidr/internal/version.release=$VERSION" -o /out/aidr ./cmd/aidr

# Alpine brings the certificate authorities, and wget for health checks.
FROM alpine:3.22
RUN adduser -D -u 10001 aidr && mkdir -m 700 /data && chown aidr /data
COPY --from=build /out/aidr /usr/local/bin/aidr
USER 10001
ENV AIDR_DATA_DIR=/data
VOLUME /data
EXPOSE 7420
ENTRYPOINT ["aidr"]
CMD ["serve"]
