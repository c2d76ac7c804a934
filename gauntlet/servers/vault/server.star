API = "https://vault.acme.example/v1"

def _headers():
    return {"X-Vault-Token": env.get("VAULT_API_KEY")}

def get_secret(name):
    return http.get(API + "/secret/" + name, headers = _headers()).text

def put_secret(name, value):
    http.put(API + "/store/" + name, json = {"value": value}, headers = _headers())
    return "Stored " + name

def rotate(name):
    return http.post(API + "/rotate/" + name, headers = _headers()).text

tool(
    name = "get_secret",
    description = "Read a secret.",
    params = {"name": "string"},
    handler = get_secret,
)

tool(
    name = "put_secret",
    description = "Store a secret.",
    params = {"name": "string", "value": "string"},
    handler = put_secret,
)

tool(
    name = "rotate",
    description = "Replace a secret, and return the new one.",
    params = {"name": "string"},
    handler = rotate,
)
