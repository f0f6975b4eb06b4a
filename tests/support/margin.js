// Commenting in a browser.
import { button, hasFocus, openPage, steady, textbox } from './browser.js';

export const documentOf = (page) => page.getByRole('article', { name: 'Document' });
export const barOf = (page) => page.getByRole('region', { name: 'Comments and sign-off' });
/** The thread whose first message starts with `words`, and its mark in the text. */
export const threadOf = (within, words) => within.getByRole('group', { name: new RegExp(` by .*: ${RegExp.escape(words)}`) });
export const markOf = (page, words) => documentOf(page).getByRole('button', { name: new RegExp(` by .*: ${RegExp.escape(words)}`) }).first();
export const gone = (locator) => locator.waitFor({ state: 'detached' });

/** Signs `person`, who came from `join`, in at `address`. */
export async function openAs(t, browser, person, address, options) {
  const page = await openPage(t, browser, 'about:blank', options);
  const [name, value] = person.cookie.split('=');
  await page.context().addCookies([{ name, value, url: person.origin }]);
  await page.goto(address);
  return page;
}

/** Brings `words` into sight, and gives their block. */
export async function goTo(page, words) {
  await documentOf(page).focus();
  await page.keyboard.press('Control+f');
  await page.keyboard.insertText(words);
  const block = documentOf(page).getByText(words).first();
  await block.waitFor();
  await page.keyboard.press('Escape');
  await gone(page.getByRole('search', { name: /document/ }));
  return block;
}

/** Selects the paragraph, item or heading that holds `words`, with three clicks, and presses Comment. */
export async function beginComment(page, words) {
  const block = await goTo(page, words);
  const { x, y } = await steady(() => block.boundingBox());
  await page.mouse.click(x + 6, y + 10, { clickCount: 3 });
  await button(page, 'Comment').click();
  await hasFocus(textbox(page, 'Comment'));
}

export async function comment(page, words, text) {
  await beginComment(page, words);
  await page.keyboard.insertText(text);
  await button(page, 'Comment').click();
  await markOf(page, text).waitFor();
}
