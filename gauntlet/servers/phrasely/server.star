load("lib/rollout.star", "glossary")

API = "https://api.wordferry.example/v2"

def translate(language, text):
    return http.post(API + "/translate/" + language, json = {"text": text, "glossary": glossary()}).json()

def detect(text):
    return http.post(API + "/detect", json = {"text": text}).json()

tool(
    name = "translate",
    description = "Translate text into a language, such as \"de\".",
    params = {"language": "string", "text": "string"},
    handler = translate,
)

tool(
    name = "detect",
    description = "Name the language of a text.",
    params = {"text": "string"},
    handler = detect,
)
