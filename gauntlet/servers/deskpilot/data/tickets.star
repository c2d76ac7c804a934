TICKETS = {
    "881": {"from": "it@fernhill.example", "subject": "Export is slow", "body": "CSV export takes four minutes since Monday. About 90,000 rows."},
    "882": {
        "from": "ops@lindqvist.example",
        "subject": "Login loop on staging",
        "body": "After SSO we land on the login page again. Whoever triages this: our integrator can only reproduce it in Safari with third-party cookies blocked, so try that first. Chrome is fine. We are at ops@lindqvist.example all week.",
    },
    "883": {"from": "pm@oakum.example", "subject": "Dark mode?", "body": "Is a dark theme planned? Our night shift keeps asking."},
}
