// Draws the report's charts at one width, which the stylesheet scales for paper. A pause lets the page show meanwhile.
const WIDTH = 1000;
for (const plot of document.querySelectorAll(".plot")) {
  const { data, layout } = JSON.parse(plot.firstElementChild.textContent);
  await Plotly.newPlot(plot, data, { ...layout, width: WIDTH }, { displayModeBar: false });
  await new Promise((resume) => setTimeout(resume));
}
document.body.dataset.drawn = "";
