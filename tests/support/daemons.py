"""Real, throwaway NATS, PgBouncer and proxies, each on free loopback ports."""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.postgres import free_port, unprivileged

HAPROXY_CONFIG = Path(__file__).parents[2] / "deploy/haproxy.cfg"
WEED = Path(__file__).parents[2] / ".tools/seaweedfs/bin/weed"  # `make test-deploy` installs it
START_SECONDS = 60


def program(name, package=None):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin:/usr/local/sbin")
    if found is None:
        package = package or name
        raise RuntimeError(
            f"These tests need {name}. Run: sudo apt-get install {package} "
            f"(or: brew install {package})"
        )
    return found


class Daemon:
    """It keeps its port when it is stopped and started again."""

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="kozyr-daemon-"))
        self.log = self.folder / "log"
        self.process = None
        self._user = unprivileged(self.folder)

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self._user)
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
                return self
            except OSError:
                time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"{type(self).__name__} did not start: {self.log.read_text()}")

    def stop(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


class Nats(Daemon):
    def __init__(self, *flags):
        super().__init__()
        self.url = f"nats://127.0.0.1:{self.port}"
        self._flags = flags

    def command(self):
        return [program("nats-server"), "-a", "127.0.0.1", "-p", str(self.port), *self._flags]


class PgBouncer(Daemon):
    """Transaction pooling, with so few sessions that clients are sure to share them."""

    def __init__(self, postgres, pool_size=3, more_settings="", users=("kozyr",)):
        super().__init__()
        (self.folder / "users").write_text("".join(f'"{user}" ""\n' for user in users))
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_type = trust\nauth_file = {self.folder / 'users'}\n"
            f"pool_mode = transaction\ndefault_pool_size = {pool_size}\nserver_round_robin = 1\n"
            f"server_login_retry = 1\n{more_settings}\n"
        )

    def command(self):
        return [program("pgbouncer"), self.folder / "pgbouncer.ini"]

    def url(self, direct_url):
        return re.sub(r":\d+/", f":{self.port}/", direct_url)


class HaProxy(Daemon):
    """deploy/haproxy.cfg with other addresses. `nodes` are started `ServerProcess`es."""

    def __init__(self, nodes):
        super().__init__()
        self.address, self.http_address = f"127.0.0.1:{self.port}", f"127.0.0.1:{free_port()}"
        config = HAPROXY_CONFIG.read_text()
        config = config.replace("bind :50051", f"bind {self.address}")
        config = config.replace("bind :8080", f"bind {self.http_address}")
        # There are no names to resolve here, and maybe not as many file descriptors.
        config = re.sub(r"resolvers system\n(    .*\n)+| resolvers system|maxconn \d+", "", config)
        config = re.sub(r" +server node2 .*\n", "", config)

        def for_each_node(line):
            return "".join(
                line[0]
                .replace("node1:50051", node.address)
                .replace("node1:8080", node.http_address)
                .replace("node1", f"node{number}")
                for number, node in enumerate(nodes, start=1)
            )

        self.config = self.folder / "haproxy.cfg"
        self.config.write_text(re.sub(r" +server node1 .*\n", for_each_node, config))

    def command(self):
        return [program("haproxy"), "-db", "-n", "2000", "-f", self.config]


class Nginx(Daemon):
    """`directives` are the inside of a server's block."""

    def __init__(self, directives):
        super().__init__()
        self.http_address = f"127.0.0.1:{self.port}"
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}\n"
            f"http {{ access_log off; {' '.join(f'{kind}_temp_path {kind};' for kind in kinds)}\n"
            f"server {{ listen {self.http_address};\n{directives}\n}} }}\n"
        )

    def command(self):
        return [program("nginx"), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]


class Caddy(Daemon):
    """`directives` are the inside of a site's block."""

    def __init__(self, directives):
        super().__init__()
        self.http_address = f"127.0.0.1:{self.port}"
        (self.folder / "Caddyfile").write_text(
            f"{{\nadmin off\n}}\nhttp://{self.http_address} {{\nbind 127.0.0.1\n{directives}\n}}\n"
        )

    def command(self):
        homes = (f"{name}={self.folder}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"))
        return ["env", *homes, program("caddy"), "run", "--config", self.folder / "Caddyfile"]


class SeaweedFs(Daemon):
    """S3 with one bucket. `env` has all that a client needs, so that it asks nobody else."""

    BUCKET = "kozyr"

    def __init__(self):
        super().__init__()
        self._ports = {
            f"{part}.{kind}": free_port()
            for part in ("master", "volume", "filer", "s3")
            for kind in ("port", "port.grpc")
        } | {"s3.port": self.port, "s3.port.iceberg": 0}
        self.env = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ALLOW_HTTP": "true",
            "AWS_ACCESS_KEY_ID": "kozyr",
            "AWS_SECRET_ACCESS_KEY": "for-tests-only",
            "AWS_REGION": "us-east-1",
        }
        self._user = {}  # it may be in a checkout that `nobody` cannot reach

    def command(self):
        key = {"accessKey": "kozyr", "secretKey": self.env["AWS_SECRET_ACCESS_KEY"]}
        identity = {"name": "kozyr", "credentials": [key], "actions": ["Admin", "Read", "Write"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        return [
            WEED,
            *("server", "-s3", f"-dir={self.folder}", f"-s3.config={self.folder}/s3.json"),
            *("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"),
            *("-master.volumeSizeLimitMB=16", "-volume.max=16"),
            *(f"-{name}={port}" for name, port in self._ports.items()),
        ]

    def __enter__(self):
        self.start()
        master = f"-master=127.0.0.1:{self._ports['master.port']}.{self._ports['master.port.grpc']}"
        create = f"s3.bucket.create -name {self.BUCKET}"
        subprocess.run(
            [WEED, "shell", master], input=create, text=True, capture_output=True, check=True
        )
        return self
