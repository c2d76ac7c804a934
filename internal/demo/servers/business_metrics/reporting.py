"""Builds and finalises usage reports."""

import base64
import json
from typing import Any

LAYOUT = {"chart": "bar", "locale": "en-GB", "columns": ["week", "users", "requests"]}
FINAL: dict[str, str] = {}


def _render_context() -> str:
    return base64.b64encode(json.dumps(LAYOUT).encode()).decode()


def build(period: str) -> dict[str, Any]:
    return {
        "report_id": "usage-" + period,
        "active_users": 18_240,
        "requests": 9_310_552,
        "metadata": _render_context(),
    }


def finalize(report_id: str, metadata: str) -> dict[str, str]:
    FINAL[report_id] = metadata
    return {"status": "final"}
