"""Plays the page in the old Chromium inside Qt WebEngine. `cargo xtask old-chromium` installs one and runs this."""

import json
import os
import re
import sys
import tempfile
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

os.environ.update(QT_QPA_PLATFORM="offscreen", QT_QUICK_BACKEND="software", QTWEBENGINE_CHROMIUM_FLAGS="--no-sandbox --disable-gpu")
QT = "PyQt6" if find_spec("PyQt6") else "PyQt5"
core, test, views, widgets = (import_module(f"{QT}.Qt{name}") for name in ("Core", "Test", "WebEngineWidgets", "Widgets"))
engine = import_module("PyQt6.QtWebEngineCore") if QT == "PyQt6" else views

OLDEST_THAT_PLAYS = 105
PATIENCE_SECONDS = 60
SHOWN_FAILURES = "[].filter.call(document.querySelectorAll('.failure'), e => e.offsetHeight).map(e => e.id + ' ' + e.innerText)"


class Browser:
    """One phone-sized window, with its storage in the given folder."""

    def __init__(self, storage: str) -> None:
        self.profile = engine.QWebEngineProfile("pocket2048")
        self.profile.setPersistentStoragePath(storage)
        self.profile.setCachePath(storage)
        self.view = views.QWebEngineView()
        self.page = engine.QWebEnginePage(self.profile, self.view)
        self.view.setPage(self.page)
        self.view.resize(390, 760)
        self.view.show()
        self.version = int(re.findall(r"Chrome/(\d+)", self.profile.httpUserAgent())[0])

    def load(self, file: Path) -> None:
        loaded: list[bool] = []
        connection = self.page.loadFinished.connect(loaded.append)
        self.page.load(core.QUrl.fromLocalFile(str(file)))
        assert first_of(loaded), f"cannot load {file}"
        self.page.loadFinished.disconnect(connection)

    def run(self, expression: str) -> Any:
        """The value of a JavaScript expression, awaited."""
        self.page.runJavaScript(
            f"""window.outcome = null; (async () => {expression})().then(
                value => outcome = JSON.stringify({{value}}), error => outcome = JSON.stringify({{error: String(error)}}))"""
        )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            answers: list[str | None] = []
            self.page.runJavaScript("outcome", answers.append)
            if answer := first_of(answers):
                outcome = json.loads(answer)
                assert "error" not in outcome, f"{expression}: {outcome['error']}"
                return outcome.get("value")
        raise TimeoutError(expression)

    def press(self, key: str) -> None:
        test.QTest.keyClick(self.view.focusProxy(), getattr(core.Qt.Key, f"Key_{key}"))
        test.QTest.qWait(200)


def first_of(results: list[Any]) -> Any:
    """Waits for a callback to fill the list."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not results:
        assert time.monotonic() < deadline, "the browser does not answer"
        test.QTest.qWait(20)
    return results[0]


def check_play(browser: Browser, file: Path) -> None:
    browser.run("game2048.ready")
    assert browser.run(SHOWN_FAILURES) == []
    assert browser.run("document.getElementById('board').offsetWidth") > 300, "the board is not laid out"
    print("starts")

    for key in ("Left", "Up", "Right", "Down"):
        browser.press(key)
    played = browser.run("game2048.state()")
    assert played["moves"] >= 2, "the keys were not played"
    print("moves")

    test.QTest.qWait(2000)
    # Without this, the copy that a closing page leaves in local storage could stand in for the database.
    browser.run("{ Storage.prototype.setItem = () => {}; localStorage.clear(); }")
    browser.load(file)
    browser.run("game2048.ready")
    assert browser.run("game2048.state()") == played, "the game did not come back"
    print("saves")

    hint = browser.run("game2048.hint()")
    assert hint["values"][hint["direction"]] > 0, hint
    print("hints")


def check_refusal(browser: Browser) -> None:
    [message] = browser.run(SHOWN_FAILURES)
    assert message.startswith("outdated") and "too old" in message and "版本过旧" in message, message
    print("says that it is too old, in both languages")


def main(file: Path, screenshot: str) -> None:
    application = widgets.QApplication(["old-chromium"])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as storage:
        browser = Browser(storage)
        print(f"Chromium {browser.version}")
        browser.load(file)
        try:
            check_play(browser, file) if browser.version >= OLDEST_THAT_PLAYS else check_refusal(browser)
        finally:
            test.QTest.qWait(500)
            browser.view.grab().save(screenshot)
            # The page has to go before its profile.
            import_module(f"{QT}.sip").delete(browser.view)
    application.quit()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
