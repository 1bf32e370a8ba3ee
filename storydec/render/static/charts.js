// Draws Plotly outputs in Voilà. It has the shape of a JupyterLab extension, and fetches plotly.js at the first chart,
// unless the page came with it.
(() => {
  const TYPE = "application/vnd.plotly.v1+json";
  let shared;
  let plotly;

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

  function extension({ Widget }) {
    class Chart extends Widget {
      async renderModel(model) {
        this.figure = structuredClone(model.data[TYPE]);
        this.node.style.height = `${this.figure.layout?.height ?? 450}px`;
        this.Plotly = await loadPlotly();
        // Drawn only once it has a width: a chart in a closed tab costs nothing.
        this.observer?.disconnect();
        this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));
        this.observer.observe(this.node);
      }

      draw() {
        const width = this.node.clientWidth;
        if (this.isDisposed || !width || width === this.figure.layout?.width) return;
        this.figure.layout = { ...this.figure.layout, width };
        this.Plotly.react(this.node, { ...this.figure, config: { ...this.figure.config, responsive: false } });
      }

      dispose() {
        this.observer?.disconnect();
        this.Plotly?.purge(this.node);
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
