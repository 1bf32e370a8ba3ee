// A button that sends a chosen file to the kernel. It goes in pieces, since a large message would close the socket.
const PIECE = 1_000_000;

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true, accept: model.get("accept") });
  input.multiple = model.get("multiple");
  button.textContent = model.get("label");
  button.onclick = () => input.click();
  input.onchange = async () => {
    const files = [...input.files];
    input.value = ""; // So that the same file can be chosen again once it is mended.
    if (!files.length) return;
    if (files.reduce((size, file) => size + file.size, 0) > model.get("most_bytes")) return model.send({ too_large: true });
    model.send({ begin: true });
    for (const file of files) {
      const content = await file.arrayBuffer().catch(() => null);
      if (!content) return model.send({ unreadable: file.name });
      for (let at = 0; at === 0 || at < content.byteLength; at += PIECE) {
        model.send({ name: file.name }, undefined, [content.slice(at, at + PIECE)]);
      }
    }
    model.send({ done: true });
  };
  el.append(button, input);
}

export default { render };
