// What runs inside the page, the same for both apps. Each `console.timeStamp` makes Chromium report its clocks.

/** Stamps `start` before any of the page's scripts, and `shown` once a message with `label` has been painted. */
export function stampOpening(label) {
  console.timeStamp('start');
  const changes = new MutationObserver(() => {
    const last = [...document.querySelectorAll('article, [role=article]')].at(-1);
    if (!last?.textContent.includes(label) || last.closest('[style*="visibility: hidden"]')) return;
    changes.disconnect();
    // A new ResizeObserver reports within the frame that is being made, or else the next.
    const frame = new ResizeObserver(() => {
      frame.disconnect();
      scheduler.postTask(() => console.timeStamp('shown'), { priority: 'user-blocking' });
    });
    frame.observe(document.documentElement);
  });
  changes.observe(document, { subtree: true, childList: true, attributeFilter: ['style'] });
}

export function countFrames() {
  globalThis.frameCount = 0;
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => (++globalThis.frameCount, request(draw));
  const { drawElements } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElements = function (...values) {
    ++globalThis.frameCount;
    drawElements.apply(this, values);
  };
}

/** Each step follows the app's answer to the last, so that no frame serves two steps. */
export async function scrollUp({ frames, pixels }) {
  const log = document.querySelector('[role=log]');
  for (let frame = 0; frame < frames; ++frame) {
    log.scrollBy(0, -pixels);
    await new Promise((resolve) => log.addEventListener('scroll', resolve, { once: true }));
    await new Promise(requestAnimationFrame);
  }
}

/** The text of the messages that are in sight. */
export function textInSight() {
  const log = document.querySelector('[role=log]').getBoundingClientRect();
  const shows = ({ top, bottom }) => bottom > log.top && top < log.bottom;
  const parts = [...document.querySelectorAll(':is(article, [role=article]) *, article.user')];
  return parts.filter((part) => !part.childElementCount && shows(part.getBoundingClientRect())).map((part) => part.textContent).join(' ');
}
