// Draws the report's charts at one width, and scales them to the page. A pause lets the page show meanwhile.
const [LEAST_WIDTH, PAPER_WIDTH] = [830, 660];
const plots = document.querySelectorAll(".plot");
const width = Math.max(LEAST_WIDTH, plots[0]?.parentElement.clientWidth ?? 0);
const fit = (plot) => plot.style.setProperty("--fit", plot.parentElement.clientWidth / width);
document.body.style.setProperty("--fit-paper", PAPER_WIDTH / width);

for (const plot of plots) {
  const { data, layout } = JSON.parse(plot.firstElementChild.textContent);
  await Plotly.newPlot(plot, data, { ...layout, width }, { displayModeBar: false });
  fit(plot);
  await new Promise((resume) => setTimeout(resume));
}
addEventListener("resize", () => plots.forEach(fit));
document.body.dataset.drawn = "";
