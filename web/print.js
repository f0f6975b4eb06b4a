// Prints a text in place of the canvas. The paper's look is in print.css.

/** @param {{title: string, html: string}} printout Its HTML is the client's own, with every text escaped. */
export function print({ title, html }) {
  document.getElementById('printout')?.remove();
  const printout = Object.assign(document.createElement('article'), { id: 'printout', innerHTML: html });
  for (const image of printout.querySelectorAll('img')) image.style.verticalAlign = `${-Number(image.dataset.depth ?? 0)}px`;
  document.body.append(printout);
  // Phones print after `afterprint`, so the text stays until the person is back at the page.
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => printout.remove(), { once: true });

  // The title heads each page and names a PDF.
  const pageTitle = document.title;
  addEventListener('afterprint', () => (document.title = pageTitle), { once: true });
  document.title = title;
  // It blocks, and the frame that asked for it must end first.
  Promise.allSettled([...printout.querySelectorAll('img')].map((image) => image.decode())).then(() => setTimeout(() => window.print()));
}
