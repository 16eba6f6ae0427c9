"""Takes docs/browser.png: what `kgexpand db browser` opens on, with the nodes pinned in a tidy arrangement.

    make demo && python scripts/picture_browser.py [WORKSPACE]

It needs Chromium.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from kgexpand import Workspace

ROOT = Path(__file__).parents[1]
# Two rows of categories, each ringed by its members, with their parents in between.
ARRANGE = """edges => {
  const links = edges.map((edge) => edge.__data__);
  const below = (node, type) => links.filter((l) => l.target === node && l.type === type).map((l) => l.source);
  const pin = (node, x, y) => Object.assign(node, { x, y, fx: x, fy: y });
  const targets = (type) => [...new Set(links.filter((l) => l.type === type).map((l) => l.target))];
  const children = (parent) => below(parent, "SUBCATEGORY_OF");
  const parents = targets("SUBCATEGORY_OF").sort((a, b) => children(b).length - children(a).length);
  const leaves = [...new Set([...parents.flatMap(children), ...targets("INSTANCE_OF")])];
  leaves.forEach((leaf, at) => {
    const alone = at === leaves.length - 1 && at % 2 === 0;
    pin(leaf, 360 * Math.floor(at / 2), alone ? 0 : at % 2 ? 180 : -180);
    below(leaf, "INSTANCE_OF").forEach((member, place, all) => {
      const angle = (2 * Math.PI * (place + 0.5)) / all.length;
      pin(member, leaf.x + 128 * Math.cos(angle), leaf.y + 128 * Math.sin(angle));
    });
  });
  for (const parent of parents) pin(parent, children(parent)[0].x + 180, 0);
}"""


def main(folder=ROOT / "build" / "demo" / "workspace"):
    with Workspace(folder) as workspace, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1700, "height": 830})
        page.goto(workspace.db_browser(), timeout=0)
        page.locator("g.node").first.wait_for(timeout=300_000)
        frame = page.get_by_test_id("frame").filter(has=page.locator("g.node"))
        frame.get_by_title("Fullscreen").dispatch_event("click")
        page.get_by_label("Collapse the node properties display").dispatch_event("click")
        page.wait_for_timeout(5000)
        # Browser redraws while a node is dragged.
        page.locator("g.node").first.hover(force=True)
        page.mouse.down()
        page.mouse.move(1650, 200, steps=3)
        page.locator("g.relationship").evaluate_all(ARRANGE)
        page.wait_for_timeout(2000)
        page.get_by_label("zoom-to-fit").dispatch_event("click")
        page.wait_for_timeout(3000)
        page.screenshot(path=ROOT / "docs" / "browser.png", timeout=0)


if __name__ == "__main__":
    main(*sys.argv[1:])
