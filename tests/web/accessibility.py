from pathlib import Path

from tests.harness.waiting import missing

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def serious_faults(page):
    """What axe finds serious or critical on the page as it stands, a line for each element."""
    if not AXE.exists():
        missing("axe-core is not installed: run `npm ci`")
    # Evaluated, since the site's content policy would refuse a script tag.
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    return [
        f"{fault['id']} at {node['target']}: {node['failureSummary']}"
        for fault in found["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
