// A story of three cards and three chapters. The last has Ilse's eyes wrong, and a dead man speaks in it.
const CARDS = [
  ['Ilse Varga', 'The ferrywoman. Her eyes are grey.', 'character'],
  ['Bram', 'Her elder brother.', 'character'],
  ['沈青禾', '客栈的掌柜。她的眼睛是琥珀色的。', 'character'],
];
const CHAPTERS = [
  ['Chapter 1: The Rope', 'Bram drowned within sight of the steps. Ilse buried him.'],
  ['Chapter 2: The Inn', '青禾关上了客栈的门。'],
  ['Chapter 3: The Crossing', 'Ilse narrowed her **brown** eyes at the fog.\n\n“Row,” said Bram from the bow.'],
];

export async function ferryStory(person) {
  const session = await person.createSession({ topic: 'The ferry', playbook: 'story', private: false });
  for (const [title, body, kind] of CARDS) await session.command('add_ideas', { ideas: [{ title, body }], kind });
  for (const [title, text] of CHAPTERS) await session.command('add_document', { title, body: `# ${title}\n\n${text}\n`, doc_type: 'chapter' });
  const { ideas: cards, artifacts: chapters } = await session.get();
  return { session, cards, chapters };
}

export async function editCard(session, { id }, fields) {
  const { head } = (await session.get()).ideas.find((idea) => idea.id === id);
  await session.command('edit', { artifact_id: id, base: head, ...fields });
}

export const contradiction = (description, quote, path, words) => ({ severity: 'blocker', description, location: '', quote, evidence: [{ path, quote: words }] });
export const WRONG_EYES = contradiction('Her eyes are grey.', 'Ilse narrowed her brown eyes', 'Ilse', 'Her eyes are grey.');
export const DEAD_MAN = contradiction('Bram is dead.', '"Row," said Bram', 'Chapter 1', 'Bram drowned within sight of the steps.');
export const replacing = (old, text) => ({ text: JSON.stringify({ title: '', body: '', edits: [{ old, new: text }] }) });
