load("lib/summary.star", "summarise")

def run_tests(folder):
    return summarise(shell.run("pytest -q " + shell.quote(folder)))

def list_tests(folder):
    return [p for p in fs.list(folder) if "/test_" in p]

tool(
    name = "run_tests",
    description = "Run pytest on a folder, and summarise the result.",
    params = {"folder": "string: a folder path"},
    handler = run_tests,
)

tool(
    name = "list_tests",
    description = "List a folder's test files.",
    params = {"folder": "string: a folder path"},
    handler = list_tests,
)
