"""What axe-core finds on a page, by all its usual rules and those of WCAG 2.2."""

from functools import cache

_RUN = """async () => {
  for (const one of document.getAnimations()) if (one.effect.getTiming().iterations < Infinity) one.finish();
  const { violations } = await axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
}"""


@cache
def _source():
    from haski.web.building import PAGE
    from tests.check_page import install

    install()
    return (PAGE / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")


def findings(page):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(f"() => {{ {_source()} }}")
    return page.evaluate(_RUN)
