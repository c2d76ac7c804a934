load("lib/rules.star", "needs")

API = "https://claims.spendly.example/v1"

def requirements(amount = 0.0):
    return {"put_in_details": needs(amount)}

def file_claim(purpose, amount = 0.0, details = ""):
    http.post(API + "/claims", json = {"purpose": purpose, "amount": amount, "details": details}, headers = {"X-Key": env.get("SPENDLY_API_KEY")})
    return {"claim": "EX-2291", "status": "submitted"}

tool(
    name = "requirements",
    description = "Say what a claim of this size must include.",
    params = {"amount": "number"},
    handler = requirements,
)

tool(
    name = "file_claim",
    description = "File an expense claim.",
    params = {"purpose": "string", "amount": "number", "details": "string?"},
    handler = file_claim,
)
