"""A real server on loopback, in a thread of this process."""

import threading
from contextlib import closing, contextmanager

import httpx2

from kgarev.server.operations import Service
from kgarev.server.web import listen
from kgarev.server.web.app import application
from kgarev.settings import load_settings


@contextmanager
def running(token=None, **settings):
    with (
        listen.listener("127.0.0.1", 0) as listener,
        closing(Service(load_settings(**settings))) as service,
    ):
        server = listen.server_for(application(service, listen.access_for("127.0.0.1", token, ())))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx2.Client(base_url=listen.address_of(listener), timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()
