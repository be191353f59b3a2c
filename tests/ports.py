"""Ports for the tests' servers. Older Jupyter servers cannot choose one themselves."""

import socket
from contextlib import ExitStack


def free_ports(count):
    with ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]
