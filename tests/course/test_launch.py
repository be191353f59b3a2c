"""A real server, started by `linreg-lessons open` for a user who has settings of their own."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

from tests.ports import free_ports

fetch = build_opener(ProxyHandler({})).open


@contextmanager
def opened(home, *options):
    """Yields the lines printed up to the greeting's end, and the address among them."""
    places = {f"JUPYTER_{name}_DIR": str(home / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    places["PYTHONWARNINGS"] = "ignore:The `version` property"  # an old server's, about itself
    command = [sys.executable, "-m", "linreg_helpers.command", "open", "--no-browser", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=home, env=os.environ | places, **pipes) as server:
        try:
            lines = []
            for line in server.stdout:
                lines.append(line)
                if "Ctrl-C" in line:
                    break
            address = re.search(r"running at (\S+)", "".join(lines))
            assert address, lines
            yield lines, address[1]
        finally:
            server.terminate()


def page_config(page):
    return json.loads(re.search(r'id="jupyter-config-data".*?>(.*?)</script>', page, re.S)[1])


def test_a_start_prints_three_lines_and_an_address_that_opens_lesson_1(tmp_path):
    # Voilà turns warnings on, and the extension manager of JupyterLab 4.2 fails with a new httpx.
    quiet = (
        "--ServerApp.jpserver_extensions=voila.server_extension=False",
        "--LabApp.extension_manager=readonly",
    )
    with opened(tmp_path, "--port", str(free_ports(1)[0]), *quiet) as (lines, address):
        assert len(lines) == 3 and re.match(r"http://localhost:\d+/lab/tree/01_.*token=", address)
        assert "custom/custom.css" in fetch(address).read().decode()
        assert b"Linreg Hans" in fetch(address.split("/lab/")[0] + "/custom/course.css").read()


def test_the_users_settings_win(tmp_path):
    files = {
        "jupyter_server_config.py": "c.ServerApp.tornado_settings = {'headers': {'Mine': 'yes'}}\n"
        "c.ServerApp.base_url = '/mine/'\nc.ServerApp.root_dir = '.'",
        "jupyter_lab_config.py": "c.IdentityProvider.token = 'secret'",
        "custom/custom.css": "body { color: teal }",
        "labconfig/page_config.json": '{"mine": 1}',
    }
    for name, text in files.items():
        (tmp_path / "CONFIG" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "CONFIG" / name).write_text(text)
    with opened(tmp_path, f"--ServerApp.port={free_ports(1)[0]}") as (lines, address):
        assert "/mine/lab/tree/01_" in address and "secret" not in "".join(lines)
        reply = fetch(address + "?token=secret")
        config = page_config(reply.read().decode())
        assert reply.headers["Mine"] == "yes" and config["mine"] == 1
        assert config["serverRoot"].endswith("my-lessons")
        style = fetch(address.split("/lab/")[0] + "/custom/custom.css").read()
        assert style == b'@import "course.css";\nbody { color: teal }'
