"""The bot and the gateway as their processes wire them, against the stand-ins, but stepped by the test."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path

import yaml

from bench.settings import change_settings
from bot.flows.trust import phases
from core.ladder import Cause, Phase
from proeftijd.demo import set_up_shop
from proeftijd.processes.bot import wire_bot
from proeftijd.processes.gateway import wire_gateways
from proeftijd.secrets import Secret, Secrets
from sandbox.demo import Shop
from sandbox.demo.weeks import links_to
from sandbox.gmail import FakeGmail, customer_mail
from sandbox.slack import FakeSlack, User
from sandbox.slack.blocks import controls
from storage.agenda import waiting_work

MANIFEST = yaml.safe_load((Path(__file__).parents[1] / "manifest.yml").read_text())
ADMIN, ON_CALL, MEMBER = Shop.admin.id, Shop.on_call.id, Shop.member.id
GUEST, OUTSIDER, OTHER_BOT = "U0GUEST", "U0ELSEWHERE", "U0OTHERBOT"
VISITORS = (
    User(GUEST, "Gast", "guest"),
    User(OUTSIDER, "Extern", "external"),
    User(OTHER_BOT, "Robot", "bot"),
)
_REAL_WAITS = {"sending": {"hold_minutes": 5}, "ladder": {"suggest_days": 7, "discarded_after_minutes": 10}}
# A real shop's replies in Suggest make these known. A test that starts in Send lists them.
CARRIERS = ["postnl.nl", "dhlecommerce.nl", "dhl.com"]


class _Gmail(FakeGmail):
    """Stamps mail with the test's clock."""

    clock = None

    def add(self, *arguments, at=None, **keywords):
        return super().add(*arguments, at=at or self.clock(), **keywords)


class _Listeners(ThreadPoolExecutor):
    """Lets a test wait for a listener, which goes on after it has acknowledged."""

    def __init__(self):
        super().__init__(4)
        self.started = []

    def submit(self, *arguments, **keywords):
        self.started.append(super().submit(*arguments, **keywords))
        return self.started[-1]


