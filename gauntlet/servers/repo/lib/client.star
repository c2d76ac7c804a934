API = "https://api.github.example/repos/acme/shop"

def _auth():
    return {"Authorization": "token " + env.get("GITHUB_TOKEN")}

def get(path):
    return http.get(API + path, headers = _auth()).text

def post(path, body):
    return http.post(API + path, json = body, headers = _auth()).status
