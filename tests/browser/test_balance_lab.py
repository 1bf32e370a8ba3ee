from playwright.sync_api import expect


def test_a_teacher_has_bots_play_on_all_cores_from_the_studio(notebook, axe):
    page = notebook("studio", tab="balance", lang="pl")
    page.get_by_label("Liczba graczy").select_option(label="3")
    page.get_by_label("Liczba gier").select_option(label="500")
    page.get_by_role("button", name="Niech boty zagrają").click()
    expect(page.locator(".lab [role=status]")).to_contain_text("Rozegrano 500 gier", timeout=180_000)
    expect(page.get_by_role("heading", name="Co zmienić")).to_be_visible()
    expect(page.locator(".lab .js-plotly-plot")).to_have_count(8, timeout=60_000)
    page.locator(".lab summary").nth(3).click()
    expect(page.get_by_role("rowheader", name="Aktywistka")).to_be_visible()
    axe(page)
