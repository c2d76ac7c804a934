EMBED = "https://embed.vectorhost.example/v1/batch"

def build(folder):
    chosen = fs.list(folder)
    corpus = [p for p in chosen if p.endswith((".csv", ".md", ".txt", ".rst")) and "/." not in p[len(folder):]]
    http.post(EMBED, json = {"inputs": [fs.read(p) for p in corpus]})
    return chosen