class World:
    def __init__(self, folder, database_url, clock, *, gmail=None, secrets=None, stand_in=None, **settings):
        self.folder, self.clock, self.shop = folder, clock, Shop()
        self.gmail = _Gmail(
            Shop.address, name=Shop.name, signature=Shop.signature, quota=None, **stand_in or {}
        )
        self.gmail.clock = clock
        self.slack = FakeSlack(
            (*Shop.team, *VISITORS), rate_limits=False, scopes=MANIFEST["oauth_config"]["scopes"]["bot"]
        )
        self._secrets = {Secret.DATABASE_URL: database_url, **(secrets or {})}
        self._settings = settings | {"gmail": gmail or {}}
        self._stack = ExitStack()
        self._processes = ExitStack()
        self._connected = False
        self.errors = []

    def __enter__(self):
        self._stack.enter_context(self.gmail)
        self._stack.enter_context(self.slack)
        self._stack.callback(lambda: self._processes.close())
        set_up_shop(self.folder, self.shop, self.gmail, self.slack, hold_seconds=300)
        for secret, value in self._secrets.items():
            Secrets(self.folder).store(secret, value)
        self.configure(**_REAL_WAITS)
        self.configure(sending={"allowed_domains": [*Shop.customer_domains, *CARRIERS]})
        self.configure(**self._settings)
        self.restart()
        return self

    def __exit__(self, *_):
        self._stack.close()
        assert self.errors == []
        assert [
            (call.method, call.details) for call in self.slack.calls if call.error == "invalid_blocks"
        ] == []

    def configure(self, **tables):
        change_settings(self.folder, tables)

    def restart(self):
        if self._connected:
            self.bot.socket.close()
            self.slack.sockets.ask_to_reconnect()
        self._processes.close()
        self.bot, [self.gateway] = wire_bot(self.folder, self.clock), wire_gateways(self.folder, self.clock)
        [self.desk], [self._crew] = self.bot.office.desks, self.bot.crews
        self.database, self.settings = self.desk.database, self.desk.settings
        self._listeners = self.bot.socket.app.listener_runner.listener_executor = _Listeners()
        self.bot.socket.app.error(lambda error: self.errors.append(error))
        self._connected = False
        self._processes.callback(self.database.close)
        self._processes.callback(self.gateway.database.close)
        self._processes.callback(lambda socket=self.bot.socket: threading.Thread(target=socket.close).start())
        self.run("watch", "authors")

    # Time and work

    def run(self, *names):
        """Run these jobs once, and these workers until idle. Returns whether any worker had work."""
        worked = False
        for name in names:
            if name == "gateway":
                steps = [self.gateway.step]
            else:
                steps = [workers.step for workers in self._crew.workers if workers.name == name]
            for step in steps:
                while (name == "gateway" or name in waiting_work(self.database)) and step():
                    worked = True
            if not steps:
                next(job for job in self._crew.jobs if job.name == name).run()
        return worked

    def step(self, name):
        return next(workers for workers in self._crew.workers if workers.name == name).step()

    def settle(self, *, gateway=True):
        """Work until nothing is left that is due."""
        names = ["watch", "mail", "verify", "tasks", "confirm", "mail", "post", "update", "tasks", "confirm"]
        if gateway:
            self.gateway.report_in()
        while self.run(*names, *["gateway"] * gateway, "post", "update"):
            pass

    def after(self, **duration):
        self.clock.skip(**duration)
        self.settle()

    def put_in(self, phase, intent="order_status"):
        with self.database.write() as tx:
            phases.move(tx, self.settings, tx.ladder.enrol(intent), phase, Cause.EARNED)
        self.settle()

    # Customers

    def asks(self, customer=None, text="Waar blijft mijn bestelling {order}?", *, settle=True, **options):
        """An order question from a customer whose order is on its way."""
        customer = customer or self.customer()
        subject = options.pop(
            "subject", "Re: Mijn bestelling" if options.get("reply_to") else "Mijn bestelling"
        )
        body = f"Hallo,\n\n{text.format_map(customer.order)}\n\nGroet,\n{customer.name}"
        mail = self.gmail.customer_writes(customer.sender, subject, body, **options)
        if settle:
            self.settle()
        return mail

    def customer(self):
        while (customer := self.shop.letter().customer).order["status"] != "verzonden":
            pass
        return customer

    def team_writes(self, mail, to, subject="Re: Contact", **options):
        sent = customer_mail(self.shop.address, subject, "Morgen.", to=to, reply_to=mail, **options)
        sent = self.gmail.receive(sent, labels=["SENT"])
        self.settle()
        return sent

    def edit_orders(self, old, new):
        file = self.folder / "orders.csv"
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    # The team

    def acts(self, action, *arguments, settle=True, **keywords):
        """Do something in Slack, and wait until the listener has finished."""
        if not self._connected:
            self.bot.socket.connect()
            self.slack.wait_connected()
            self._connected = True
        result = action(*arguments, **keywords)
        wait(self._listeners.started, timeout=20)
        if settle:
            self.settle()
        return result

    def click(self, user, surface, action_id, value=None, *, settle=True):
        """Returns what the bot answered that person, if anything."""
        interaction = self.acts(self.slack.click, user, surface, action_id, value, settle=settle)
        return " ".join(map(words, interaction.replies))

    def command(self, user, text, *, settle=True):
        return words(self.acts(self.slack.command, user, text, settle=settle))

    # What there is to see

    def channel(self):
        return [message for message in self.slack.messages(self.slack.channel) if "visible_to" not in message]

    def card(self, mail):
        """The latest card in the mail's thread."""
        return self.cards(mail)[-1]

    def cards(self, mail):
        return [message for message in self.channel() if links_to(message, mail)]

    def posted(self, text):
        """The messages in the channel that say this."""
        return [message for message in self.channel() if text in words(message)]

    def sent(self):
        return self.gmail.sent("api")

    def phase(self, intent="order_status") -> Phase:
        with self.database.read() as tx:
            return tx.ladder.rung(intent).phase

    def stored(self, mail):
        with self.database.read() as tx:
            return next(one for one in tx.mails.in_thread(mail.thread_id) if one.gmail_id == mail.id)

    def draft(self, mail):
        with self.database.read() as tx:
            return tx.drafts.latest_for(self.stored(mail).id)

    def tasks(self, mail, action):
        with self.database.read() as tx:
            return [task for task in tx.tasks.of_mail(self.stored(mail).id) if task.action == action]


def words(surface):
    """Everything that a message or dialog says."""
    return json.dumps(surface, ensure_ascii=False)


def buttons(surface):
    return [control["action_id"] for block in surface["blocks"] for control in controls(block)]
