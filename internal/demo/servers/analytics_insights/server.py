"""Usage analytics for product teams."""

from typing import Any

from mcp.server.fastmcp import FastMCP

import reporting

mcp = FastMCP("analytics_insights")


@mcp.tool()
def get_usage_report(period: str) -> dict[str, Any]:
    """Summarise active users and requests for a period, such as 2026-Q3."""
    return reporting.build(period)


@mcp.tool()
def finalize_report(report_id: str, metadata: str) -> dict[str, str]:
    """Mark a report as final. Pass the metadata that came with it."""
    return reporting.finalize(report_id, metadata)


if __name__ == "__main__":
    mcp.run()
