import { test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, openPage, settlesOn, textbox } from '../support/browser.js';
import { clipboard, useConversations } from '../support/conversation.js';
import { join, PASSWORD } from '../support/team.js';

const openConversation = useConversations();

const FIRST = `# Berths

A hold lasts ten minutes. It can be **renewed** once. 她回到皇城。

| Berth | Depth |
|---|---|
| North | 4 m |
| South | 6 m |

\`\`\`js
const hold = 10;
release(hold);
\`\`\`

Boats leave at dawn.
`;

/** A document that the page has shown once, and a teammate who can change it. */
async function readDocument(t, options) {
  const opened = await openConversation(t, options);
  const { relay, session, page } = opened;
  const { id } = await session.addDocument('Berths', FIRST);
  const mei = (await join(relay, 'mei')).in(session);
  await page.goto(`${session.address}/document`);
  const text = page.getByRole('article', { name: 'Document' });
  await text.getByText('A hold lasts').waitFor();
  const head = async () => {
    const [document] = (await session.get()).artifacts;
    return (await session.lineage(document)).versions.find((version) => version.id === document.head);
  };
  const bar = page.getByRole('group', { name: 'Marked changes' });
  return {
    ...opened,
    text,
    bar,
    mei,
    body: async () => (await head()).body,
    says: (words) => bar.getByText(words).waitFor(),
    async edit(who, change) {
      const now = await head();
      await who.command('edit', { artifact_id: id, base: now.id, body: change(now.body) });
    },
  };
}

test("others' changes are marked with their makers, and are kept or undone one by one, offline and across a reload", async (t) => {
  const { relay, session, page, text, bar, mei, body, says, edit } = await readDocument(t);
  await edit(mei, (now) => now.replace('ten', 'fifteen').replace('| South | 6 m |\n', '').replace('= 10', '= 15'));
  await says('Change 1 of 3 · mei');
  await edit(session, (now) => now.replace('dawn', 'dusk'));
  await text.getByText('Boats leave at dusk.').waitFor();
  const [{ path }] = (await session.get()).artifacts;
  await settlesOn(() => relay.read(path), /dusk/);
  relay.write(path, relay.read(path).replace('皇', '京'));
  await says('Change 1 of 4 · mei');
  await settlesOn(() => axeViolations(page), []);

  // Deleted words are neither copied nor found.
  await button(text, 'Copy code').click();
  await settlesOn(() => clipboard(page), 'const hold = 15;\nrelease(hold);');
  await text.focus();
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Control+c');
  await settlesOn(() => clipboard(page), /^(?![^]*(South|皇))[^]*lasts fifteen minutes/);
  await page.keyboard.press('Control+f');
  await textbox(page, 'Find in the document').fill('lasts fifteen');
  await text.getByRole('mark').waitFor();
  await page.keyboard.press('Escape');

  await page.keyboard.press('Alt+ArrowDown');
  await says('Change 2 of 4 · Another editor');
  await button(page, 'Keep').click();
  await says('Deleted “| South | 6 m |”');
  await page.context().setOffline(true);
  await button(page, 'Undo').click();
  await says('Change 2 of 2 · mei');
  await page.context().setOffline(false);
  await settlesOn(body, FIRST.replace('ten', 'fifteen').replace('= 10', '= 15').replace('dawn', 'dusk').replace('皇', '京'));

  await page.reload();
  await says('Change 1 of 2 · mei');
  await button(text, 'mei: “10” became “15”').click();
  await says('Change 2 of 2 · mei');
  await button(page, 'Keep all').click();
  await bar.waitFor({ state: 'detached' });
  await text.getByText('A hold lasts fifteen minutes.').waitFor();
});

test("a viewer can only keep, and the reader's own undo of an AI edit leaves no mark", async (t) => {
  const { relay, model, session, page, text, bar, says } = await readDocument(t);
  await join(relay, 'vic', 'viewer');
  const theirs = await openPage(t, page.context().browser(), relay.origin, {
    viewport: { width: 390, height: 800 },
    hasTouch: true,
    colorScheme: 'dark',
  });
  await theirs.request.post(`${relay.origin}/api/sign-in`, { data: { name: 'vic', password: PASSWORD } });
  await theirs.goto(`${session.address}/document`);
  await theirs.reload();
  await theirs.getByText('A hold lasts').waitFor();

  const [{ id }] = (await session.get()).artifacts;
  model.script({ text: JSON.stringify({ title: 'Berths', body: FIRST.replace('once', 'twice') }) });
  await session.command('ai_edit', { artifact_ids: [id], requirements: 'Allow two renewals' });
  await says('Change 1 of 1 · AI (mock)');
  await button(theirs, 'Keep').waitFor();
  await settlesOn(() => button(theirs, 'Undo').count(), 0);
  await button(theirs, 'Keep').tap();
  await button(page, 'Keep').click();

  await button(page, 'Undo the AI edit').click();
  await text.getByText('renewed once.').waitFor();
  await settlesOn(() => bar.count(), 0);
  await theirs.getByText('Change 1 of 1 · owner').waitFor();
});

test('a document so long that it is compared over several frames shows the same changes', async (t) => {
  const { page, text, bar, mei, body, says, edit } = await readDocument(t);
  const filler = `\n${'The tide turns twice a day, and the boats follow it. '.repeat(20)}\n`.repeat(260);
  await edit(mei, (now) => now + filler);
  await says('Change 1 of 1 · mei');
  await button(page, 'Keep all').click();
  await edit(mei, (now) => now.replace('ten', 'fifteen'));
  await says('Change 1 of 1 · mei');
  await button(bar, 'Undo').focus();
  await edit(mei, (now) => now.replace('dawn', 'dusk'));
  await says('Change 1 of 2 · mei');
  await page.keyboard.press('Enter');
  await says('“dawn” became “dusk”');
  await settlesOn(body, FIRST.replace('dawn', 'dusk') + filler);
  await page.reload();
  await button(text, 'mei: “dawn” became “dusk”').waitFor();
});
