"""The widgets in a user's own notebook, in real JupyterLab."""

from playwright.sync_api import expect

from storydec.locations import user_folder
from tests.jupyter import jupyterlab, write_notebook

CELLS = [
    """
import ipywidgets as w, storydec
from storydec import ui
game = storydec.new_game(3, rules="classroom", seed=7)
done = storydec.bots.play_out(game, ["selfish"] * 3, seed=1)
table, out = ui.Table(game, bots=[None, "selfish", lambda view, legal: legal[0]]), w.Output()
with out:
    display(table)
w.VBox([w.Button(description="Mine"), w.Tab([table, ui.Debrief(done, lang="pl")], titles=["Play", "Talk"])])
""",
    "w.VBox([out, w.HBox([ui.GameBoard(game), ui.DecisionLog(done)])])",
]
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
RUN = f"""async (code) => {{
  const reply = await {KERNEL}.requestExecute({{ code: "", user_expressions: {{ code }} }}).done;
  return reply.content.user_expressions.code.data["text/plain"];
}}"""


def test_a_game_is_played_and_debriefed_among_the_notebooks_other_things(browser, tmp_path):
    write_notebook(tmp_path / "mine.ipynb", *CELLS)
    with jupyterlab(tmp_path / "mine.ipynb") as url:
        page = browser.device(size=(1300, 3400), reduced_motion="reduce")
        page.goto(url)
        page.wait_for_function(f"{KERNEL}?.status == 'idle'")
        window = page.title(), page.url
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        tab, board = page.locator(".widget-tab"), page.locator(".lone-part").first
        expect(page.locator(".table-page .play")).to_have_count(2)

        assert board.bounding_box()["width"] > 400

        # The table's second view goes, and the first must still move the bots.
        page.evaluate(RUN, "out.close()")
        expect(page.locator(".table-page")).to_have_count(1)
        expect(board).to_contain_text("Waiting for: Farmer")
        tab.get_by_role("button", name="Pass").press("Enter")
        expect(board).not_to_contain_text("Round 1/7 · Vote")
        assert page.evaluate(RUN, "[move for move in game.moves if move.seat == 1][0]") == "Pass(seat=1)"

        tab.get_by_text("Talk", exact=True).click()
        tab.get_by_label("Slajd").select_option(index=2)
        expect(tab.locator(".slide .scatterlayer .trace").nth(4)).to_be_attached()
        tab.locator(".slide .main-svg").first.evaluate("chart => window.chart = chart")
        page.wait_for_function("chart.clientWidth > 0.9 * chart.closest('.slide').clientWidth")

        page.get_by_label("Decisions").locator("option").first.click()
        cell = page.evaluate(chosen_cell := "jupyterapp.shell.currentWidget.content.activeCellIndex")
        for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
            page.keyboard.press(key)
        expect(page.locator(".replay .widget-readout")).to_have_text("2")
        assert page.evaluate(chosen_cell) == cell
        expect(page.get_by_role("button", name="Mine")).to_have_css("font-weight", "400")
        assert (page.title(), page.url) == window and page.locator("html").get_attribute("lang") == "en"

        page.evaluate(RUN, "table.close()")
        expect(page.locator(".table-page")).to_have_count(0)
        assert not user_folder().exists()
        page.close()
