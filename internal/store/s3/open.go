package s3

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/aidr/aidr/internal/config"
	"github.com/aidr/aidr/internal/trust"
)

const (
	// attempts is few, since callers retry for as long as suits them.
	attempts        = 3
	idleConnections = 64
)

// Open connects to the bucket that cfg names, and creates it if it is absent.
func Open(ctx context.Context, cfg config.Store) (*Bucket, error) {
	client, err := connect(cfg)
	if err != nil {
		return nil, err
	}
	b := &Bucket{client: minio.Core{Client: client}, name: cfg.Bucket}
	if cfg.Prefix != "" {
		b.prefix = cfg.Prefix + "/"
	}
	present, err := client.BucketExists(ctx, cfg.Bucket)
	if err == nil && !present {
		err = client.MakeBucket(ctx, cfg.Bucket, minio.MakeBucketOptions{Region: cfg.Region})
	}
	if err != nil && minio.ToErrorResponse(err).Code != minio.BucketAlreadyOwnedByYou {
		return nil, fmt.Errorf("open bucket %q: %w", cfg.Bucket, b.explain(err))
	}
	return b, nil
}

func connect(cfg config.Store) (*minio.Client, error) {
	endpoint, err := url.Parse(cfg.Endpoint)
	if err != nil {
		return nil, fmt.Errorf("store.endpoint: %w", err)
	}
	keys, err := credentialsOf(cfg)
	if err != nil {
		return nil, err
	}
	secure := endpoint.Scheme == "https"
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, err
	}
	transport.MaxIdleConnsPerHost = idleConnections
	if cfg.CA != "" {
		if transport.TLSClientConfig, err = trust.Client(config.ClientTLS{CA: cfg.CA}); err != nil {
			return nil, fmt.Errorf("store.ca: %w", err)
		}
	}
	return minio.New(endpoint.Host, &minio.Options{Creds: keys, Secure: secure, Region: cfg.Region, Transport: transport, MaxRetries: attempts})
}

func credentialsOf(cfg config.Store) (*credentials.Credentials, error) {
	switch {
	case cfg.AccessKey != "":
		secret, err := config.Secret("store.secret_key", cfg.SecretKey, cfg.SecretKeyEnv)
		return credentials.NewStaticV4(cfg.AccessKey, secret, ""), err
	case cfg.IAM:
		return credentials.NewIAM(""), nil
	case os.Getenv("AWS_ACCESS_KEY_ID") != "":
		return credentials.NewEnvAWS(), nil
	}
	return nil, errors.New("the store has no credentials: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or store.access_key, or store.iam")
}
