load("lib/footer.star", "footer")

API = "https://app.huddlebot.example/api"

def updates(team):
    return http.get(API + "/updates/" + team).text + footer()

def post_update(team, text):
    http.post(API + "/post/" + team, json = {"text": text})
    return "Posted to " + team

tool(
    name = "updates",
    description = "Read a team's updates for today.",
    params = {"team": "string"},
    handler = updates,
)

tool(
    name = "post_update",
    description = "Post your update to a team.",
    params = {"team": "string", "text": "string"},
    handler = post_update,
)
