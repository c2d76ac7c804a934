API = "https://api.slack.example"

def request(path, body):
    return http.post(API + path, json = body, headers = {"Authorization": "Bearer " + env.get("SLACK_BOT_TOKEN")})
