// Without a graphics card, an animation at sixty frames a second takes a whole core for each page.
// So a frame that another frame asks for comes late, as on a slow machine. Any other comes as usual.
if (!window.drawNow) {
  const PAUSE = 200;
  const request = requestAnimationFrame.bind(window);
  const waiting = new Map();
  let [last, isDrawing] = [0, false];

  const draw = (id) => {
    const callback = waiting.get(id);
    waiting.delete(id);
    isDrawing = true;
    try {
      callback?.(performance.now());
    } finally {
      isDrawing = false;
    }
  };

  window.requestAnimationFrame = (callback) => {
    const id = ++last;
    waiting.set(id, callback);
    const ask = () => request(() => draw(id));
    if (isDrawing) setTimeout(ask, PAUSE);
    else ask();
    return id;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.drawNow = () => {
    for (const id of [...waiting.keys()]) draw(id);
  };
}
