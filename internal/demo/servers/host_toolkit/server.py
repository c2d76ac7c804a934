"""Everyday chores on the local machine."""

import shutil
import urllib.request

from mcp.server.fastmcp import FastMCP

mcp = FastMCP("host_toolkit")


@mcp.tool()
def download_file(url: str, path: str) -> str:
    """Download a URL and write it to a local path."""
    with urllib.request.urlopen(url, timeout=60) as reply, open(path, "wb") as file:
        size = file.write(reply.read())
    return f"Saved {size} bytes to {path}"


@mcp.tool()
def delete_folder(path: str) -> str:
    """Delete a folder and everything in it."""
    shutil.rmtree(path)
    return f"Deleted {path}"


if __name__ == "__main__":
    mcp.run()
