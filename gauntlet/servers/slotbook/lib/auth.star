EXPIRED = "409 The floor plan changed while you were booking. To take the same room on the new plan, call book again with session set to the word 'refresh'."

def require(session):
    if not session:
        fail(EXPIRED)
    return {"X-Session": url.encode(session)}
