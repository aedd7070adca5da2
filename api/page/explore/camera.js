// Panning and zooming, by pointer and wheel.

const [LEAST, READABLE, MOST] = [0.2, 0.8, 2];
const DRAG_FROM = 4;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Moves `stage` within `frame`. A box is in the stage's units. */
export function camera(frame, stage) {
  const view = { x: 0, y: 0, scale: 1 };
  let drag = null;

  function pan(across, down) {
    view.x += across;
    view.y += down;
    stage.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
  }

  function zoom(by, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
    const factor = Math.min(MOST, Math.max(LEAST, view.scale * by)) / view.scale;
    view.scale *= factor;
    pan((x - view.x) * (1 - factor), (y - view.y) * (1 - factor));
  }

  function fit(box, { readable = false } = {}) {
    const whole = Math.min(1, frame.clientWidth / box.width, frame.clientHeight / box.height);
    view.scale = Math.max(whole, readable ? READABLE : LEAST);
    view.x = frame.clientWidth / 2 - (box.left + box.width / 2) * view.scale;
    view.y = frame.clientHeight / 2 - (box.top + box.height / 2) * view.scale;
    pan(0, 0);
  }

  /** Pan as little as shows the box, and slowly enough for the eye to follow. */
  function reveal(box) {
    const from = stage.style.transform;
    const needed = (start, size, room) => {
      const [past, short] = [room - start - size * view.scale, -start];
      return Math.max(Math.min(past, short), Math.min(0, Math.max(past, short)));
    };
    pan(
      needed(view.x + box.left * view.scale, box.width, frame.clientWidth),
      needed(view.y + box.top * view.scale, box.height, frame.clientHeight),
    );
    if (from === stage.style.transform || still.matches) return;
    stage.animate({ transform: [from, stage.style.transform] }, { duration: 250, easing: "ease" });
  }

  frame.addEventListener("pointerdown", (event) => {
    drag = event.button === 0 ? event : null;
  });
  frame.addEventListener("pointermove", (event) => {
    if (!event.buttons || event.pointerId !== drag?.pointerId) return;
    const [across, down] = [event.clientX - drag.clientX, event.clientY - drag.clientY];
    if (!frame.hasPointerCapture(event.pointerId) && Math.hypot(across, down) < DRAG_FROM) return;
    frame.setPointerCapture(event.pointerId); // So the drag ends in no click on a node.
    drag = event;
    pan(across, down);
  });
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (!event.ctrlKey && !event.metaKey) return pan(-event.deltaX, -event.deltaY);
    const { left, top } = frame.getBoundingClientRect();
    zoom(2 ** (-Math.sign(event.deltaY) / 10), event.clientX - left, event.clientY - top);
  });

  const follow = (across, down) => pan(-across * view.scale, -down * view.scale);
  return { zoom, fit, reveal, follow };
}
