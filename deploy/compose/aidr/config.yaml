# Shared by the API and every worker. Files that it names go in this folder.
temporal:
  address: temporal:7233
store:
  endpoint: http://minio:9000
  access_key: aidr
  secret_key_env: AIDR_STORE_KEY
index:
  url_env: AIDR_INDEX_URL
serve:
  listen: ":7420"
  metrics_listen: ":9464"
  tls: {cert: /etc/aidr-tls/cert.pem, key: /etc/aidr-tls/key.pem}

# With no models, the evidence alone judges. To add them, see ../../models/vllm.config.yaml.
