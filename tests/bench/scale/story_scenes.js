// A board of many cards, and a manuscript of many chapters.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, textbox } from '../../support/browser.js';
import { post } from '../../support/import.js';
import { drain, mapOf, open, openDocument, openMap, pick, press, role, save, scroll, times, type } from './actions.js';
import { TEXTS } from './texts.js';

export const cards = {
  name: 'cards',
  async seed(relay, size) {
    const session = await relay.createSession();
    const card = (index) => ({ title: `Boat ${index}`, body: TEXTS.Chinese(400) });
    for (let batch = 0; batch < 10 * size; ++batch) await session.command('add_ideas', { ideas: times(10, (index) => card(10 * batch + index)) });
    return { session };
  },
  app: [
    {
      open: (page, { session }) => open(page, `${session.address}/ideas`, textbox(page, 'Text').first()),
      type: (page) => textbox(page, 'Text').first().focus().then(() => type(page)),
      star: (page) => role(page, 'checkbox', 'Star').click(),
      move: (page) => pick(page, button(role(page, 'article', 'Idea'), 'More'), 'Move down'),
      scroll: (page) => scroll(page, role(page, 'checkbox', 'Star')),
      filter: (page) => press('Filter and group')(page).then(() => textbox(page, 'Find cards').pressSequentially('Boat 1')),
      group: (page) => role(page, 'button', /^Group/).click().then(() => page.getByRole('menu').getByText('By batch').click()),
      async compare(page) {
        for (const nth of [0, 1]) await page.getByRole('checkbox', { name: 'Select' }).nth(nth).click();
        await press('Compare')(page);
        await textbox(page, 'Question').waitFor();
      },
      'open the history': (page) => page.keyboard.press('Escape').then(() => role(page, 'tab', 'History').click()),
      'open the map': openMap,
      'pan the map': (page) => scroll(page, mapOf(page)),
    },
  ],
  api: { read: ({ relay, session }) => drain(relay, session.path) },
};

async function importBook(relay, book, query) {
  const report = await (await post(relay, 'book.md', book, query)).json();
  assert(report.entries?.[0].documents > 1, JSON.stringify(report));
}

export const chapters = {
  name: 'chapters',
  async seed(relay, size) {
    const book = times(20 * size, (index) => `# 第${index + 1}章 渡口\n\n${TEXTS.Chinese(10e3)}`).join('');
    const session = await relay.createSession({ playbook: 'story' });
    await importBook(relay, book, `&session_id=${session.id}`);
    const file = join(relay.home, 'book.md');
    writeFileSync(file, book);
    return { session, book, file };
  },
  app: [
    {
      'open the first': openDocument,
      'go to the next': press('Next chapter'),
      list: (page) => press('Chapters')(page).then(() => role(page, 'button', 'More for “').waitFor()),
      move: (page) => pick(page, role(page, 'button', 'More for “'), 'Move down'),
      'export for Word': (page) => save(page, 'Export the manuscript', 'Word'),
    },
  ],
  api: {
    read: ({ relay, session }) => drain(relay, session.path),
    'export for Word': ({ relay, session }) => drain(relay, `${session.path}/export?format=docx&part=manuscript`),
    import: ({ relay, book }) => importBook(relay, book, '&manuscript='),
  },
  commands: { import: ({ relay, file }) => ['import', file, '--manuscript', '--data', join(relay.home, 'alone'), '--project', relay.project] },
};
