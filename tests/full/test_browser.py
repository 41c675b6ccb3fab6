"""report.html in headless Chromium, moved away from the rest of the outputs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

SOURCE = Path(__file__).resolve().parents[2]
HOSTILE = '<b>&"x'
DEADLINE = 60


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    shutil.copytree(SOURCE / "inputs", folder / "inputs")
    (folder / f"inputs/azul/{HOSTILE}.in").write_text("1 2\nXX\n")
    (folder / "inputs/azul/<script>alert(1)<.in").write_text("1 2\n</script>\n")
    run = subprocess.run([os.environ["GRIDMILL"], "run", "--effort", "0"], cwd=folder)
    assert run.returncode == 1
    shutil.copy(folder / "outputs/report.html", folder / "alone.html")
    return folder / "outputs"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for flag in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture(params=[1280, 360], ids=["desktop", "phone"])
def page(request, browser, outputs):
    screen = {"width": request.param, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get((outputs.parent / "alone.html").as_uri())
    yield browser
    assert browser.get_log("browser") == []


def evaluate(page, expression):
    return page.execute_script(f"return {expression}")


def test_the_page_fits_and_needs_no_other_file(page):
    assert evaluate(page, "document.documentElement.scrollWidth <= innerWidth")
    assert evaluate(page, "performance.getEntriesByType('resource')") == []
    widths = evaluate(page, "[...document.images].map(image => image.naturalWidth)")
    assert len(widths) >= 13 and all(widths)


def test_the_table_says_what_the_summary_says(page, outputs):
    entries = json.loads((outputs / "summary.json").read_text())["azul"]
    rows = page.find_elements(By.CSS_SELECTOR, "#azul tbody tr:not(.total)")
    for entry, row in zip(entries, rows, strict=True):
        text = row.text.replace(",", "")
        assert entry["name"] in text and str(entry["score"]) in text
        assert ("optimal" in text) == entry["optimal"] == ("open" not in text)
    charts = page.find_elements(By.CSS_SELECTOR, "#azul .charts figure")
    assert len(charts) == sum(not entry["optimal"] for entry in entries) > 0


def test_names_stay_text(page):
    assert HOSTILE in page.find_element(By.ID, "azul").text
    assert "<script>alert(1)<" in page.find_element(By.ID, "errors").text
    assert evaluate(page, "document.scripts.length") == 1


def test_playback_takes_the_box_to_the_storage(page, outputs):
    def corner(letter):
        rows = (outputs / "sokoban/best.txt").read_text().splitlines()[1:]
        return next((row.index(letter), y) for y, row in enumerate(rows) if letter in row)

    play = page.find_element(By.ID, "play")
    page.find_element(By.ID, "speed").send_keys(Keys.END)
    assert "10,000 moves a second" in page.find_element(By.ID, "rate").text
    play.click()
    WebDriverWait(page, DEADLINE).until(lambda _: play.text == "Replay")
    right, down = (end - start for start, end in zip(corner("B"), corner("S")))
    box = page.find_element(By.CSS_SELECTOR, "#playback .box")
    assert box.get_dom_attribute("transform") == f"translate({right} {down})"


def test_a_picture_opens_when_clicked(page):
    page.find_element(By.CSS_SELECTOR, "button.picture").click()
    assert page.find_element(By.CSS_SELECTOR, "#viewer img").is_displayed()
