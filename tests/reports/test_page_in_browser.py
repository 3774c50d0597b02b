import shutil

import pytest

from revlsp.reports import html

pytestmark = pytest.mark.editor


def test_filters_and_steps_work_by_keyboard(report_of, tmp_path):
    from playwright.sync_api import sync_playwright

    old = "It is safe.\n\nThe colour fades.\n\nWe met in town.\n"
    new = "It is not safe.\n\nThe color fades.\n\nWe met in the old town.\n"
    report = report_of(old, new, "macro", "formal", "micro", authors=["Ana", "Ana", "Ben"])
    (file := tmp_path / "page.html").write_text(html.render(report), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        complaints = []
        page.on("console", complaints.append)
        page.on("pageerror", complaints.append)
        page.goto(file.as_uri())
        shown = page.locator(".note:visible .label")
        assert shown.all_inner_texts() == ["macro", "micro"]
        assert "The color fades." in page.inner_text("main")

        page.keyboard.type("nn")
        assert "Ben" in page.inner_text(":focus")
        assert page.inner_text("output") == "2 of 2"

        page.get_by_label("formal").press("Space")
        assert page.locator("main del:visible").all_inner_texts() == ["colour"]
        page.get_by_label("Author").press("ArrowDown")
        assert shown.all_inner_texts() == ["macro", "formal"]
        assert complaints == []
