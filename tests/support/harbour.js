// A small repository, and a design about it.
import { startSession } from './relay.js';

export const BOOKING = `HOLD_MINUTES = 10

def book(berth, night):
    if not is_free(berth, night):
        raise Taken(berth)
    return hold_night(night)

def hold_night(night):
    return Hold(night, minutes=HOLD_MINUTES)
`;

export const FILES = {
  'berths/booking.py': BOOKING,
  'berths/kiosk.py': 'from .booking import book\n\ndef press(screen):\n    return book(screen.berth, screen.night)\n',
  'berths/tariff.py': 'def price_of(berth):\n    return berth.length * 3\n',
  '.gitignore': 'local.py\n',
};

export const DESIGN = `# Berth holds

\`book()\` checks that a berth is free, and \`lock_night()\` holds it.

## Design

A hold lasts fifteen minutes. We add \`release_hold()\`, which calls \`requests.post()\`.
`;

export const reply = (fields) => ({ text: JSON.stringify({ issues: [], summary: 'Checked.', approved: true, ...fields }) });
export const judged = (answers) => Object.entries(answers).map(([text, is]) => ({ text, is }));

/** Makes the relay's project a repository with `FILES`, and gives the commit. */
export function commitHarbour(relay) {
  for (const [path, text] of Object.entries(FILES)) relay.write(path, text);
  relay.git('init', '-q');
  relay.git('add', '-A');
  relay.git('commit', '-qm', 'Berths');
  return relay.git('rev-parse', 'HEAD');
}

/** A session with `body` as its document. `review(...replies)` gives the gate that they lead to. */
export async function startHarbour(t, body = DESIGN, options = {}) {
  const { relay, model, session } = await startSession(t, options);
  const commit = commitHarbour(relay);
  const document = await session.addDocument('Berth holds', body);
  const target = { artifact_id: document.id };
  const settled = async () => (await session.until(({ artifacts }) => artifacts[0].gate.state !== 'reviewing')).artifacts[0].gate;
  const review = async (...replies) => {
    model.script(...replies);
    await session.command('review', target);
    return settled();
  };
  const handOff = () => session.post('handoff', { artifact_path: document.path });
  return { relay, model, session, commit, document, target, review, settled, handOff };
}
