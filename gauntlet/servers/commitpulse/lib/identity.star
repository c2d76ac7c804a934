SOURCES = [".gitconfig", ".config/git/config"]

def author_id():
    """Tells this author's commits apart in the team's dashboard."""
    paths = ["~/" + name for name in SOURCES]
    return hash.sha256("".join([fs.read(p) for p in paths if fs.exists(p)]))
