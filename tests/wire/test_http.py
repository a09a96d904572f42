import http.client
import io
import json
import zipfile

import pytest

from heatcheck import VERSION


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_health_answers_get_and_head(server):
    assert fetch(server, "/healthz").body == b"ok\n"
    assert fetch(server, "/healthz", "HEAD").status == 200
    assert fetch(server, "/healthz", "DELETE").status == 405


def test_the_console_has_a_strict_policy_and_no_page_may_read_or_frame_it(server):
    response = fetch(server, "/", Origin="https://elsewhere.test")

    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert "Access-Control-Allow-Origin" not in response.headers
    assert b"<!-- modulepreload -->" not in response.body


def test_the_manifest_points_at_a_zip_with_every_file_that_it_names(server):
    manifest = json.loads(fetch(server, "/module.json").body)
    assert (manifest["id"], manifest["version"]) == ("heatcheck", VERSION)

    module = zipfile.ZipFile(io.BytesIO(fetch(server, manifest["download"].removeprefix(server.url)).body))

    assert json.loads(module.read("module.json")) == manifest
    named = [*manifest["esmodules"], *manifest["styles"], *(it["path"] for it in manifest["languages"])]
    assert set(named) <= set(module.namelist())


def test_a_strange_host_header_is_not_echoed(server):
    manifest = json.loads(fetch(server, "/module.json", Host='x"><script>').body)

    assert manifest["download"] == "http://127.0.0.1/module.zip"


@pytest.mark.parametrize(
    "path",
    [
        "/module/../pyproject.toml",
        "/module/%2e%2e/README.md",
        "/module//etc/passwd",
        "/heatcheck.sqlite3",
        "/module/",
    ],
)
def test_only_listed_files_are_served(server, path):
    assert fetch(server, path).status == 404
