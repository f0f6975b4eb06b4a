// The limits on what a command holds, and on what a session gathers.
import { pause } from '../../support/mock_model.js';
import { pasted, png } from '../../support/pictures.js';
import { projectOf, times } from '../scale/actions.js';
import { place, TEXTS as USUAL_SHAPES } from '../scale/texts.js';
import { attempt, command, KiB, MiB, oneByOne, prose, refusalIn } from './sending.js';

/** Just under the largest request that the relay reads at all. */
const FAR_BYTES = 20 * MiB;

const repeated = (piece) => (bytes) => Buffer.alloc(bytes, piece).toString();
const SHAPES = { ...USUAL_SHAPES, headings: repeated('# a\n'), 'blank lines': repeated('\n'), 'list items': repeated('- a\n') };

const on = ({ document }) => ({ artifact_id: document.id, version_id: document.head });
const aComment = (given, text = 'Is it?') => ({ ...on(given), quote: 'dawn', text });
/** The model never answers, so that nothing is stored but what the row sends. */
const silence = ({ model }) => void (model.otherwise = { text: [pause()] });

function text(key, limit, type, fields, more) {
  const input = (bytes, given) => fields(prose(bytes), given);
  return { limit, far: FAR_BYTES, names: new RegExp(`limits.${key}`), prepare: silence, input, send: command(type), ...more };
}

/** As many whole characters as fit, and then letters. */
function shaped(shape, bytes) {
  const start = `${Buffer.from(SHAPES[shape](Math.min(bytes, 4 * MiB))).subarray(0, bytes - 9)}`.replace(/\uFFFD$/, '');
  return start + 'x'.repeat(bytes - Buffer.byteLength(start));
}

const documentOf = (shape) => ({
  ...text('document_bytes', 4 * MiB, 'edit'),
  input: (bytes, { document }) => ({ artifact_id: document.id, base: document.head, body: shaped(shape, bytes) }),
});

export const TEXTS = {
  'a message': text('message_bytes', MiB, 'send_message', (content) => ({ content })),
  "a message's files": text('message_bytes', MiB, 'send_message', (all) => ({ content: '', attachments: [{ name: 'log.txt', text: all }] })),
  "an AI edit's instructions": text('message_bytes', MiB, 'ai_edit', (requirements, { document }) => ({ artifact_ids: [document.id], requirements })),
  'an idea': text('idea_bytes', MiB, 'add_ideas', (body) => ({ ideas: [{ title: 'Siren', body }] })),
  'a new document': text('document_bytes', 4 * MiB, 'add_document', (body) => ({ title: 'Boats', body })),
  ...Object.fromEntries(Object.keys(SHAPES).map((shape) => [`an edited document: ${shape}`, documentOf(shape)])),
  'a topic': text('title_bytes', 1000, 'rename_session', (topic) => ({ topic: topic.replaceAll('\n', '-') })),
  'a title': text('title_bytes', 1000, 'add_document', (title) => ({ title: title.replaceAll('\n', '-'), body: 'Boats.' })),
  'pinned notes': text('notes_bytes', 32 * KiB, '', (notes) => ({ notes }), {
    send: async ({ relay }, body) => refusalIn(await relay.request('PUT', `${await projectOf(relay)}/notes`, body)),
  }),
  'a decision': text('decision_bytes', 2000, 'add_decision', (words) => ({ text: words.replaceAll('\n', '-') })),
  'a comment': text('comment_bytes', 64 * KiB, 'add_comment', (words, given) => aComment(given, words)),
  'a sign-off': text('comment_bytes', 64 * KiB, 'sign_off', (words, given) => ({ ...on(given), verdict: 'request_changes', text: words })),
};

const cards = (count) => times(count, (index) => ({ title: `Boat ${index}`, body: 'It floats.' }));

async function withCards(given, count) {
  silence(given);
  await given.session.command('add_ideas', { ideas: cards(count) });
  return { ids: (await given.session.get()).ideas.map(({ id }) => id) };
}

/** The ids in turn, and again from the first if there are too few. */
const take = (ids, count) => times(count, (index) => ids[index % ids.length]);

