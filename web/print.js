// Prints a text in place of the canvas. The paper's look is in print.css.

/** @param {Blob[]} pieces Each is parsed in a task of its own. */
async function articleOf(pieces) {
  const parser = document.implementation.createHTMLDocument();
  parser.write('<!doctype html><article id="printout">');
  for (const piece of pieces) parser.write(await piece.text());
  parser.close();
  return parser.body.children[0];
}

/** @param {string} title @param {Blob[]} pieces The HTML is the client's own, with every text escaped. */
export async function print(title, pieces) {
  const printout = await articleOf(pieces);
  document.getElementById('printout')?.remove();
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
