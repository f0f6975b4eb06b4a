// A design whose sentences each have another reason.
import { callTool, verdict } from './mock_model.js';

export const FILES = { 'src/booking.py': 'def book(berth):\n    return 15\n' };
export const PATH = 'docs/plans/holds.md';
const DESIGN = '# Berth holds\n\nHolds live in SQLite, beside `src/booking.py`.\n\nA hold lasts a while.\n\nThe desk is told.\n\nNothing is logged.\n';

export async function bodyOf(session, artifact) {
  const { head, versions } = await session.lineage(artifact);
  return versions.find(({ id }) => id === head).body;
}

/** Gives the session and its document. */
export async function designWithReasons(person, model) {
  const session = await person.createSession({ topic: 'Berth holds' });
  async function document() {
    const [found] = (await session.until(({ tasks }) => tasks.length === 0)).artifacts;
    return { ...found, body: await bodyOf(session, found) };
  }
  await session.command('add_ideas', { ideas: [{ title: 'Short holds', body: 'Skippers forget. Holds must lapse.' }] });
  await session.command('mark_idea', { artifact_id: (await session.get()).ideas[0].id, pinned: true });
  await session.command('add_decision', { kind: 'assumed', text: 'One harbour has one desk.' });
  model.script(callTool('ask_question', { question: 'Where do holds live?', options: [{ label: 'In SQLite' }, { label: 'In Redis' }] }));
  await session.say('Design berth holds');
  const finding = 'It does not say who is told.';
  model.script(
    callTool('read_file', { path: 'src/booking.py' }),
    callTool('record_decision', { kind: 'chosen', text: 'Holds are rows that booking.py writes.' }),
    callTool('record_decision', { kind: 'rejected', text: 'Redis: one more server to run.' }),
    callTool('write_file', { path: PATH, content: DESIGN }),
    { text: 'Written.' },
    verdict({ severity: 'warning', description: finding, location: '' }),
  );
  await session.say('In SQLite');
  const { id: artifact_id } = await session.reviewed();

  const rewrite = async (from, to) => model.script({ text: JSON.stringify({ title: 'Berth holds', body: (await document()).body.replace(from, to) }) });
  await rewrite('The desk is told.', 'The harbour master is told.');
  await session.command('ai_edit', { artifact_ids: [artifact_id], requirements: `Fix this: ${finding}` });
  const comment = { artifact_id, version_id: (await document()).head, quote: 'A hold lasts a while.' };
  const comment_id = await session.command('add_comment', { ...comment, text: 'Say how long.', replacement: 'A hold lasts ten minutes.' });
  await session.command('apply_comment', { comment_id });
  const { head, body } = await document();
  await session.command('edit', { artifact_id, base: head, body: body.replace('Nothing is logged.', 'Each lapse is logged.') });
  return { session, document: await document() };
}
