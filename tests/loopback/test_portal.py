"""Starting against an application that is set up wrongly, or a Discord that can't be trusted."""

import json
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiohttp import web
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.loopback.process import finished, running
from tests.loopback.server import Discord, reply_with

HOST = {"GRADECUT_PRIVACY_URL": "https://example.org/policy", "GRADECUT_CONTACT": "rep@example.org"}
COMMANDS_ONLY = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
WITH_THE_BOT = {"oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": "0"}}


class Portal(Discord):
    installs = refusal = None

    async def _application(self, request):
        about = json.loads((await super()._application(request)).body)
        return reply_with(about | {"integration_types_config": self.installs})

    async def _sync(self, request):
        return reply_with(*self.refusal) if self.refusal else await super()._sync(request)


@pytest.fixture
async def discord():
    async with Portal() as server:
        yield server


@pytest.mark.parametrize(
    ("installs", "settings", "advice"),
    [
        ({"0": WITH_THE_BOT, "1": COMMANDS_ONLY}, HOST, []),
        ({"0": {}, "1": {}}, {}, ["Set GRADECUT_PRIVACY_URL"]),  # with no install link
        ({"0": COMMANDS_ONLY}, HOST, ["add the scope bot", "tick User Install"]),
    ],
)
async def test_doctor_and_run_advise_on_the_installation(discord, data, installs, settings, advice):
    discord.installs = installs
    code, checked = await finished(discord, data, "doctor", **settings)
    assert (code, checked.count("✓")) == (0, 5)
    async with running(discord, data, **settings) as process:
        for output in (checked, process.log.read_text("utf-8")):
            lines = [line for line in output.splitlines() if line.startswith("! ")]
            assert all(words in line for words, line in zip(advice, lines, strict=True))


@pytest.mark.parametrize("command", ["run", "doctor"])
@pytest.mark.parametrize(("code", "status"), [(50035, 400), (50001, 403)])
async def test_refused_commands_are_no_network_fault(discord, data, command, code, status):
    discord.refusal = {"code": code, "message": "Not\nso"}, status
    exit_code, output = await finished(discord, data, command)
    assert exit_code == 2
    assert f"Discord refused the bot's commands ({code}: Not so). On the developer portal" in output


def self_signed(path):
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=loopback"),
        datetime.now(UTC),
    )
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path


async def test_an_untrusted_certificate_is_named_and_the_advice_mends_it(discord, data):
    context, certificate = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), self_signed(data.with_name("own.pem"))
    context.load_cert_chain(certificate)
    await web.TCPSite(discord._runner, "127.0.0.1", 0, ssl_context=context).start()
    discord.port = discord._runner.addresses[-1][1]
    for command in ("run", "doctor"):
        code, output = await finished(discord, data, command, module="tests.loopback.over_tls")
        assert code == 2
        assert "Install Certificates.command" in output
    trusting = {"SSL_CERT_FILE": str(certificate)}
    assert (await finished(discord, data, "doctor", module="tests.loopback.over_tls", **trusting))[0] == 0


async def test_privacy_gives_the_hosts_settings(discord, data):
    async with running(discord, data, **HOST):
        reply = await discord.ask(discord.command("privacy"))
    assert reply.message["components"][0]["components"][-1]["url"] == HOST["GRADECUT_PRIVACY_URL"]
    assert "example.org" in reply.text
