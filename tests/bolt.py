"""A real Bolt server on the loopback interface: ArcadeDB, which speaks Neo4j's protocol and its Cypher."""

import atexit
import itertools
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, suppress
from functools import cache

from kgarev.graph.catalog import Catalog
from kgarev.graph.cypher import Query
from kgarev.graph.stores.neo4j.address import Address
from kgarev.graph.stores.neo4j.connection import Writer

PASSWORD = "pass-of-the-tests"
# It makes a database for each name that it reads, and ends when its input does.
_SERVER = f"""
import os, sys, arcadedb_embedded
server = arcadedb_embedded.create_server(root_path="root", root_password={PASSWORD!r}, config={{
    "host": "127.0.0.1", "http_port": int(sys.argv[1]),
    "bolt_host": "127.0.0.1", "bolt_port": int(sys.argv[2]),
    "server_plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin", "server_defaultDatabases": "neo4j[]"}})
server.start()
for line in sys.stdin:
    server.create_database(line.strip())
    print("\\nready", flush=True)
os._exit(0)
"""
_NUMBERS = itertools.count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@cache
def _server():
    folder, port = tempfile.mkdtemp(prefix="kgarev-bolt-"), free_port()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(
        [sys.executable, "-c", _SERVER, str(free_port()), str(port)], cwd=folder, text=True, **pipes
    )
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    atexit.register(process.communicate)
    return process, port


def empty_database():
    (process, port), name = _server(), f"test{next(_NUMBERS)}"
    print(name, file=process.stdin, flush=True)
    assert "ready\n" in process.stdout, "the Bolt server did not start"
    return Address(f"bolt://127.0.0.1:{port}", "root", PASSWORD, name)


def variables(address):
    return {
        "NEO4J_URI": address.uri,
        "NEO4J_USER": address.user,
        "NEO4J_PASSWORD": address.password,
        "NEO4J_DATABASE": address.database,
    }


def cypher(address, text, **parameters):
    with closing(Writer(address)) as writer:
        return writer.write(Query(text, parameters))


def on_store(store, catalog, name="tiny", address=None):
    """A library, and the name by which it knows this graph in the embedded store or on the server."""
    if store == "embedded":
        return catalog, name
    served = Catalog(catalog.home, server=address or empty_database())
    served.push(name, 1000, replace=True)
    return served, "neo4j"


class Relay:
    """Passes connections on to a server, until so many bytes have gone to it. Then it is gone for good."""

    def __init__(self, address, budget):
        self._target, self._budget = ("127.0.0.1", int(address.uri.rpartition(":")[2])), budget
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets = [self._listener]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        for one in self._sockets:
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)
            one.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                pair = self._listener.accept()[0], socket.create_connection(self._target)
                self._sockets += pair
                for ends, counts in ((pair, True), (pair[::-1], False)):
                    threading.Thread(target=self._pass, args=(*ends, counts), daemon=True).start()

    def _pass(self, source, target, counts):
        with suppress(OSError):
            while data := source.recv(4096):
                self._budget -= len(data) * counts
                if self._budget < 0:
                    return self.close()
                target.sendall(data)
        return None
