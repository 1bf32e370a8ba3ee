// Makes a double click, a double tap or a held key count once, on every screen that has buttons.
const DOUBLE_TAP_MS = 500;
const MOUSE_REACH_PX = 12;
const FINGER_REACH_PX = 36;
const CONTROLS = "button, summary, a[href], [role=button], [data-press], .widget-checkbox label";

// A click's `detail` cannot tell the second tap, since on iOS it is never 2. Instead, the spot that was pressed is
// covered for a moment, which also spares whatever has come to stand there: a link, a list, the next player's button.
export function countTapsOnce(root, signal) {
  const cover = Object.assign(document.createElement("div"), { className: "tap-cover" });
  cover.style.cssText = "position: fixed; z-index: 99999; border-radius: 50%; cursor: pointer; touch-action: manipulation";
  cover.style.webkitTapHighlightColor = "transparent";
  // Phones move a tap to the nearest thing that listens for it. The keyboard focus stays where it is.
  cover.onmousedown = cover.onclick = (event) => event.preventDefault();
  let reach = MOUSE_REACH_PX;
  let pressed, timer, frame;

  function lay(control, { clientX, clientY }) {
    pressed = control;
    const size = `${clientX || clientY ? 2 * reach : 0}px`;
    Object.assign(cover.style, { left: `${clientX - reach}px`, top: `${clientY - reach}px`, width: size, height: size });
    document.body.append(cover);
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    // Taps that have waited for a busy browser are delivered before its next frame.
    timer = setTimeout(() => (frame = requestAnimationFrame(() => cover.remove())), DOUBLE_TAP_MS);
  }

  const listen = (type, listener) => root.addEventListener(type, listener, { capture: true, signal });
  listen("pointerdown", ({ pointerType }) => (reach = pointerType === "mouse" ? MOUSE_REACH_PX : FINGER_REACH_PX));
  listen("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (control && event.isTrusted) lay(control, event);
  });
  listen("keydown", (event) => {
    const { key, repeat, target } = event;
    const presses = target.matches(CONTROLS) ? [" ", "Enter"].includes(key) : target.matches("input") && key === "Enter";
    if (!presses || !(repeat || (cover.isConnected && target === pressed))) return;
    event.preventDefault();
    event.stopPropagation();
  });
}
