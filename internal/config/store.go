package config

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
)

// Store chooses where the record is kept. With no endpoint, it is in the data folder.
type Store struct {
	// Endpoint is the URL of MinIO or another S3 server.
	Endpoint string `yaml:"endpoint"`
	Bucket   string `yaml:"bucket"`
	// Prefix is a folder inside the bucket.
	Prefix string `yaml:"prefix"`
	Region string `yaml:"region"`
	// With no AccessKey, credentials come from AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
	AccessKey    string `yaml:"access_key"`
	SecretKey    string `yaml:"secret_key"`
	SecretKeyEnv string `yaml:"secret_key_env"`
	// IAM takes credentials from the role of the instance or pod.
	IAM bool `yaml:"iam"`
	// CA is a PEM file that takes the place of the system's authorities.
	CA string `yaml:"ca"`
}

// Shared reports whether the store is one that several machines reach.
func (s Store) Shared() bool { return s.Endpoint != "" }

func (s *Store) prepare(c *Config) error {
	if !s.Shared() {
		if *s != (Store{}) {
			return errors.New("store.endpoint is missing: give the S3 server's URL, such as https://minio.example.com:9000")
		}
		return nil
	}
	s.Endpoint = strings.TrimRight(strings.TrimSpace(s.Endpoint), "/")
	if u, err := url.Parse(s.Endpoint); err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Host == "" || u.Path != "" || u.User != nil {
		return errors.New("store.endpoint takes only a scheme, host and port, such as https://minio.example.com:9000; the bucket and keys have settings of their own")
	}
	if hasSecret := s.SecretKey != "" || s.SecretKeyEnv != ""; hasSecret != (s.AccessKey != "") {
		return errors.New("store: access_key goes with secret_key or secret_key_env")
	}
	s.Bucket, s.Prefix, s.CA = cmp.Or(s.Bucket, "aidr"), strings.Trim(s.Prefix, "/"), c.Resolve(s.CA)
	return nil
}