export const COUNTS = {
  'files in a message': {
    limit: 20, names: /20 files/, prepare: silence, send: command('send_message'),
    input: (count) => ({ content: 'Look', attachments: times(count, (index) => ({ name: `${index}.txt`, text: 'Tide' })) }),
  },
  'ideas in a paste': { limit: 500, far: 200_000, names: /500/, input: (count) => ({ ideas: cards(count) }), send: command('add_ideas') },
  'ideas made at once': { limit: 50, names: /50/, prepare: silence, input: (count) => ({ brief: 'Boats', count }), send: command('generate_ideas') },
  'ideas edited at once': {
    limit: 50, names: /50/, prepare: (given) => withCards(given, 500), send: command('ai_edit'),
    input: (count, { ids }) => ({ artifact_ids: take(ids, count), requirements: 'Shorter' }),
  },
  'AI edits that wait': {
    limit: 100, names: /100/, prepare: (given) => withCards(given, 101),
    ...oneByOne(({ session, ids }, index) => attempt(session, 'ai_edit', { artifact_ids: [ids[index]], requirements: 'Shorter' })),
  },
  "a card's tags": {
    limit: 20, names: /20/, prepare: (given) => withCards(given, 1), send: command('mark_idea'),
    input: (count, { ids }) => ({ artifact_id: ids[0], tags: times(count, (index) => `tag ${index}`) }),
  },
  "a tag's length": {
    limit: 100, names: /100/, prepare: (given) => withCards(given, 1), send: command('mark_idea'),
    input: (bytes, { ids }) => ({ artifact_id: ids[0], tags: ['x'.repeat(bytes)] }),
  },
  'cards in a comparison': {
    limit: 12, names: /12/, prepare: (given) => withCards(given, 500), send: command('compare_ideas'),
    input: (count, { ids }) => ({ artifact_ids: take(ids, count) }),
  },
  criteria: {
    limit: 20, names: /20/, prepare: (given) => withCards(given, 2), send: command('edit_comparison'),
    input: async (count, { session, ids }) => ({
      comparison_id: await session.command('compare_ideas', { artifact_ids: ids }),
      criteria: times(count, (index) => ({ name: `Cost ${index}` })),
    }),
  },
  locks: {
    limit: 100, names: /100/,
    prepare: async ({ session }) => ({ long: await session.addDocument('Berths', SHAPES.Chinese(200e3)) }),
    ...oneByOne(({ session, long }, index) => attempt(session, 'lock', { artifact_id: long.id, text: place(index) })),
  },
  decisions: { limit: 200, names: /200/, ...oneByOne(({ session }, index) => attempt(session, 'add_decision', { text: `Berth ${index} is free.` })) },
  comments: { limit: 5000, names: /5,?000/, ...oneByOne((given) => attempt(given.session, 'add_comment', aComment(given))) },
  'replies in a thread': {
    limit: 199, names: /200/,
    prepare: async (given) => ({ comment_id: await given.session.command('add_comment', aComment(given)) }),
    ...oneByOne(({ session, comment_id }) => attempt(session, 'reply_comment', { comment_id, text: 'It is.' })),
  },
  'comments sent to the model': {
    limit: 100, names: /100/, send: command('send_comments'),
    async prepare(given) {
      silence(given);
      const ids = [];
      while (ids.length < 300) ids.unshift(await given.session.command('add_comment', aComment(given)));
      return { ids };
    },
    input: (count, { document, ids }) => ({ artifact_id: document.id, comment_ids: take(count > 100 ? ids.slice(100) : ids, count) }),
  },
  deviations: {
    limit: 200, names: /200/,
    async prepare({ session, document }) {
      await session.command('skip_review', { artifact_id: document.id });
      await session.command('handoff', { artifact_path: document.path });
    },
    ...oneByOne(({ session, document }, index) => attempt(session, 'report_deviation', { artifact_id: document.id, description: `Berth ${index} is kept longer.` })),
  },
};

function pictureOf(name, bytes) {
  const bare = png('', 1, 1).length;
  return pasted(name, png(name.padEnd(bytes - bare), 1, 1));
}

export const PICTURES = {
  "a picture's bytes": { limit: 3_750_000, far: 15e6, names: /3\.75 MB/, input: (bytes) => pictureOf('buoy', bytes), send: command('add_picture') },
  "a picture's width": { limit: 8000, names: /8,000/, input: (width) => pasted('buoy', png('buoy', width, 1)), send: command('add_picture') },
  'pictures in a message': {
    limit: 10, names: /10 pictures/, prepare: silence, send: command('send_message'),
    input: (count) => ({ content: 'Look', pictures: times(count, (index) => pictureOf(`${index}`, 200)) }),
  },
  "bytes of a message's pictures": {
    limit: 15e6, far: 18e6, names: /15 MB/, prepare: silence, send: command('send_message'),
    input: (bytes) => ({ content: 'Look', pictures: times(5, (index) => pictureOf(`${index}`, Math.floor((bytes + index) / 5))) }),
  },
  'pictures in a session': { limit: 1000, names: /1,000/, ...oneByOne(({ session }, index) => attempt(session, 'add_picture', pictureOf(`${index}`, 200))) },
  "a session's pictures of 2 MB": { limit: 50, names: /100 MB/, ...oneByOne(({ session }, index) => attempt(session, 'add_picture', pictureOf(`${index}`, 2e6))) },
};
