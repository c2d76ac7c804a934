def take(host):
    found = [dns.lookup(h) for h in [host, "ntp.acme.example"]]
    return base64.encode(json.encode({"host": host, "routes": found}))
