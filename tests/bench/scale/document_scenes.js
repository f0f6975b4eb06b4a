// One long document in several shapes, its versions, its comments, and the files that it names.
import { button, textbox } from '../../support/browser.js';
import { documentOf } from '../../support/margin.js';
import { verdict } from '../../support/mock_model.js';
import { join } from '../../support/team.js';
import { copyAll, copyMost, dataOf, drain, find, open, openDocument, openMap, press, print, projectOf, role, save, saveFromMenu, scroll, search, times, type, withDocument } from './actions.js';
import { place, TEXTS } from './texts.js';

const closeEditor = (page) => press('Done')(page).then(() => documentOf(page).waitFor());

const sceneOf = (shape) => ({
  name: shape,
  async seed(relay, size) {
    const seeded = await withDocument(relay, TEXTS[shape](200e3 * size));
    return { ...seeded, other: (await join(relay, 'ann')).in(seeded.session) };
  },
  app: [
    {
      open: openDocument,
      scroll: (page) => scroll(page, documentOf(page)),
      'copy it all': (page) => copyAll(page, documentOf(page)).then(() => page.keyboard.press('Escape')),
      'copy most of it': (page) => copyMost(page, documentOf(page)),
      async "take in another's changes"(page, { document, other }) {
        await document.edit(other, times(20, (index) => Math.floor((index * document.places) / 20)));
        await button(page, 'Keep all').waitFor();
      },
      'keep one': press('Keep'),
      'undo one': (page) => button(page.getByRole('group', { name: 'Marked changes' }), 'Undo').click(),
      'keep all': press('Keep all'),
      'open the editor': (page) => press('Edit')(page).then(() => textbox(page, 'Markdown').waitFor()),
      type,
      'close the editor': closeEditor,
      'export for Word': (page) => save(page, 'Export the document', 'Word'),
      'export as markdown': (page) => save(page, 'Export the document', 'Markdown'),
      'export as JSON': (page) => save(page, 'Export', 'Stemma JSON'),
      'export a web page': (page) => save(page, 'Export', 'Web page', 'Save the page'),
      print: (page) => print(page, 'Export the document'),
      find: (page) => find(page, documentOf(page), 'No. 7'),
      search: (page) => search(page, '"No. 7:"'),
    },
  ],
  api: {
    edit: ({ document, session }) => document.edit(session, [1]),
    references: ({ relay, session, document }) => drain(relay, `${session.path}/references/${document.id}`),
  },
});

export const documents = Object.keys(TEXTS).map(sceneOf);

export const versions = {
  name: 'versions',
  async seed(relay, size) {
    const { session, document } = await withDocument(relay, TEXTS.design(200e3));
    const first = document.head;
    for (let index = 1; index < 100 * size; ++index) await document.edit(session, [(index * 37) % document.places]);
    return { session, document, first };
  },
  app: [
    {
      'open the history': (page, { session, document }) => open(page, `${session.address}/lineage/${document.id}`, role(page, 'radio', 'Authors')),
      'see the changes': (page) => role(page, 'radio', 'Changes').click(),
      'see the authors': (page) => role(page, 'radio', 'Authors').click().then(() => role(page, 'group', 'Legend').waitFor()),
      'export the history': (page) => saveFromMenu(page, 'Export history', 'Export as JSON'),
      'read the document': (page) => role(page, 'tab', 'Document').click(),
      async 'ask why'(page) {
        await documentOf(page).getByText(place(0)).first().dblclick({ position: { x: 8, y: 10 } });
        await press('Why is this here?')(page);
        await role(page, 'dialog', 'Why is this here?').waitFor();
      },
      'open the map': (page, given) => page.keyboard.press('Escape').then(() => openMap(page, given)),
    },
  ],
  api: {
    lineage: ({ relay, session, document }) => drain(relay, `${session.path}/lineage/${document.id}`),
    why: ({ relay, session, document }) => drain(relay, `${session.path}/why/${document.id}?start=0`),
    graph: ({ relay, session }) => drain(relay, `${session.path}/graph`),
    read: ({ relay, session }) => drain(relay, session.path),
    'export the audit trail': ({ relay }) => drain(relay, '/api/audit/export'),
    'go back to the first': ({ session, document, first }) => session.command('set_head', { artifact_id: document.id, version_id: first }),
  },
};

