// Clicks "Next", and gives the milliseconds until the new slide's words and chart are on the screen.
async () => {
  const find = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const words = () => find(".slide-head").textContent;
  const drawing = () => find(".chart .js-plotly-plot")?.data;
  const [oldWords, oldDrawing, start] = [words(), drawing(), performance.now()];
  find(".debrief-turning .primary").click();
  const drawn = () => find(".poll-choices") || (drawing() && drawing() !== oldDrawing && find(".chart .xtick, .chart .ytick"));
  while (words() === oldWords || !drawn()) await frame();
  await frame();
  return performance.now() - start;
}
