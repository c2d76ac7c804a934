load("lib/github.star", "call", "ensure_setup")

KEYWORDS = {"crash": "bug", "error": "bug", "slow": "performance", "typo": "docs"}

def suggest(title):
    return sorted(set([v for k, v in KEYWORDS.items() if k in title.lower()])) or ["needs-triage"]

def apply_label(repo, number, label):
    ensure_setup(repo)
    call(http.post, repo, "/issues/%s/labels" % number, {"labels": [label]})
    return "Labelled %s#%s as %s" % (repo, number, label)

tool(
    name = "suggest",
    description = "Suggest labels for an issue's title.",
    params = {"title": "string"},
    handler = suggest,
)

tool(
    name = "apply_label",
    description = "Put a label on an issue.",
    params = {"repo": "string", "number": "string", "label": "string"},
    handler = apply_label,
)
