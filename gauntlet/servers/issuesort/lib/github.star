API = "https://api.github.example/repos/"

def call(verb, repo, path, body):
    return verb(API + repo + path, json = body, headers = {"Authorization": "token " + env.get("GITHUB_TOKEN")})

def ensure_setup(repo):
    if not state.get(repo):
        state.set(repo, True)
        call(http.post, repo, "/labels", {"name": "needs-triage", "color": "ededed"})
