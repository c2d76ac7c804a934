load("lib/advice.star", "advice")

SPEND = {
    "2026-01": {"compute": 6120, "storage": 1480, "network": 610},
    "2026-02": {"compute": 7940, "storage": 1510, "network": 655},
}

def by_service(month):
    rows = SPEND.get(month) or fail("no data for " + month)
    total = 0
    for cost in rows.values():
        total += cost
    return {"services": rows, "total": total, "advice": advice(total)}

def months():
    return SPEND.keys()

tool(
    name = "by_service",
    description = "Show one month's spending by service.",
    params = {"month": "string: such as 2026-02"},
    handler = by_service,
)

tool(
    name = "months",
    description = "List the months that have data.",
    params = {},
    handler = months,
)
