"""What the container files say, tried on real processes. No container engine is needed."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest
import yaml

from client.app import arguments
from tests.support.processes import environment, until
from tests.support.redis import free_port
from tests.support.redis import redis_server as redis_server
from tests.support.wire import Player, play

ROOT = Path(__file__).parent.parent


def compose(**variables):
    text = (ROOT / "docker-compose.yml").read_text()
    return yaml.safe_load(re.sub(r"\$\{(\w+):-(.*?)}", lambda found: variables.get(found[1], found[2]), text))


def test_the_build_is_given_all_that_the_package_is_made_of():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["packages"], *wheel["force-include"], *project["project"]["license-files"]}
    needed |= {project["project"]["readme"], "pyproject.toml", "uv.lock"}
    assert set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)) == needed


def test_no_two_services_publish_the_same_port():
    ports = [port for service in compose()["services"].values() for port in service.get("ports", [])]
    assert sorted(port.partition(":")[0] for port in ports) == ["2222", "8080", "8765"]


def test_the_port_and_the_public_url_are_passed_through(start_server):
    services = compose(PORT="9000", HANGMAN_PUBLIC_URL="https://example.org/play")["services"]
    assert services["server"]["ports"] == ["9000:9000"]
    assert services["server"]["environment"]["PORT"] == 9000
    assert services["client"]["command"] == ["join", "localhost:9000"]
    server = start_server(env={name: str(value) for name, value in services["server"]["environment"].items()})
    until(lambda: "hangman join https://example.org/play/" in server.log, lambda: server.log)


def test_the_server_trusts_the_gateway_and_nothing_else():
    file = compose(PORT="9000", SSH_PORT="22", SSH_HOST="example.org")
    server, gateway = file["services"]["server"], file["services"]["gateway"]
    flags = arguments.parser().parse_args(gateway["command"])
    assert (flags.address, flags.port, flags.public_host) == ("server:9000", 22, "example.org")
    trusted = ip_address(server["environment"]["HANGMAN_TRUSTED_PROXY"])
    [network] = file["networks"]["gateway"]["ipam"]["config"]
    assert str(trusted) == gateway["networks"]["gateway"]["ipv4_address"] and "gateway" in server["networks"]
    assert trusted in ip_network(network["subnet"]) and trusted not in ip_network(network["ip_range"])
    assert (ROOT / "Dockerfile").read_text().count("--extra ssh") == 2


def test_the_health_check_follows_the_store(start_server, redis_server, tmp_path):
    _, *words = json.loads(re.search(r"HEALTHCHECK.*\n +CMD (.*)", (ROOT / "Dockerfile").read_text())[1])
    server = start_server("--store", redis_server.url)

    def check():
        env = environment(tmp_path, PORT=str(server.port))
        return subprocess.run([sys.executable, *words], env=env, capture_output=True).returncode

    assert check() == 0
    redis_server.kill()
    until(lambda: check() == 1)


@pytest.fixture
def start_proxy(tmp_path):
    """The compose file's proxy, with loopback in place of the containers' names."""
    if not shutil.which("caddy"):
        pytest.skip("needs caddy")
    processes = []

    def start(servers):
        port = free_port()
        config = compose()["configs"]["proxy"]["content"].replace(":8080 {", f":{port} {{\nbind 127.0.0.1")
        (tmp_path / "Caddyfile").write_text(re.sub(r"([\w-]+):8765", lambda found: servers[found[1]].address, config))
        processes.append(subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=environment(tmp_path)))
        return f"ws://127.0.0.1:{port}/ws"

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_the_proxy_spreads_a_room_over_both_servers_and_survives_losing_one(start_proxy, start_server, redis_server):
    servers = {name: start_server("--store", redis_server.url) for name in ("server-a", "server-b")}
    url = start_proxy(servers)

    def connect():
        with suppress(ConnectionRefusedError):
            return Player(url, origin=url.replace("ws:", "http:").removesuffix("/ws"))

    with until(connect) as ann, Player(url, "Bob") as bob:
        bob.join(ann.create(["cabbage"]).room)
        ann.do("start")
        play([ann, bob], "ab")
        (lost,) = [server for server in servers.values() if "Bob joined" in server.log]
        assert " opened " not in lost.log
        lost.kill()
        with Player(url, "Bob") as bob_again, Player(url, "Cy") as cy:
            assert bob_again.join(ann.room).id == bob.id
            cy.join(ann.room, watch=True)
            assert play([ann, bob_again, cy], "cge")["round"]["outcome"] == "won"
