// Draws Plotly outputs in Voilà. It has the shape of a JupyterLab extension, and fetches plotly.js at the first chart,
// unless the page came with it.
(() => {
  const TYPE = "application/vnd.plotly.v1+json";
  // A chart is laid out for text of this size, and for at least this width beside its right margin. Then it is scaled.
  const TEXT_PX = 16;
  const LEAST_WIDTH = 480;
  const LEAST_PANEL_WIDTH = 165;
  const LEAST_WIDTH_WITH_SLANTED_TITLES = 700;
  const WARM_UP_MS = 300;
  let shared;
  let plotly;
  let warming;

  function loadPlotly() {
    return (plotly ??= new Promise((resolve, reject) => {
      if (window.Plotly) return resolve(window.Plotly);
      const early = document.getElementById("plotly-early");
      const script = early ?? document.createElement("script");
      script.onload = () => resolve(window.Plotly);
      script.onerror = () => {
        plotly = undefined;
        reject(new Error("plotly.js could not be loaded"));
      };
      if (early) return;
      script.src = JSON.parse(document.getElementById("jupyter-config-data").textContent).plotlyUrl;
      document.head.append(script);
    }));
  }

  // Plotly's first chart takes twice as long as any other, so a page that shows none yet draws its own out of sight.
  async function warmUp({ Plotly, figure, plan }) {
    if (document.querySelector(".js-plotly-plot")) return;
    const sheet = document.body.appendChild(document.createElement("div"));
    sheet.style.cssText = "position: fixed; visibility: hidden";
    await Plotly.newPlot(sheet, structuredClone(figure.data), { ...structuredClone(plan), width: 900 }, { displayModeBar: false });
    Plotly.purge(sheet);
    sheet.remove();
  }

  function extension({ Widget }) {
    class Chart extends Widget {
      async renderModel(model) {
        this.figure = structuredClone(model.data[TYPE]);
        this.plan = { height: 450, ...this.figure.layout };
        this.node.classList.add("chart-frame");
        this.sheet ??= this.node.appendChild(document.createElement("div"));
        this.width = 0;
        this.node.style.height = `${this.plan.height / TEXT_PX}em`;
        this.Plotly = await loadPlotly();
        // Drawn only once it has a width: a chart in a closed tab costs nothing.
        this.observer?.disconnect();
        this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));
        this.observer.observe(this.node);
        warming ??= setTimeout(() => warmUp(this), WARM_UP_MS);
      }

      async draw() {
        const { node, sheet, plan, figure } = this;
        const width = node.clientWidth;
        if (this.isDisposed || !width || width === this.width) return;
        this.width = width;
        const panels = Object.keys(plan).filter((key) => key.startsWith("xaxis")).length;
        const inner = plan.xaxis?.tickangle < 0 ? LEAST_WIDTH_WITH_SLANTED_TITLES : LEAST_WIDTH;
        const least = Math.max(inner, LEAST_PANEL_WIDTH * panels) + (plan.margin?.r ?? 0);
        const scale = Math.min(parseFloat(getComputedStyle(node).fontSize) / TEXT_PX, width / least);
        node.style.height = `${plan.height * scale}px`;
        // Plotly measures its labels on the screen, so it must draw before the sheet is scaled.
        sheet.style.cssText = "position: absolute; transform-origin: 0 0";
        await this.Plotly.react(sheet, figure.data, { ...structuredClone(plan), width: width / scale }, { ...figure.config, responsive: false });
        sheet.style.transform = `scale(${scale})`;
      }

      dispose() {
        this.observer?.disconnect();
        this.Plotly?.purge(this.sheet);
        super.dispose();
      }
    }
    const rendererFactory = { safe: true, mimeTypes: [TYPE], createRenderer: () => new Chart() };
    return { id: "storydec-charts:plotly", rank: 0, dataType: "json", rendererFactory };
  }

  (window._JUPYTERLAB ??= {})["storydec-charts"] = {
    init: (scope) => (shared = scope),
    async get() {
      const lumino = (await Object.values(shared["@lumino/widgets"])[0].get())();
      return () => extension(lumino);
    },
  };
})();
