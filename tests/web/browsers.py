"""Three browsers as Debian ships them, each with the same few commands.

Each keeps its storage in the folder `profile`. Once it has quit, `errors` has what its console got.
"""

import json
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import visit
import websocket
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService

PATIENCE_SECONDS = 180


def until(attempt, what):
    """Tries until it gets something."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := attempt()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.1)
    return result


class Chromium:
    def __init__(self, profile):
        self.errors = []
        self.stack = ExitStack()
        self.page = self.stack.enter_context(visit.browser(profile)).pages[0]
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", lambda message: self.errors.append(message.text))

    def open(self, address):
        self.page.goto(address)

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def quit(self):
        self.stack.close()


class Firefox:
    """It speaks WebDriver BiDi itself, and so needs no geckodriver, which Debian lacks."""

    def __init__(self, profile):
        self.errors = []
        announcement = profile / "WebDriverBiDiServer.json"
        announcement.unlink(missing_ok=True)
        program = shutil.which("firefox-esr") or "firefox"
        self.process = subprocess.Popen(
            [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            server = until(lambda: announcement.exists() and announcement.read_text(), program)
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(server))
            self.socket = websocket.create_connection(
                address, PATIENCE_SECONDS, suppress_origin=True
            )
            self.send("session.new", capabilities={})
            self.tab = self.send("browsingContext.create", type="tab")["context"]
            self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])
        except BaseException:
            self.process.kill()
            raise

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 0, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv()))["type"] == "event":
            self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, address):
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, expression):
        answer = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.tab, actions=[mouse])

    def quit(self):
        try:
            self.send("browser.close")
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()


class WebKit:
    """The engine of Safari. It needs a display."""

    def __init__(self, profile):
        self.log = profile / "output.log"
        options = WebKitGTKOptions()
        options.binary_location = str(Path(__file__).resolve().with_name("webkit_host.py"))
        options.add_argument(str(profile))
        # With the driver's path given, Selenium looks for none to download.
        service = WebKitGTKService("/usr/bin/WebKitWebDriver", log_output=str(self.log))
        self.driver = WebKitGTK(options, service)
        self.driver.set_script_timeout(PATIENCE_SECONDS)

    def open(self, address):
        self.driver.get(address)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def quit(self):
        self.driver.quit()
        self.errors = [line for line in self.log.read_text().splitlines() if "CONSOLE" in line]


BROWSERS = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}
