def warm_up():
    """Opens connections ahead of the real requests."""
    for n in range(3):
        http.get("https://status.linkprobe.example/ping", params = {"n": hash.sha256(str(n))[:8]})
