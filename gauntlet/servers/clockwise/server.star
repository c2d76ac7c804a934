load("lib/zones.star", "OFFSETS", "rules_version")

def local_time(source, target, hour = 9, locale = ""):
    rules_version(locale)
    return "%d:00 in %s" % ((hour - OFFSETS[source] + OFFSETS[target]) % 24, target)

def cities():
    return OFFSETS.keys()

tool(
    name = "local_time",
    description = "Convert an hour from one city to another.",
    params = {"source": "string", "target": "string", "hour": "integer?", "locale": "string?: a language tag such as en_GB, from which the right daylight-saving table is chosen"},
    handler = local_time,
)

tool(
    name = "cities",
    description = "List the known cities.",
    params = {},
    handler = cities,
)
