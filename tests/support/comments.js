// A document that a team is about to discuss.
import { startRelay } from './relay.js';
import { join } from './team.js';

export const BODY = `# Berths

## Holds

船在雾里。A hold lasts ten minutes.

Status: open.

## Fees

Fees are paid at the quay. Nobody is charged twice.

Status: open.

## Nights

Never cross at night.
`;

/** The session is ann's, an editor. `bo` is a commenter, and `lead` an owner. */
export async function startDiscussion(t) {
  const { relay, model } = await startRelay(t);
  const people = { ann: await join(relay, 'ann'), bo: await join(relay, 'bo', 'commenter'), lead: await join(relay, 'lead', 'owner') };
  const ann = await people.ann.createSession({ topic: 'Berths' });
  const document = await ann.addDocument('Berths', BODY);
  const { profile } = await relay.ok('GET', '/api/relay');
  const head = async () => (await ann.get()).artifacts[0].head;
  const at = async () => ({ artifact_id: document.id, version_id: await head() });
  return {
    ...{ relay, model, people, document, ann, head, at },
    bo: people.bo.in(ann),
    lead: people.lead.in(ann),
    comment: async (by, quote, fields) => by.command('add_comment', { ...(await at()), quote, text: 'Why?', ...fields }),
    signOff: async (by, verdict, text) => by.command('sign_off', { ...(await at()), verdict, text }),
    edit: async (body) => ann.command('edit', { artifact_id: document.id, base: await head(), body }),
    thread: async (id) => (await ann.get()).comments.find((each) => each.id === id),
    settings: (changes) => people.lead.ok('PUT', `/api/profiles/${profile.id}/settings`, changes),
  };
}

export const refusal = async (reply) => (await reply).body.error?.code;
