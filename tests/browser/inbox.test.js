import { test } from 'node:test';
import { axeViolations } from '../support/audit.js';
import { button, openPage, settlesOn } from '../support/browser.js';
import { useConversations } from '../support/conversation.js';
import { join } from '../support/team.js';

const openConversation = useConversations();

test('what needs me comes live from any project, opens its document, and is read in every browser', async (t) => {
  const { relay, page } = await openConversation(t);
  await settlesOn(() => page.getByRole('button', { name: /What needs me/ }).count(), 0);
  const elsewhere = await relay.addProject('elsewhere');
  const mei = await join(relay, 'mei', 'editor', elsewhere.id);
  const session = await mei.createSession({ profile_id: elsewhere.id });
  const { id, head } = await session.addDocument();
  await session.command('request_review', { artifact_id: id, reviewers: ['owner'] });
  await session.command('add_comment', { artifact_id: id, version_id: head, quote: 'dawn', text: '@owner 太早了吗？' });
  const other = await openPage(t, page.context().browser(), relay.address);
  await button(other, 'What needs me, 2 unread').waitFor();

  await button(page, 'What needs me, 2 unread').click();
  const list = page.getByRole('dialog', { name: 'What needs me' });
  await button(list, 'Unread: mei mentioned you in Tide tables: @owner 太早了吗？').waitFor();
  await settlesOn(() => axeViolations(page), []);
  await button(list, 'Unread: mei asks you to review Tide tables').click();
  await page.getByRole('article', { name: 'Document' }).getByText('Boats leave at dawn.').waitFor();
  await button(other, 'What needs me, 1 unread').waitFor();

  await other.keyboard.press('Control+k');
  await other.keyboard.type('needs me');
  await other.keyboard.press('Enter');
  await button(other, 'mei asks you to review Tide tables').waitFor();
  await session.command('set_private', { private: true });
  await other.getByText('Nothing needs you.').waitFor();
  await session.command('set_private', { private: false });
  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, 'Close the side pane').click();
  await button(page, 'What needs me, 1 unread').waitFor();
  await page.setViewportSize({ width: 1280, height: 800 });
  await button(other, 'Mark all as read').click();
  await button(page, 'What needs me').waitFor();

  // A card's comment is listed under the name of its session.
  const own = await relay.createSession({ profile_id: elsewhere.id, topic: 'Harbour' });
  await own.command('add_ideas', { ideas: [{ title: 'Ferry', body: 'At dawn.' }] });
  const [card] = (await own.get()).ideas;
  await mei.in(own).command('add_comment', { artifact_id: card.id, version_id: card.head, quote: 'dawn', text: 'Why?' });
  await button(other, 'Unread: mei commented in Harbour: Why?').waitFor();
});
