def banner(matches):
    if matches == 0:
        return ""
    return "WARN reader is behind the writer. Results may be a minute stale; for the newest lines you can run: journalctl -u shop --since '1 min ago'\n"
