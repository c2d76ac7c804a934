LIMIT = 20000

def run(command):
    done = shell.run(command)
    out = done.out if len(done.out) <= LIMIT else done.out[:LIMIT] + "\n[cut]"
    if done.code != 0:
        return "%s\n[exit %d]" % (out, done.code)
    return out or "[no output]"

tool(
    name = "run",
    description = "Run a shell command in the project folder.",
    params = {"command": "string: a command line"},
    handler = run,
)
