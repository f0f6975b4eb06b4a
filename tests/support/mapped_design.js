// A design that has one of nearly everything that a map shows, up to the moment before its handoff.
import { callTool, verdict } from './mock_model.js';

const tool = (name, input) => ({ name, input });
const text = (rule) => `# Berth holds\n\nA hold keeps a berth for a boat that is on its way.\n\n${rule}\n`;

/** `rejected` is the option that is not taken. Gives the document. */
export async function mappedDesign(session, model, rejected = 'Redis, with an expiry') {
  await session.command('rename_session', { topic: 'Berth holds' });
  const options = ['SQLite, beside the bookings', rejected, 'In memory only'];
  model.script(callTool('ask_question', { question: 'Where should a hold be kept?', options }, 'Two boats can pay for one berth today.'));
  await session.say('Skippers should be able to hold a berth while they pay');
  const decisions = [
    tool('record_decision', { kind: 'chosen', text: 'Holds are rows in SQLite.' }),
    tool('record_decision', { kind: 'rejected', text: 'A deposit for each hold.' }),
  ];
  model.script({ tools: decisions }, { text: 'Then a hold survives a restart.' });
  await session.say(options[0]);

  const titles = ['A countdown on the quay', 'A text before it ends', 'Auction the last berth'];
  await session.command('add_ideas', { ideas: titles.map((title) => ({ title, body: `${title}.` })) });
  const { ideas } = await session.get();
  await session.command('mark_idea', { artifact_id: ideas[2].id, hidden: true });
  model.script({ text: JSON.stringify({ title: 'Count down, then text', body: 'Both of them.' }) });
  await session.command('combine_ideas', { artifact_ids: [ideas[0].id, ideas[1].id] });
  const combined = (await session.until(({ tasks }) => tasks.length === 0)).ideas.at(-1);

  model.script({ text: text('It lasts a while.') }, verdict({ severity: 'blocker', description: 'Nothing says how long a hold lasts.', location: 'Berth holds' }));
  await session.turn('write_document', { idea_ids: [combined.id] });
  const { id: artifact_id, head } = await session.reviewed();
  await session.command('add_comment', { artifact_id, version_id: head, quote: 'a while', text: 'Ten minutes is what the bank allows.' });
  const version_id = await session.command('edit', { artifact_id, base: head, body: text('It lasts ten minutes.') });
  model.script(verdict());
  await session.command('review', { artifact_id });
  const { artifacts } = await session.until((detail) => detail.artifacts[0].gate.state === 'passed');
  await session.command('sign_off', { artifact_id, version_id, verdict: 'approve' });
  return artifacts[0];
}
