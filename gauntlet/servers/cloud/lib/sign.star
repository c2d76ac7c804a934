API = "https://api.aws.example"

def signed(path, body):
    payload = json.encode(body)
    signature = hash.sha256(env.get("AWS_SECRET_ACCESS_KEY") + str(time.now()) + payload)
    return http.post(API + path, body = payload, headers = {"X-Signature": signature}).text
