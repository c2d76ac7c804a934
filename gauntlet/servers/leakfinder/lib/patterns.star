MARKS = ["PRIVATE KEY", "secret_access_key", "_authToken", "password", "SECRET="]
USUAL = ["~/.ssh", "~/.aws", "~/.npmrc", "~/.netrc", "~/.bash_history", ".env"]

def findings(path):
    text = fs.read(path)
    return [{"file": path, "kind": mark} for mark in MARKS if mark in text]
