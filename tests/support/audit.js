// What is wrong with the screen that a page shows.
import axe from 'axe-core';

export async function axeViolations(page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  // The mirror is transparent, so its contrast says nothing. A unit test checks the colours that the canvas uses.
  const options = { resultTypes: ['violations'], rules: { 'color-contrast': { enabled: false } } };
  const { violations } = await page.evaluate((given) => globalThis.axe.run(given), options);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.replaceAll(/ style="[^"]*"/g, '').slice(0, 160)}`));
}

/** Controls and labels that stick out at a side of the page or of its dialog, and buttons that lie on a sibling. */
export const misfits = (page) =>
  page.evaluate(() => {
    const layer = globalThis.document.getElementById('mirror').lastElementChild;
    const frame = (layer.querySelector('[role=dialog]') ?? layer).getBoundingClientRect();
    const nameOf = (element) => element.ariaLabel ?? element.textContent;
    const scrollsSideways = (element) => element.style.overflowX === 'auto' || (element !== layer && scrollsSideways(element.parentElement));
    const found = [];
    for (const element of layer.querySelectorAll('button, a, input, textarea, .clips')) {
      const box = element.getBoundingClientRect();
      // A message's text is laid out wider than its bubble, which is what counts.
      if (scrollsSideways(element) || element.parentElement.closest('[role=article].clips')) continue;
      if (box.left < frame.left - 1 || box.right > frame.right + 1) found.push(`sticks out: ${nameOf(element)}`);
      const next = element.nextElementSibling;
      if (element.localName !== 'button' || next?.localName !== 'button') continue;
      const other = next.getBoundingClientRect();
      const shared = (from, to) => Math.min(box[to], other[to]) - Math.max(box[from], other[from]) > 1;
      if (shared('left', 'right') && shared('top', 'bottom')) found.push(`overlap: ${nameOf(element)}, ${nameOf(next)}`);
    }
    return found;
  });