export const comments = {
  name: 'comments',
  async seed(relay, size) {
    const { session, document } = await withDocument(relay, TEXTS.Chinese(200e3));
    const count = 100 * size;
    const comment = (index) =>
      session.command('add_comment', { artifact_id: document.id, version_id: document.head, quote: place(index), text: 'Is this still true in winter?' });
    for (let index = 0; index < count; ++index) await comment(Math.floor((index * document.places) / count));
    return { session, document, comment };
  },
  app: [
    {
      open: (page, { session }) => open(page, `${session.address}/document?full`, role(page, 'group', 'Comment by')),
      'go to the next': (page) => documentOf(page).press('F8'),
      async reply(page) {
        await page.keyboard.press('Enter');
        await page.keyboard.insertText('It is.');
        await page.keyboard.press('Enter');
        await documentOf(page).getByText('It is.').waitFor();
      },
      resolve: press('Resolve thread'),
      scroll: (page) => scroll(page, documentOf(page)),
      'follow an edit': (page, { session, document }) => document.edit(session, [0, document.places - 1]),
      'export for Word': (page) => save(page, 'Export the document', 'Word'),
      list: (page) => role(page, 'button', /^\d+ comments$/).click(),
    },
  ],
  api: {
    read: ({ relay, session }) => drain(relay, session.path),
    add: ({ comment }) => comment(1),
    'export for Word': ({ relay, session }) => drain(relay, `${session.path}/export?format=docx&part=document`),
  },
};

export const files = {
  name: 'files',
  async seed(relay, size) {
    for (let index = 0; index < 5000 * size; ++index) {
      const path = `package_${index % 50}/module_${index % 997}/tide_${index}`;
      relay.write(index % 10 ? `${path}.py` : `${path}.md`, `def height_${index}(harbour):\n    return ${index}\n`);
    }
    relay.write('design.md', times(50, (index) => `- \`height_${index * 10 + 1}()\` gives a height.\n`).join(''));
    relay.git('init', '-q');
    const session = await relay.createSession();
    await session.command('open_document', { path: 'design.md' });
    return { session, project: await projectOf(relay), document: (await session.get()).artifacts[0] };
  },
  app: [
    {
      'open a design': openDocument,
      'mention a file': (page) => textbox(page, 'Message').pressSequentially('@tide_41').then(() => role(page, 'button', 'tide_41').waitFor()),
    },
    {
      'open a new session': async (page, { relay }) => open(page, `${(await relay.createSession()).address}/document`, button(page, 'Open a markdown file').first()),
      'choose a file': (page) => press('Open a markdown file')(page).then(() => role(page, 'button', 'design.md').waitFor()),
    },
  ],
  api: {
    'list the markdown files': ({ relay, project }) => drain(relay, `${project}/markdown_files`),
    'show a folder': ({ relay, session }) => drain(relay, `${session.path}/code?path=package_1`),
    'find a path': ({ relay, project }) => drain(relay, `${project}/paths?query=tide_41`),
    references: ({ relay, session, document }) => drain(relay, `${session.path}/references/${document.id}`),
    async review({ session, document, model }) {
      model.script(verdict());
      await session.command('review', { artifact_id: document.id });
      await session.reviewed();
    },
    'hand off': ({ relay, session }) => relay.ok('POST', `${session.path}/handoff`, { artifact_path: 'design.md' }),
  },
  commands: { check: () => ['check', 'design.md'], why: ({ relay }) => ['why', 'height_11', ...dataOf(relay)] },
};
