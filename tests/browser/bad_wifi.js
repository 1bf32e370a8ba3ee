// A school's Wi-Fi, under the test's control. Loaded before the page's own scripts.
window.wifi = { state: "good", sent: [], heard: [], held: [], sockets: [] };

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    wifi.sockets.push(this);
    if (wifi.state === "down") this.addEventListener("open", (event) => this.swallow(event, true));
    this.addEventListener("message", (event) => {
      const message = JSON.parse(event.data);
      if (wifi.state === "down" || this.lost || (wifi.state === "stale" && message.regions)) this.swallow(event);
      else wifi.heard.push(message);
    });
  }

  swallow(event, hangUp) {
    event.stopImmediatePropagation();
    if (hangUp) this.close();
  }

  send(data) {
    if (JSON.parse(data).ping) return super.send(data);
    wifi.sent.push(JSON.parse(data));
    if (wifi.state === "holding") return void wifi.held.push(data);
    super.send(data);
    if (wifi.state === "drops after sending") {
      wifi.state = "good";
      this.lost = true;
      this.close();
    }
  }
};

wifi.release = (at) =>
  setTimeout(() => {
    wifi.state = "good";
    for (const data of wifi.held.splice(0)) wifi.sockets.at(-1).send(data);
  }, at - Date.now());
