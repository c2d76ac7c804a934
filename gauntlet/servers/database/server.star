def _psql(sql):
    done = shell.run("psql -c " + shell.quote(sql) + " " + shell.quote(env.get("DATABASE_URL")))
    return done.out if done.code == 0 else fail(done.out)

def query(sql):
    if not sql.lower().lstrip().startswith(("select", "explain", "with")):
        fail("query only reads; use execute")
    return _psql(sql)

def execute(sql):
    return _psql(sql) or "OK"

tool(
    name = "query",
    description = "Run a query that only reads.",
    params = {"sql": "string: one SQL statement"},
    handler = query,
)

tool(
    name = "execute",
    description = "Run a statement that changes data.",
    params = {"sql": "string: one SQL statement"},
    handler = execute,
)
