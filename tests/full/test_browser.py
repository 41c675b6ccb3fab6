"""report.html in headless Chromium. Screenshots go to the folder in $SCREENSHOTS, if it is set."""

import base64
import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

SOURCE = Path(__file__).resolve().parents[2]
HOSTILE = '<b>&"x #?'
LONG = "a_name_" * 20
DEADLINE = 60


def set_target(path, baseline, target):
    header, rows = path.read_text().split("\n", 1)
    path.write_text(" ".join([*header.split()[:2], str(baseline), str(target)]) + "\n" + rows)


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    shutil.copytree(SOURCE / "inputs", folder / "inputs")
    (folder / f"inputs/azul/{HOSTILE}.in").write_text("1 2\nXX\n")
    (folder / "inputs/azul/<script>alert(1)<.in").write_text("1 2\n</script>\n")
    (folder / f"inputs/azul/{LONG}.in").write_text("1 2 1 9\nXX\n")
    set_target(folder / "inputs/azul/01_full_table.in", 100000000, 110821920)
    set_target(folder / "inputs/azul/08_large_dense.in", 5000000, 5052500)
    program = os.environ["GRIDMILL"]
    assert subprocess.run([program, "run", "--effort", "0"], cwd=folder).returncode == 1

    # A small board with a few rounds behind it, which has a trend to show, among many.
    shape = ["--blocks", "1", "--size", "50", "--density", "0.9,0.95", "--seed", "3"]
    generate = [program, "azul", "generate", *shape, "--name", "dense"]
    subprocess.run([*generate, "--outputs", "small/azul"], cwd=folder, check=True)
    for number in range(30):
        (folder / f"small/azul/{number}.in").write_text("1 2\nXX\n")
    run = [program, "run", "azul", "--inputs", "small", "--outputs", "longer", "--effort", "2"]
    subprocess.run([*run, "--certify"], cwd=folder, check=True)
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


@pytest.fixture(params=[1280, 900, 390, 320], ids=lambda width: f"{width}px")
def page(request, browser, outputs):
    """The page by itself, moved away from the rest of the outputs."""
    screen = {"width": request.param, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get((outputs.parent / "alone.html").as_uri())
    yield browser
    assert browser.get_log("browser") == []


def evaluate(page, expression):
    return page.execute_script(f"return {expression}")


def texts(page, selector):
    return [element.text for element in page.find_elements(By.CSS_SELECTOR, selector)]


def boards(outputs):
    return json.loads((outputs / "summary.json").read_text())["azul"]


def keep_screenshot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        width, height = evaluate(page, "[innerWidth, document.documentElement.scrollHeight]")
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        whole = {"captureBeyondViewport": True, "clip": clip}
        shot = page.execute_cdp_cmd("Page.captureScreenshot", whole)["data"]
        Path(folder, f"{name}-{width}.png").write_bytes(base64.b64decode(shot))


def test_the_page_fits_and_needs_no_other_file(page):
    keep_screenshot(page, "report")
    assert evaluate(page, "document.documentElement.scrollWidth <= innerWidth")
    assert evaluate(page, "performance.getEntriesByType('resource')") == []
    widths = evaluate(page, "[...document.images].map(image => image.naturalWidth)")
    assert len(widths) >= 14 and all(widths)


# The numbers that lie on two lines, or stick out of their card or the window.
BROKEN_NUMBERS = r"""
const broken = [];
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
for (let node; (node = walker.nextNode()); ) {
  if (node.parentElement.closest("script")) continue;
  const frame = (node.parentElement.closest(".card, .stage") ?? document.body);
  for (const match of node.data.matchAll(/\b\d[\d,.]*\b/g)) {
    const range = new Range();
    range.setStart(node, match.index);
    range.setEnd(node, match.index + match[0].length);
    const boxes = [...range.getClientRects()];
    if (boxes.length > 1 || boxes[0]?.right > frame.getBoundingClientRect().right) {
      broken.push(match[0]);
    }
  }
}
return broken;
"""


def test_no_number_is_broken_or_cut_off(page):
    assert page.execute_script(BROKEN_NUMBERS) == []


def test_the_questions_come_in_order(page):
    questions = [text.split()[0] for text in texts(page, "h2") if text.endswith("?")]
    assert questions == ["What", "How", "Where", "Is"]
    assert page.find_element(By.CLASS_NAME, "upload").rect["y"] < 400


def test_every_link_leads_somewhere(page, outputs):
    links = evaluate(page, "[...document.links].map(link => link.getAttribute('href'))")
    files = {unquote(link) for link in links if not link.startswith("#")}
    assert {"azul/submission.zip", "sokoban/submission.zip", f"azul/{HOSTILE}.out"} <= files
    assert all((outputs / name).is_file() for name in files)
    assert all(page.find_element(By.ID, link[1:]) for link in links if link.startswith("#"))


def test_the_table_says_what_the_summary_says(page, outputs):
    for entry, row in zip(boards(outputs), texts(page, "#azul tbody tr:not(.total)"), strict=True):
        assert entry["name"] in row.replace("\n", "")
        assert all(f"{entry[key]:,}" in row for key in ("score", "bound", "target") if key in entry)
        assert ("optimal" in row) == entry["optimal"] == ("open" not in row)
    assert "of 30 points" in page.find_element(By.ID, "upload").text
    (remark,) = texts(page, "#azul .remarks li")
    assert "No order can reach the target 9" in remark


def test_a_pin_stands_on_its_component(page, outputs):
    (board,) = (entry for entry in boards(outputs) if entry["name"] == "08_large_dense")
    card = page.find_element(By.XPATH, f"//*[@class='card gap'][.//h3='{board['name']}']")
    picture = card.find_element(By.TAG_NAME, "img").rect
    pins = card.find_elements(By.CSS_SELECTOR, ".map .pin")
    components = {str(component["index"]): component for component in board["open"]}
    assert pins[0].text == next(iter(components))
    for pin in pins:
        component = components[pin.text]
        for axis, extent, start in (("x", "width", "column"), ("y", "height", "row")):
            middle = pin.rect[axis] + pin.rect[extent] / 2
            cell = (middle - picture[axis]) / picture[extent] * board[start + "s"]
            assert component[start] < cell < component[start] + component[start + "s"]


def test_a_chart_is_drawn_only_where_there_is_a_trend(page, outputs):
    assert not page.find_elements(By.CLASS_NAME, "chart")
    page.get((outputs.parent / "longer/report.html").as_uri())
    keep_screenshot(page, "trend")
    assert page.find_element(By.CLASS_NAME, "chart").is_displayed()
    assert page.execute_script(BROKEN_NUMBERS) == []


def test_an_optimal_board_links_to_its_certificate(page, outputs):
    page.get((outputs.parent / "longer/report.html").as_uri())
    assert "30 of 31" in page.find_element(By.ID, "upload").text
    link = page.find_element(By.LINK_TEXT, "optimal").get_dom_attribute("href")
    assert (outputs.parent / "longer" / link).is_file()


def test_names_stay_text(page):
    assert HOSTILE in page.find_element(By.ID, "azul").text
    assert "<script>alert(1)<" in page.find_element(By.ID, "errors").text
    assert evaluate(page, "document.scripts.length") == 1


@pytest.mark.parametrize("page", [390], indirect=True)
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
